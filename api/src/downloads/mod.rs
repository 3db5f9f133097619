//! Games written out for download, a piece at a time. `docs/api.md` describes the formats.

mod table;
mod tournament;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use async_stream::try_stream;
use domain::{GameId, PlayerId, Preset, Seat, Timestamp, Version, record};
use futures_util::Stream;
use serde::Serialize;
use serde_json::json;

use crate::accounts::{Accounts, player};
use crate::eventlog::EventBatch;
use crate::games::{GameFilter, GameView, Games, ViewedEvent};
use crate::platform::error::{Error, Result};
use crate::platform::limits;
use crate::platform::paging::PageRequest;

/// The version of the JSON Lines format.
const FORMAT: u32 = 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Events,
    Moves,
    Table,
}

impl Notation {
    /// What a file has before its first game.
    pub fn preamble(self) -> Option<String> {
        (self == Self::Table).then(table::game_header)
    }
}

/// Which of a player's games to write, newest first.
pub struct Selection {
    pub player: PlayerId,
    pub preset: Option<Preset>,
    /// The earliest creation.
    pub since: Timestamp,
    pub max: usize,
}

/// The line before a game's events. The log knows players only by id.
#[derive(Serialize)]
struct Header<'a> {
    format: u32,
    game: GameId,
    events: Version,
    players: BTreeMap<PlayerId, Option<&'a str>>,
}

type Players = HashMap<PlayerId, player::Model>;

pub struct Downloads {
    pub accounts: Arc<Accounts>,
    pub games: Arc<Games>,
}

impl Downloads {
    /// No connection to the database is held between two pieces, so a slow reader costs little.
    pub fn game(
        self: Arc<Self>,
        view: GameView,
        notation: Notation,
    ) -> impl Stream<Item = Result<String>> {
        try_stream! {
            let players = self.accounts.players.players(&players_of(&view).collect::<Vec<_>>()).await?;
            if notation != Notation::Events {
                yield if notation == Notation::Moves { move_text(&view, &players) } else { table::game_row(&view, &players) };
                return;
            }
            yield line(&header(&view, &players));
            let mut written = Version::NONE;
            while written < view.game.version() {
                let span = view.span(written, limits::EVENT_PAGE)?;
                let batch = EventBatch::stored(view.id, self.games.log.read_span(span).await?);
                yield ViewedEvent::all(batch, view.viewer).map(|it| line(&*it.recorded)).collect();
                written = span.until;
            }
        }
    }

    /// The selected games that the viewer would find in a list.
    pub fn games_of(
        self: Arc<Self>,
        selection: Selection,
        viewer: Option<PlayerId>,
        notation: Notation,
    ) -> impl Stream<Item = Result<String>> {
        let Selection { player, preset, since, max: mut wanted } = selection;
        let filter = GameFilter { player: Some(player), preset, ..GameFilter::default() };
        let mut after = None;
        try_stream! {
            loop {
                let request = PageRequest { size: limits::PAGE as usize, after };
                let page = self.games.summaries.find_games(filter, viewer, request).await?;
                // One game at a time, since a list leaves out those for which there is no room.
                for summary in &page.items {
                    if wanted == 0 || Timestamp(summary.created_at) < since {
                        return;
                    }
                    let view = match self.games.game(summary.game_id(), viewer).await {
                        Err(error @ Error::Unreadable { .. }) => {
                            tracing::error!("{error}");
                            wanted -= 1;
                            yield unreadable(summary.game_id(), notation);
                            continue;
                        }
                        view => view?,
                    };
                    let Some(view) = view else { continue };
                    wanted -= 1;
                    for await piece in self.clone().game(view, notation) {
                        yield piece?;
                    }
                }
                if !page.has_next {
                    return;
                }
                after = page.end;
            }
        }
    }
}

fn players_of(view: &GameView) -> impl Iterator<Item = PlayerId> + use<> {
    let settings = view.game.settings();
    view.game.players().chain([settings.creator]).chain(settings.invited)
}

fn name(player: PlayerId, players: &Players) -> Option<&str> {
    players.get(&player)?.name.as_deref()
}

fn header<'a>(view: &GameView, players: &'a Players) -> Header<'a> {
    let players = players_of(view).map(|id| (id, name(id, players))).collect();
    Header { format: FORMAT, game: view.id, events: view.game.version(), players }
}

/// Stands in for a game whose log is damaged, so that the download does not pass for complete.
fn unreadable(game: GameId, notation: Notation) -> String {
    const ERROR: &str = "The server cannot read this game.";
    match notation {
        Notation::Events => line(
            &json!({ "format": FORMAT, "game": game, "events": 0, "players": {}, "error": ERROR }),
        ),
        Notation::Table => table::record([&format!("/game/{game}"), ERROR]),
        Notation::Moves => format!("[Game \"{game}\"]\n[Error \"{ERROR}\"]\n\n"),
    }
}

fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a line is plain data") + "\n"
}

/// With the blank line that separates it from the next game.
fn move_text(view: &GameView, players: &Players) -> String {
    let id = view.id.to_string();
    let created = chrono::DateTime::from_timestamp_millis(view.game.created_at().0);
    let date = created.unwrap_or_default().date_naive().to_string();
    let seats = [("First", Seat::First), ("Second", Seat::Second)].into_iter();
    let seats =
        seats.filter_map(|(tag, seat)| Some((tag, name(view.game.player(seat)?, players)?)));
    let tags: Vec<_> = [("Game", &*id), ("Date", &*date)].into_iter().chain(seats).collect();
    record::move_text(&view.game, &tags) + "\n"
}
