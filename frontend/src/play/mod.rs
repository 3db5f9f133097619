//! The two ways to play, on this device and online, and the parts that they share.

pub mod local;
pub mod online;
pub mod opponent_field;
pub mod origin;
pub mod status;
mod usage;
