//! Plain minimax over the rules in `domain`. It shares no code with the engine.

use std::collections::HashMap;

use domain::line::LineBoard;
use domain::{Cell, Move, Seat};
use gridfold_engine::Verdict;

const WIN: i32 = 1_000;

/// A score is 0 for a draw, or `WIN` less the plies to the end, negated for a loss.
#[derive(Default)]
pub struct Minimax(HashMap<Vec<Option<Seat>>, i32>);

impl Minimax {
    pub fn position(&mut self, board: &mut LineBoard) -> i32 {
        if let Some(outcome) = board.outcome() {
            return if outcome.winner.is_some() { -WIN } else { 0 };
        }
        if let Some(&score) = self.0.get(board.cells()) {
            return score;
        }
        let scores = board.playable_cells().into_iter().map(|cell| self.playing(board, cell));
        let score = scores.max().unwrap();
        self.0.insert(board.cells().to_vec(), score);
        score
    }

    pub fn playing(&mut self, board: &mut LineBoard, cell: Cell) -> i32 {
        board.play(&Move::Place(cell)).unwrap();
        let score = -self.position(board);
        board.undo();
        score - score.signum()
    }
}

/// The verdict and the plies to the end that a score stands for.
pub fn result(score: i32) -> (Verdict, Option<u16>) {
    let plies = Some((WIN - score.abs()) as u16);
    match score {
        0 => (Verdict::Draw, None),
        1.. => (Verdict::Win, plies),
        _ => (Verdict::Loss, plies),
    }
}
