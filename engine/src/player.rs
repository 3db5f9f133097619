//! The computer's move in a line game.

use domain::line::LineBoard;
use domain::{Cell, Move};
use fastrand::Rng;

use crate::meter::Meter;
use crate::proof::MoveProofs;
use crate::search::{Line, Position, Search};
use crate::{Level, chances};

#[derive(Clone, Copy)]
struct Skill {
    /// How many plies it looks ahead.
    sight: u8,
    /// Whether it follows a run of threats beyond its sight.
    follows_threats: bool,
    /// The chance, in percent, that it overlooks the opponent's rows or columns on a move. It
    /// overlooks diagonals twice as often.
    carelessness: u8,
    /// The most by which it may overrate a move.
    whim: i32,
    search_steps: u64,
    proof_steps: u64,
}

const fn casual(sight: u8, carelessness: u8, whim: i32) -> Skill {
    let search_steps = 200_000;
    Skill { sight, follows_threats: false, carelessness, whim, search_steps, proof_steps: 0 }
}

const fn serious(sight: u8, whim: i32, search_steps: u64, proof_steps: u64) -> Skill {
    Skill { sight, follows_threats: true, carelessness: 0, whim, search_steps, proof_steps }
}

const SKILLS: [Skill; 8] = [
    casual(1, 35, 90),
    casual(2, 18, 70),
    casual(2, 6, 50),
    casual(3, 2, 40),
    casual(4, 0, 24),
    serious(4, 12, 200_000, 10_000),
    serious(7, 6, 800_000, 300_000),
    serious(u8::MAX, 2, 6_000_000, 10_000_000),
];

/// The computer's move for the side whose turn it is. `None` when the game is over.
///
/// A level is bounded by its work, so the same position and seed give the same move on any
/// machine unless `stop` cuts the thinking short.
pub fn line_move(
    board: &LineBoard,
    level: Level,
    seed: u64,
    mut stop: impl FnMut() -> bool,
) -> Option<Move> {
    board.turn()?;
    let skill = level.of(&SKILLS);
    let mut rng = chances(seed, board.piece_count());
    let mut meter = Meter::new(&mut stop);

    let mut cells = board.playable_cells();
    rng.shuffle(&mut cells);
    let position = as_noticed(board, skill, &mut rng);
    let mut search = Search::new(position, &cells, || rng.i32(0..=skill.whim));
    if !skill.follows_threats {
        search.ignore_threats_beyond_horizon();
    }
    let think = |search: &mut Search, steps, meter: &mut Meter| {
        meter.allow(steps);
        while search.depth() < skill.sight && !search.is_decided() && search.deepen(meter).is_ok() {
        }
    };

    if skill.proof_steps > 0 {
        // A quick look first, so that a stop during the proof still finds a sound move.
        think(&mut search, skill.search_steps / 16, &mut meter);
        meter.allow(skill.proof_steps);
        search.keep_only(&best_by_proof(board, &mut meter));
    }
    think(&mut search, skill.search_steps, &mut meter);
    search.scores().next().map(|(cell, _)| Move::Place(cell))
}

/// The position without those lines of the opponent's that the player fails to notice.
fn as_noticed(board: &LineBoard, skill: Skill, rng: &mut Rng) -> Position {
    let overlooks = [1, 1, 2, 2].map(|rate| rng.u8(0..100) < rate * skill.carelessness);
    let opponent = board.turn().map(|seat| seat.other());
    Position::new(board, |line: &Line| {
        !overlooks[line.direction] || line.cells().all(|cell| board.at(cell) != opponent)
    })
}

/// The moves that no other move is proven to beat.
fn best_by_proof(board: &LineBoard, meter: &mut Meter) -> Vec<Cell> {
    let mut proofs = MoveProofs::new(board);
    while !proofs.is_complete() && proofs.has_a_choice() && proofs.deepen(meter).is_ok() {}
    proofs.contenders()
}
