//! Who is connected, which nodes are up, and when none was.

pub mod arrivals;
mod cluster;
mod nodes;
mod roster;

pub use cluster::Cluster;
pub use roster::Roster;
