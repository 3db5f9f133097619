//! The engine on the server: the computer as an opponent, and analysis on request.

mod analysis;
mod opponent;
mod solve;

use std::collections::HashSet;
use std::time::{Duration, Instant};

use domain::GameId;
use parking_lot::Mutex;
pub use solve::solve;

use crate::workers::Workers;

pub struct Computer {
    players: Workers,
    /// Apart from the players, so that visitors' questions cannot hold up a game.
    analysts: Workers,
    /// The games in which this node is working out the computer's next step.
    busy_with: Mutex<HashSet<GameId>>,
}

impl Computer {
    pub fn new() -> Self {
        Self { players: Workers::new(), analysts: Workers::new(), busy_with: Mutex::default() }
    }
}

/// A stop check for a search that starts now.
fn stop_after(budget: Duration) -> impl FnMut() -> bool {
    let start = Instant::now();
    move || start.elapsed() >= budget
}
