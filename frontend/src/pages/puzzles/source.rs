//! Where a puzzle comes from and where its result goes: the server for a player, and this device
//! for a visitor or when the server is out of reach.

use domain::{
    Cell, GameId,
    puzzle::{self, Puzzle},
};
use serde::Deserialize;

use super::{
    device::{self, DeviceRecord},
    state::Report,
};
use crate::api::{self, Failure, operation, wire::*};

operation!(NextPuzzle, "queries/puzzles.graphql" => Reply);
operation!(PuzzleById, "queries/puzzles.graphql" => Reply);
operation!(TryPuzzle, "queries/puzzles.graphql");
operation!(GiveUpPuzzle, "queries/puzzles.graphql");

#[derive(Deserialize)]
pub struct Reply {
    puzzle: Option<Sent>,
}

#[derive(Deserialize)]
struct Sent {
    preset: Preset,
    setup: Vec<Place>,
    solution: Vec<Place>,
    rating: f64,
    game: Option<Origin>,
}

#[derive(Deserialize)]
struct Place {
    row: i32,
    column: i32,
}

#[derive(Deserialize)]
struct Origin {
    id: GameId,
}

#[derive(Clone, PartialEq)]
pub enum Wanted {
    Next(domain::Preset),
    Daily,
    Id(String),
}

#[derive(Clone, PartialEq)]
pub struct Loaded {
    pub puzzle: Puzzle,
    pub rating: f64,
    pub game: Option<GameId>,
    pub is_daily: bool,
}

pub async fn load(wanted: Wanted, is_signed_in: bool) -> Result<Option<Loaded>, Failure> {
    let shipped = device::shipped().await?;
    let daily = puzzle::daily(&shipped, device::today());
    let reply = match &wanted {
        _ if !crate::host::window().navigator().on_line() => Err(Failure::Unreachable),
        &Wanted::Next(preset) if is_signed_in => {
            api::query::<NextPuzzle>(next_puzzle::Variables { preset: preset.into() }).await
        }
        Wanted::Id(id) => {
            api::query::<PuzzleById>(puzzle_by_id::Variables { id: id.clone() }).await
        }
        Wanted::Next(_) | Wanted::Daily => Err(Failure::Unreachable),
    };
    let found = match reply {
        Ok(Reply { puzzle }) => puzzle.and_then(|sent| {
            let cells = |places: Vec<Place>| {
                places.into_iter().map(|it| Cell::new(it.row, it.column)).collect()
            };
            let puzzle =
                Puzzle::new(sent.preset.0.line_rules()?, cells(sent.setup), cells(sent.solution))?;
            Some((puzzle, Some(sent.rating), sent.game.map(|game| game.id)))
        }),
        Err(failure) => match wanted {
            Wanted::Next(preset) => DeviceRecord::read().next(&shipped, preset),
            Wanted::Daily => daily.clone(),
            Wanted::Id(id) => Some(
                shipped.lines().filter_map(Puzzle::read).find(|it| it.id() == id).ok_or(failure)?,
            ),
        }
        .map(|puzzle| (puzzle, None, None)),
    };
    Ok(found.map(|(puzzle, rating, game)| Loaded {
        rating: rating.unwrap_or_else(|| puzzle::first_rating(puzzle.moves_to_win())),
        is_daily: daily.as_ref() == Some(&puzzle),
        puzzle,
        game,
    }))
}

/// The device always keeps the result, so that it knows what has been tried when it is offline.
pub async fn report(Loaded { puzzle, is_daily, .. }: &Loaded, report: Report, is_signed_in: bool) {
    DeviceRecord::add(puzzle, report != Report::Failed, *is_daily);
    let id = puzzle.id();
    let request = match report {
        Report::Failed => api::Request::new::<GiveUpPuzzle>(give_up_puzzle::Variables { id }),
        Report::Solved(cells) => {
            let place = |cell: Cell| try_puzzle::CellInput {
                row: cell.row.into(),
                column: cell.column.into(),
            };
            let moves =
                cells.into_iter().map(|cell| try_puzzle::MoveInput::Place(place(cell))).collect();
            api::Request::new::<TryPuzzle>(try_puzzle::Variables { id, moves })
        }
    };
    if is_signed_in {
        // Offline, a try goes unrated.
        _ = api::send(&request).await;
    }
}
