//! The opening explorer.

use async_graphql::SimpleObject;

use super::{Cell, List};
use crate::store::{OPENING_DEPTH, Record};

/// What was played on this server from one position, by any order of moves. Private and aborted
/// games are left out.
#[derive(SimpleObject)]
pub struct Explorer {
    /// How many opening moves of each game are kept. Deeper positions have no moves.
    depth: usize,
    /// The most played first.
    moves: List<ExplorerMove>,
}

/// One move from a position, and how its games ended.
#[derive(SimpleObject)]
pub struct ExplorerMove {
    /// Where it lands.
    cell: Cell,
    /// The finished games in which it was played.
    games: i64,
    /// Those that the FIRST seat won.
    first_wins: i64,
    /// Those that were drawn.
    draws: i64,
    /// Those that the SECOND seat won.
    second_wins: i64,
}

impl From<Vec<(domain::Cell, Record)>> for Explorer {
    fn from(openings: Vec<(domain::Cell, Record)>) -> Self {
        let of_move = |(cell, record): (domain::Cell, Record)| ExplorerMove {
            cell: cell.into(),
            games: record.games(),
            first_wins: record.wins,
            draws: record.draws,
            second_wins: record.losses,
        };
        Self { depth: OPENING_DEPTH, moves: openings.into_iter().map(of_move).collect() }
    }
}
