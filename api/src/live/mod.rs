//! What is happening now: who is connected, which nodes are up, and who needs telling.

mod bus;
mod cluster;
mod hub;
mod lobby;
mod roster;

pub use bus::{Bus, Hint};
pub use cluster::Cluster;
pub use lobby::Lobby;
pub use roster::Roster;
