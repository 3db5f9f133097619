//! Gridfold's computer opponents, analysis and solvers.
//!
//! - [`computer_move`] plays any two-player game at a [`Level`], and [`best_cell`] any position.
//! - [`analyse`] ranks the moves of any position, and an [`Analyser`] does so in stages.
//! - [`connect_four::Solver`] and [`Prover`] give exact results for line games, and prove puzzles.
//! - [`gomoku::Engine`] plays five in a row at full strength.
//!
//! No search reads a clock or starts a thread, so it runs in a browser as it does on a server. It
//! takes a `stop` check instead. It asks at least once a millisecond or so, and on `true` it
//! answers with the best that it has. `threads` and `gomoku::brain` are left out of a browser's build.
//!
//! ```
//! use domain::line::{LineBoard, LineRules};
//! use gridfold_engine::{Verdict, analyse};
//!
//! let analysis = analyse(&LineBoard::new(LineRules::TIC_TAC_TOE).into(), || false);
//!
//! assert_eq!(analysis.evaluation.verdict, Verdict::Draw);
//! ```

mod analysis;
mod budget;
pub mod connect_four;
mod duel;
pub mod gomoku;
mod level;
mod line;
mod reversi;
#[cfg(not(target_family = "wasm"))]
mod threads;

use domain::{Board, Cell, Move, Position, Seat};
use fastrand::Rng;

use analysis::MoveRanker;
pub use analysis::{Analyser, Analysis, CellAnalysis, Evaluation, Verdict, analyse};
use budget::Budget;
pub use level::{Level, LevelOutOfRange};
pub use line::proof::{Attempt, ProofNumberSearch, Prover};

/// The puzzles that every site starts with, one a line. `engine/tools/puzzles.rs` makes them.
pub const SHIPPED_PUZZLES: &str = include_str!("../data/shipped.puzzles");

/// How the engine plays and analyses one [`domain::PieceGame`].
trait Strategy {
    /// The game is not over.
    fn choose(&self, level: Level, seed: u64, budget: &mut Budget) -> Option<Cell>;

    fn ranker(&self) -> Box<dyn MoveRanker>;
}

fn strategy(position: &Position) -> &dyn Strategy {
    match position {
        Position::Line(board) => board,
        Position::Reversi(board) => board,
    }
}

/// The computer's move for `seat`. `None` when the game is not waiting for that seat.
pub fn computer_move(
    board: &Board,
    seat: Seat,
    level: Level,
    seed: u64,
    stop: impl FnMut() -> bool,
) -> Option<Move> {
    match board {
        _ if !board.awaits(seat) => None,
        Board::Line(_) | Board::Reversi(_) => {
            best_cell(&board.position()?, level, seed, stop).map(Move::Place)
        }
        Board::Duel(duel) => duel::choose(duel, seat, level, seed),
        Board::Marking(_) => None,
    }
}

/// Where the computer plays for the side whose turn it is. `None` when the game is over.
///
/// A level is bounded by its work, so the same position and seed give the same move on any
/// machine unless `stop` cuts the search short.
pub fn best_cell(
    position: &Position,
    level: Level,
    seed: u64,
    mut stop: impl FnMut() -> bool,
) -> Option<Cell> {
    position.turn()?;
    strategy(position).choose(level, seed, &mut Budget::new(&mut stop))
}

/// The random numbers for one move, so that a single seed can serve a whole game.
fn move_rng(seed: u64, moves_made: usize) -> Rng {
    let mixed = Rng::with_seed(seed).u64(..);
    Rng::with_seed(mixed.wrapping_add((moves_made as u64) << 32)).fork()
}
