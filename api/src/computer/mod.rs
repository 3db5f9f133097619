//! The engine on the server: the computer as an opponent, and analysis on request.

mod analysis;
mod opponent;
mod scheduler;
mod solve;

use std::collections::{HashMap, HashSet};
use std::net::IpAddr;
use std::sync::Weak;

use domain::GameId;
use parking_lot::Mutex;
use scheduler::Scheduler;
pub use solve::solve;

pub struct Computer {
    players: Scheduler,
    /// Apart from the players, so that visitors' questions cannot hold up a game.
    analysts: Scheduler,
    /// The lock that each address's analyses take in turn.
    askers: Mutex<HashMap<IpAddr, Weak<tokio::sync::Mutex<()>>>>,
    /// The games in which this node is working out the computer's next step.
    busy_with: Mutex<HashSet<GameId>>,
}

impl Computer {
    pub fn new() -> Self {
        Self {
            players: Scheduler::new(),
            analysts: Scheduler::new(),
            askers: Mutex::default(),
            busy_with: Mutex::default(),
        }
    }
}
