//! Players' records and levels, and the opening explorer.

use async_graphql::{Context, Object, SimpleObject};
use domain::PlayerId;

use super::caller::ContextExt;
use super::fault::Result;
use super::games::{Cell, MoveInput, Preset};
use super::list::List;
use super::loaders::{each, loader};
use crate::platform::limits;
use crate::statistics;
use crate::statistics::{OPENING_DEPTH, points};

#[derive(Default)]
pub struct StatisticsQueries;

#[Object]
impl StatisticsQueries {
    /// What was played next on this server from the position that `moves` reach. Refused while the
    /// viewer is playing a rated game of this preset.
    async fn explorer(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Reversi or a line game.")] preset: Preset,
        #[graphql(desc = "From the empty board.")] moves: Vec<MoveInput>,
    ) -> Result<Explorer> {
        let moves: Vec<_> = moves.into_iter().map(Into::into).collect();
        ctx.spend(limits::REPLY_ITEMS / 50)?;
        Ok(ctx.app().statistics.explore(ctx.viewer(), preset.into(), &moves).await?.into())
    }
}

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

impl From<Vec<(domain::Cell, statistics::Record)>> for Explorer {
    fn from(openings: Vec<(domain::Cell, statistics::Record)>) -> Self {
        let of_move = |(cell, record): (domain::Cell, statistics::Record)| ExplorerMove {
            cell: cell.into(),
            games: record.games(),
            first_wins: record.wins,
            draws: record.draws,
            second_wins: record.losses,
        };
        Self { depth: OPENING_DEPTH, moves: openings.into_iter().map(of_move).collect() }
    }
}

/// How a player's games ended.
#[derive(SimpleObject)]
pub struct Record {
    /// Games won.
    wins: i64,
    /// Games drawn.
    draws: i64,
    /// Games lost.
    losses: i64,
}

impl From<statistics::Record> for Record {
    fn from(statistics::Record { wins, draws, losses }: statistics::Record) -> Self {
        Self { wins, draws, losses }
    }
}

/// Points and levels, which only ever go up, and the rule that gives them.
#[derive(SimpleObject)]
pub struct Progress {
    /// The sum over the games of the player's record.
    points: i64,
    /// From 1.
    level: i64,
    /// The points at which this level began.
    level_starts_at: i64,
    /// The points at which the next level begins.
    next_level_at: i64,
    /// What a win earns.
    points_for_win: i64,
    /// What a draw earns.
    points_for_draw: i64,
    /// What a loss earns.
    points_for_loss: i64,
    /// Level 2 takes this many points, and each later level this many more than the one before.
    level_step: i64,
}

impl From<statistics::Record> for Progress {
    fn from(record: statistics::Record) -> Self {
        let points = points::points(record);
        let level = points::level(points);
        Self {
            points,
            level,
            level_starts_at: points::threshold(level),
            next_level_at: points::threshold(level + 1),
            points_for_win: points::FOR_WIN,
            points_for_draw: points::FOR_DRAW,
            points_for_loss: points::FOR_LOSS,
            level_step: points::LEVEL_STEP,
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RecordOf(pub PlayerId, pub statistics::Scope);

loader!(RecordOf => statistics::Record, |app, keys| {
    let mut found = std::collections::HashMap::new();
    for scope in keys.iter().map(|key| key.1).collect::<std::collections::HashSet<_>>() {
        let records = app.statistics.records(&each(keys, |key| key.0), scope).await?;
        found.extend(records.into_iter().map(|(player, record)| (RecordOf(player, scope), record)));
    }
    found
});
