//! Puzzles.

use async_graphql::{Context, Enum, ID, InputObject, Object, SimpleObject};
use domain::puzzle::Progress;

use super::caller::ContextExt;
use super::fault::{Result, nullable};
use super::games::{Cell, Game, MoveInput, Preset, cells};
use super::list::List;
use super::payloads::{Payload, payloads};
use crate::accounts::Scope;
use crate::puzzles::RatedPuzzle;

/// Each of these queries counts as so many items of a reply.
const COST: usize = 200;

#[derive(Default)]
pub struct PuzzleQueries;

#[Object]
impl PuzzleQueries {
    /// One near the viewer's puzzle rating that they have not tried. Null under a preset that has none.
    async fn next_puzzle(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Connect Four, Side-Stacker or Gomoku.")] preset: Preset,
    ) -> Option<Result<Puzzle>> {
        nullable(
            async {
                ctx.spend(COST)?;
                ctx.app().puzzles.next(ctx.viewer(), preset.into()).await
            }
            .await,
        )
    }

    /// Null when there is no such puzzle.
    async fn puzzle(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The puzzle's id.")] id: ID,
    ) -> Option<Result<Puzzle>> {
        nullable(
            async {
                ctx.spend(COST)?;
                ctx.app().puzzles.puzzle(&id).await
            }
            .await,
        )
    }

    /// The same for everyone, on every site. It changes at midnight in UTC.
    async fn daily_puzzle(&self, ctx: &Context<'_>) -> Option<Result<Puzzle>> {
        nullable(
            async {
                ctx.spend(COST)?;
                ctx.app().puzzles.daily().await
            }
            .await,
        )
    }

    /// How the viewer has done at puzzles. A visitor gets a newcomer's figures.
    async fn puzzle_record(&self, ctx: &Context<'_>) -> Result<PuzzleRecord> {
        ctx.spend(COST)?;
        let puzzles = &ctx.app().puzzles;
        let solver = puzzles.solver(ctx.viewer()).await?;
        Ok(PuzzleRecord {
            rating: solver.rating.rating,
            deviation: solver.rating.deviation,
            tries: solver.tries,
            streak: solver.streak.on(puzzles.today()),
        })
    }
}

#[derive(Default)]
pub struct PuzzleMutations;

#[Object]
impl PuzzleMutations {
    /// Judges the solver's moves so far. Only a player's first try at a puzzle is rated.
    async fn try_puzzle(
        &self,
        ctx: &Context<'_>,
        input: TryPuzzleInput,
    ) -> Result<TryPuzzlePayload> {
        ctx.spend(COST)?;
        let solver = ctx.viewer().map(|_| ctx.player_in(Scope::Play)).transpose()?;
        let moves: Vec<_> = input.moves.into_iter().map(Into::into).collect();
        TryPuzzlePayload::of(
            ctx.app().puzzles.judge(solver, &input.puzzle_id, &moves).await,
            Into::into,
        )
    }

    /// For a player who takes a hint or looks at the solution. It counts as a failed try.
    async fn give_up_puzzle(
        &self,
        ctx: &Context<'_>,
        input: GiveUpPuzzleInput,
    ) -> Result<TryPuzzlePayload> {
        let result = ctx.app().puzzles.give_up(ctx.player_in(Scope::Play)?, &input.puzzle_id).await;
        TryPuzzlePayload::of(result, |()| Progress::Failed.into())
    }
}

pub struct Puzzle(RatedPuzzle);

impl From<RatedPuzzle> for Puzzle {
    fn from(puzzle: RatedPuzzle) -> Self {
        Self(puzzle)
    }
}

/// A position in which the engine has proven that exactly one move wins in time, at each step but
/// the last.
#[Object]
impl Puzzle {
    /// Its page is `/puzzle/ID`.
    async fn id(&self) -> ID {
        self.0.puzzle.id().into()
    }

    /// The game that it is a position of.
    async fn preset(&self) -> Preset {
        self.0.puzzle.preset().into()
    }

    /// Where each move landed, from the empty board to the position.
    async fn setup(&self) -> List<Cell> {
        self.0.puzzle.board().history().iter().map(|piece| piece.cell.into()).collect()
    }

    /// The solver's moves until the win, against the best defence.
    async fn moves_to_win(&self) -> u16 {
        self.0.puzzle.moves_to_win()
    }

    /// Glicko-2, from its games against those who have tried it.
    async fn rating(&self) -> f64 {
        self.0.rating
    }

    /// Where each side's moves land, from the solver's first. Another last move may win too.
    async fn solution(&self) -> List<Cell> {
        cells(self.0.puzzle.solution())
    }

    /// The game on this site in which a player missed this win. Null for one that the site began with.
    async fn game(&self, ctx: &Context<'_>) -> Option<Result<Game>> {
        Game::load(ctx, self.0.game?).await
    }
}

/// How a player has done at puzzles.
#[derive(SimpleObject)]
pub struct PuzzleRecord {
    /// Glicko-2, over all games. Starts at 1200.
    rating: f64,
    /// How uncertain the rating is.
    deviation: f64,
    /// The puzzles that it rests on.
    tries: i32,
    /// The days in a row, up to today or yesterday, on which they have solved the daily puzzle.
    streak: i32,
}

/// A try at a puzzle.
#[derive(InputObject)]
pub struct TryPuzzleInput {
    /// The puzzle.
    puzzle_id: ID,
    /// The solver's own moves, from the first.
    moves: Vec<MoveInput>,
}

/// Names a puzzle.
#[derive(InputObject)]
pub struct GiveUpPuzzleInput {
    /// The puzzle.
    puzzle_id: ID,
}

/// How a try stands.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
pub enum PuzzleProgress {
    /// Right so far. Answer `reply`.
    Continue,
    /// The last move made a line.
    Solved,
    /// A move does not win in time.
    Failed,
}

payloads! {
    /// The result of a try.
    TryPuzzlePayload {
        /// Null when it was refused.
        progress: PuzzleProgress,
        /// The defender's answer to the last move, on CONTINUE.
        reply: Cell,
    }
}

impl From<Progress> for TryPuzzlePayload {
    fn from(progress: Progress) -> Self {
        let (progress, reply) = match progress {
            Progress::Continue(reply) => (PuzzleProgress::Continue, reply.map(Into::into)),
            Progress::Solved => (PuzzleProgress::Solved, None),
            Progress::Failed => (PuzzleProgress::Failed, None),
        };
        Self { progress: Some(progress), reply, ..Self::default() }
    }
}
