//! Estimating moves by iterative deepening, on a board of any size.

mod position;
mod tree;

use std::cmp::Reverse;

use domain::Cell;

use super::Estimates;
use crate::budget::{Budget, Interrupted};
pub use position::{Line, Position};
use position::{Square, square_of};
use tree::{DECISIVE, Tree, WIN};

/// How many moves are followed beyond the first plies.
const SHORTLIST: usize = 20;
const SHALLOW: u8 = 2;
const WHOLE_RANGE: (i32, i32) = (-2 * WIN, 2 * WIN);

#[derive(Clone, Copy)]
struct RootMove {
    cell: Cell,
    square: Square,
    /// Added to the score, unless that is decisive.
    bias: i32,
    score: i32,
}

pub struct Search {
    tree: Tree,
    /// Best first.
    moves: Vec<RootMove>,
    depth: u8,
}

impl Search {
    /// A search among `cells`, each of which is overrated by a call of `bias`.
    pub fn new(position: Position, cells: &[Cell], mut bias: impl FnMut() -> i32) -> Self {
        let rules = position.rules();
        let tree = Tree::new(position);
        let root =
            |&cell| RootMove { cell, square: square_of(rules, cell), bias: bias(), score: 0 };
        let mut moves: Vec<_> = cells.iter().map(root).collect();
        moves.sort_by_key(|root| Reverse(tree.priority(root.square)));
        // Noise may promote a weaker move, but only one on the shortlist.
        moves.iter_mut().skip(SHORTLIST).for_each(|root| root.bias = 0);
        Self { tree, moves, depth: 0 }
    }

    /// Makes the search stop at its horizon, even in the middle of a run of threats.
    pub fn ignore_threats_beyond_horizon(&mut self) {
        self.tree.follows_threats = false;
    }

    pub const fn depth(&self) -> u8 {
        self.depth
    }

    /// Drops every other move. If the best goes, the search starts again.
    pub fn keep_only(&mut self, cells: &[Cell]) {
        if !cells.contains(&self.moves[0].cell) {
            self.depth = 0;
        }
        self.moves.retain(|root| cells.contains(&root.cell));
    }

    /// Whether looking further is unlikely to change the best move.
    pub fn is_decided(&self) -> bool {
        let is_won = self.depth > 0 && self.moves[0].score > DECISIVE;
        self.moves.len() == 1 || is_won || self.is_exhausted()
    }

    /// Looks one ply further for the best move. The others' scores are only upper bounds.
    pub fn deepen(&mut self, budget: &mut Budget) -> Result<(), Interrupted> {
        let mut best = WHOLE_RANGE.0;
        for place in 0..self.breadth() {
            let score = self.score(place, best, budget)?;
            self.moves[place].score = score;
            if score > best {
                best = score;
                self.moves[..=place].rotate_right(1);
            }
        }
        self.depth += 1;
        Ok(())
    }

    fn breadth(&self) -> usize {
        if self.depth < SHALLOW { self.moves.len() } else { self.moves.len().min(SHORTLIST) }
    }

    /// The score of a move one ply deeper than before, or an upper bound if it is below `floor`.
    fn score(&mut self, place: usize, floor: i32, budget: &mut Budget) -> Result<i32, Interrupted> {
        let RootMove { square, bias, .. } = self.moves[place];
        let bias_of = |score: i32| if score.abs() > DECISIVE { 0 } else { bias };
        let window = (floor - bias_of(floor), WHOLE_RANGE.1);
        let score = self.tree.score_move(square, i32::from(self.depth) + 1, window, budget)?;
        Ok(score + bias_of(score))
    }
}

impl Estimates for Search {
    fn is_exhausted(&self) -> bool {
        usize::from(self.depth) >= self.tree.position.empty_count().min(u8::MAX.into())
    }

    fn estimates(&self) -> Vec<(Cell, i32)> {
        self.moves.iter().map(|root| (root.cell, root.score)).collect()
    }

    fn deepen_all(&mut self, budget: &mut Budget) -> Result<(), Interrupted> {
        let scores = (0..self.breadth()).map(|place| self.score(place, WHOLE_RANGE.0, budget));
        let scores = scores.collect::<Result<Vec<_>, _>>()?;
        // A move off the shortlist must not look better for having been searched less.
        let worst = scores.iter().copied().min().unwrap_or(0);
        for (place, root) in self.moves.iter_mut().enumerate() {
            root.score = scores.get(place).copied().unwrap_or(root.score.min(worst));
        }
        self.moves.sort_by_key(|root| Reverse(root.score));
        self.depth += 1;
        Ok(())
    }
}
