//! The engine's analysis of a position.

use async_graphql::{Context, Enum, Object, SimpleObject};

use super::caller::ContextExt;
use super::fault::Result;
use super::games::{Cell, MoveInput, RulesInput};
use super::list::List;
use crate::platform::limits;

#[derive(Default)]
pub struct ComputerQueries;

#[Object]
impl ComputerQueries {
    /// Evaluates the position that `moves` reach in a line game. Refused while the viewer is playing
    /// a rated game with these rules.
    async fn analysis(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Reversi, or a line game's preset or custom rules.")] rules: RulesInput,
        #[graphql(desc = "From the empty board.")] moves: Vec<MoveInput>,
        #[graphql(
            desc = "How long to search: 300 by default, and at most 2,000. Less is used while others wait."
        )]
        budget_ms: Option<i32>,
    ) -> Result<Analysis> {
        let (rules, moves) = (rules.parse()?.0, moves.into_iter().map(Into::into).collect());
        let budget = budget_ms.unwrap_or(limits::DEFAULT_ANALYSIS_MS);
        Ok(ctx
            .app()
            .computer
            .analyse(ctx.caller().address, ctx.viewer(), rules, moves, budget)
            .await?
            .into())
    }
}

/// The result under best play, for the side to move.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "engine::Verdict")]
pub enum Verdict {
    /// It can force a win.
    Win,
    /// Neither side can force a win.
    Draw,
    /// The other side can force a win, or has won.
    Loss,
    /// Nothing was proven within the budget.
    Unknown,
}

/// What a search found out about a position.
#[derive(SimpleObject)]
pub struct Analysis {
    /// For the side to move. UNKNOWN unless it is proven.
    verdict: Verdict,
    /// Moves by both sides until a proven win or loss, under best play.
    plies_to_end: Option<u16>,
    /// Where the best move lands. Null when the game is over.
    best_cell: Option<Cell>,
    /// Every playable cell, best first.
    moves: List<MoveAnalysis>,
}

/// What one move leads to, for the side that makes it.
#[derive(SimpleObject)]
pub struct MoveAnalysis {
    /// Where it lands.
    cell: Cell,
    /// UNKNOWN unless it is proven.
    verdict: Verdict,
    /// Moves by both sides until a proven win or loss, this one included.
    plies_to_end: Option<u16>,
    /// From -1 for a proven loss to 1 for a proven win. Between them it is an estimate.
    value: f32,
}

impl From<engine::Analysis> for Analysis {
    fn from(analysis: engine::Analysis) -> Self {
        let of_move = |engine::CellAnalysis { cell, evaluation }| MoveAnalysis {
            cell: cell.into(),
            verdict: evaluation.verdict.into(),
            plies_to_end: evaluation.plies_to_end,
            value: evaluation.value,
        };
        Self {
            verdict: analysis.evaluation.verdict.into(),
            plies_to_end: analysis.evaluation.plies_to_end,
            best_cell: analysis.best_cell.map(Into::into),
            moves: analysis.cells.into_iter().map(of_move).collect(),
        }
    }
}
