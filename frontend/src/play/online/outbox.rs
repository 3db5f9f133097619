//! Keeps each command in local storage until the server has answered it.
//!
//! A command has an entry of its own, so two tabs never overwrite each other's. Both may send it,
//! and its idempotency key makes that harmless.

use domain::{Action, GameId, Move, PlayerId, Timestamp, Version};
use serde::{Deserialize, Serialize};
use wasm_bindgen_futures::spawn_local;

use super::commands::{self, Receipt};
use crate::{
    api::{Failure, socket, stored},
    play::usage,
    storage,
    ui::sound::{self, Sound},
};

const PREFIX: &str = "v1.unsent.";

/// A command that the server has not answered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Unsent {
    pub key: String,
    pub player: PlayerId,
    pub action: Action,
    pub expected_version: Option<Version>,
    pub made_at: Timestamp,
    /// The version of the game on screen when it was made. Its event can only come later.
    pub after: Version,
}

fn name(game: GameId, command: &Unsent) -> String {
    format!("{PREFIX}{game}.{}", command.key)
}

/// Where storage is blocked or full, the command lasts only as long as its tab.
pub fn save(game: GameId, command: &Unsent) {
    let json = serde_json::to_string(command).expect("a command is plain data");
    storage::write(&name(game, command), &json);
}

/// Every player's commands for a game, oldest first.
pub fn of_game(game: GameId) -> Vec<Unsent> {
    let names = stored::names(&format!("{PREFIX}{game}."));
    let mut commands: Vec<Unsent> = names.iter().filter_map(|it| stored::read_json(it)).collect();
    commands.sort_by_key(|command| (command.made_at, command.after));
    commands
}

/// Whether this key of local storage holds a command for the game.
pub fn is_entry_of(game: GameId, key: &str) -> bool {
    key.starts_with(&storage::key(&format!("{PREFIX}{game}.")))
}

fn games() -> Vec<GameId> {
    let game = |name: &String| name[PREFIX.len()..].split('.').next()?.parse().ok();
    let mut games: Vec<_> = stored::names(PREFIX).iter().filter_map(game).collect();
    games.sort();
    games.dedup();
    games
}

/// Sends a command until the server answers it, and returns the game's version after it. A toast
/// gives the reason for a failure.
pub async fn deliver(game: GameId, command: &Unsent) -> Result<Version, Failure> {
    let Unsent { key, player, action, expected_version, .. } = command;
    let request = commands::request(game, action, *expected_version, key.clone());
    // Moves wait behind an offer, so one that is over its quota is given up at once.
    let is_offer = matches!(action, Action::Offer(_));
    let worth_retrying = |failure: &Failure| failure.is_passing() && !is_offer;
    let reply = socket::call::<Receipt>(request, Some(*player), worth_retrying).await;
    // The command of a player who is signed out waits for their return.
    if !matches!(reply, Err(Failure::SignedOut)) {
        storage::remove(&name(game, command));
    }
    let receipt = reply.inspect_err(report_failure)?;
    if let Action::Play(_) = action {
        usage::count_move();
    } else if *action == Action::ResetBoard {
        usage::count_reset();
    }
    Ok(receipt.game().map(|game| game.version).unwrap_or_default())
}

pub fn report_failure(failure: &Failure) {
    failure.toast();
    sound::play(Sound::Refused);
}

/// Sends what the player left unsent on an earlier visit. The game that `is_open` sends its own.
pub fn resume(player: PlayerId, is_open: impl Fn(GameId) -> bool) {
    for game in games().into_iter().filter(|&game| !is_open(game)) {
        spawn_local(async move {
            for command in of_game(game).iter().filter(|command| command.player == player) {
                if deliver(game, command).await == Err(Failure::SignedOut) {
                    break;
                }
            }
        });
    }
}

pub fn remove_fleets_of_others(viewer: Option<PlayerId>) {
    for game in games() {
        for command in of_game(game).iter().filter(|command| Some(command.player) != viewer) {
            if matches!(command.action, Action::Play(Move::PlaceFleet(_))) {
                storage::remove(&name(game, command));
            }
        }
    }
}
