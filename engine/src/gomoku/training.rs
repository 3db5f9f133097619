//! Positions as the features that [`Weights`](super::Weights) are tuned on.

use domain::Cell;

use super::Engine;
use super::board::{Square, square_of};
use super::patterns::{PATTERNS, Threat};
use super::weights::{BLOCK_PRIORITY, OWN_PRIORITY, cell_features, count_feature, offset_feature};
pub use super::weights::{FEATURES, SCORE_UNIT};
use crate::budget::Budget;

/// Weights that know only that longer patterns are better, for tuning to start from.
pub fn untuned() -> Vec<f32> {
    let mut weights = vec![0.0; FEATURES];
    for (a, b) in (0..PATTERNS as u16).flat_map(|a| (0..=a).map(move |b| (a, b))) {
        let worth = f32::from(a * a + b * b) / 100.0;
        for (usage, factor) in [0.03, -0.025, 0.025, -0.03, 2.0, 1.6].into_iter().enumerate() {
            weights[cell_features(usage, a | b << 4)[0]] = factor * worth;
        }
    }
    weights
}

impl Engine {
    /// The best move within a fixed amount of work.
    pub fn best_move_within(&mut self, steps: u64) -> Cell {
        self.choose(steps, &mut Budget::new(&mut || false))
    }

    /// Whether the search would judge this position, where no move is forced or wins outright.
    pub fn is_quiet(&self) -> bool {
        self.moves.len() > 1
    }

    /// How often each feature occurs in the position's score.
    pub fn position_features(&self) -> Vec<u16> {
        let (board, mut counts) = (&self.tree.board, vec![0; FEATURES]);
        for (side, role) in board.roles().into_iter().enumerate() {
            let cells =
                board.empty_squares().flat_map(|it| cell_features(role, board.lines(it, side)));
            let threats = board.counts(side).iter().enumerate().skip(1);
            let threats = threats.map(|(threat, &count)| count_feature(role, threat, count));
            cells.chain(threats).for_each(|feature| counts[feature] += 1);
        }
        counts
    }

    /// The features of each move that the search could choose, those of `best` first.
    pub fn move_features(&self, best: Cell) -> Vec<[u16; 14]> {
        let (board, mover) = (&self.tree.board, self.tree.board.mover());
        let mut squares = vec![square_of(best)];
        let add = |square| squares.extend((square != square_of(best)).then_some(square));
        match board.find(1 - mover, Threat::OpenFour) {
            Some(target) => board.defences(target, add),
            None => board.empty_squares().for_each(add),
        }
        let features = |square: Square| {
            let own = cell_features(OWN_PRIORITY, board.lines(square, mover));
            let blocked = cell_features(BLOCK_PRIORITY, board.lines(square, 1 - mover));
            let offset = |age| offset_feature(age, square as isize - board.recent(age) as isize);
            let mut all = own.into_iter().chain(blocked).chain([0, 1].map(offset));
            [(); 14].map(|()| all.next().unwrap_or_default() as u16)
        };
        squares.into_iter().map(features).collect()
    }
}
