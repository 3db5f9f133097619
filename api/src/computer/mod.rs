//! The engine on the server: the computer as an opponent, and analysis on request.

mod analysis;
mod opponent;
mod scheduler;
mod solve;

use std::collections::{HashMap, HashSet};
use std::net::IpAddr;
use std::sync::{Arc, Weak};

use domain::GameId;
use parking_lot::Mutex;
use scheduler::Scheduler;
pub use solve::solve;
use tokio::sync::broadcast::error::RecvError;

use crate::games::Games;
use crate::platform::Platform;
use crate::platform::jobs::Jobs;

pub struct Computer {
    platform: Arc<Platform>,
    games: Arc<Games>,
    players: Scheduler,
    /// Separate from `players`, so that analyses cannot hold up a game.
    analysts: Scheduler,
    /// The lock that each address's analyses take in turn.
    askers: Mutex<HashMap<IpAddr, Weak<tokio::sync::Mutex<()>>>>,
    /// The games in which this node is working out the computer's next step.
    busy_with: Mutex<HashSet<GameId>>,
}

impl Computer {
    pub fn new(platform: &Arc<Platform>, games: &Arc<Games>) -> Arc<Self> {
        Arc::new(Self {
            platform: platform.clone(),
            games: games.clone(),
            players: Scheduler::new(),
            analysts: Scheduler::new(),
            askers: Mutex::default(),
            busy_with: Mutex::default(),
        })
    }

    pub fn start_jobs(self: &Arc<Self>, jobs: &mut Jobs) {
        let (computer, mut turns) = (self.clone(), self.games.computer_turns());
        jobs.spawn(async move {
            loop {
                match turns.recv().await {
                    Ok(id) => computer.start_playing(id),
                    Err(RecvError::Lagged(_)) => {}
                    Err(RecvError::Closed) => return,
                }
            }
        });
    }
}
