//! The rules of Gridfold's games, as pure functions that the server and the browser share.
//!
//! - [`Game::decide`] turns a command into events, or refuses it.
//! - [`Game::evolve`] folds one event into the state.
//! - [`Game::view`] and [`Recorded::view`] remove what a viewer may not see.
//! - [`Kind`] holds all that differs between kinds of game, and `registry.rs` lists them.
//!
//! Nothing here does I/O or reads a clock. Time and randomness come in as arguments.

mod cell;
mod clock;
mod command;
mod computer;
pub mod duel;
mod erasure;
mod event;
mod game;
mod ids;
mod kind;
pub mod line;
pub mod marking;
mod outcome;
mod pieces;
pub mod puzzle;
pub mod reasons;
pub mod record;
mod refusal;
mod registry;
pub mod reversi;
mod seat;
mod settings;
mod ship;
pub mod ship_list;
pub mod text;
mod time;
// Only the server runs tournaments, so the browser downloads none of this.
#[cfg(not(target_family = "wasm"))]
pub mod tournament;
mod view;

pub use cell::{Area, Cell, column_label};
pub use clock::{Clock, TimeControl};
pub use command::{Action, Command, Context, Move};
pub use computer::Computer;
pub use erasure::Erasure;
pub use event::{Event, InvalidEvent, Recorded};
pub use game::{Absence, Game, Offer, OfferKind, Status};
pub use ids::{GameId, InvalidId, PlayerId, TournamentId, Version};
pub use kind::{Capabilities, Kind, MoveKind};
pub use outcome::{Outcome, OutcomeReason};
pub use pieces::PieceGame;
pub use refusal::{Code, Reason, Refusal};
pub use registry::{Board, Position, Preset, Rules};
pub use seat::{BySeat, Seat};
pub use settings::{Settings, Visibility};
pub use ship::{Ship, ShipDraft};
pub use time::{DAY, HOUR, MINUTE, Millis, Outage, SECOND, Timestamp};
pub use view::View;
