//! Gridfold's computer opponents, analysis and solvers.
//!
//! - [`computer_move`] plays any two-player game at a [`Level`].
//! - [`analyse`] judges a line position and each move in it, and an [`Analyser`] does so in stages.
//! - [`connect_four::Solver`] and [`Prover`] give exact results.
//!
//! Nothing here reads a clock or starts a thread, so it runs in a browser as it does on a server.
//! A search takes a `stop` check instead. It asks at least once a millisecond or so, and on `true`
//! it answers with the best that it has.
//!
//! ```
//! use domain::line::{LineBoard, LineRules};
//! use gridfold_engine::{Verdict, analyse};
//!
//! let analysis = analyse(&LineBoard::new(LineRules::TIC_TAC_TOE), || false);
//!
//! assert_eq!(analysis.evaluation.verdict, Verdict::Draw);
//! ```

mod analysis;
pub mod connect_four;
mod duel;
mod evaluation;
mod level;
mod meter;
mod player;
mod proof;
mod search;

use domain::{Board, Move, Seat};

pub use analysis::{Analyser, Analysis, CellAnalysis, analyse};
pub use duel::duel_move;
pub use evaluation::{Evaluation, Verdict};
pub use level::{Level, LevelOutOfRange};
pub use player::line_move;
pub use proof::{Attempt, ProofNumberSearch, Prover};

/// The computer's move for `seat`. `None` when the game is not waiting for that seat.
pub fn computer_move(
    board: &Board,
    seat: Seat,
    level: Level,
    seed: u64,
    stop: impl FnMut() -> bool,
) -> Option<Move> {
    match board {
        Board::Line(line) if board.awaits(seat) => line_move(line, level, seed, stop),
        Board::Duel(duel) => duel_move(duel, seat, level, seed),
        Board::Line(_) | Board::Marking(_) => None,
    }
}

/// The chances for one move, so that a single seed can serve a whole game.
fn chances(seed: u64, moves_made: usize) -> fastrand::Rng {
    let mixed = fastrand::Rng::with_seed(seed).u64(..);
    fastrand::Rng::with_seed(mixed.wrapping_add((moves_made as u64) << 32)).fork()
}
