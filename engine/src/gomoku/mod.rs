//! Five in a row at full strength, on any board where stones go anywhere. Longer lines win too.

mod board;
#[cfg(not(target_family = "wasm"))]
pub mod brain;
mod patterns;
mod threats;
pub mod training;
mod tree;
mod weights;

use std::sync::Arc;

use domain::line::{LineBoard, LineRules, Placement};
use domain::{Cell, Seat};
use fastrand::Rng;

use crate::budget::{Budget, Interrupted};
use crate::line::Estimates;
pub use board::LARGEST;
use board::{Board, cell_of, square_of};
use tree::{Candidate, DECISIVE, FULL_COST, Tree, WIN};
pub use weights::Weights;

/// How much deeper each iteration looks.
const DEPTH_STEP: i32 = 64;
const DEEPEST: i32 = 120 * DEPTH_STEP;
/// The steps allowed for finding a win by threats, before the general search.
const THREAT_STEPS: u64 = 150_000;
const LEVEL_STEPS: u64 = 6_000_000;
/// How many moves an analysis searches.
const SHORTLIST: usize = 16;

pub(crate) fn plays(rules: LineRules) -> bool {
    rules.placement() == Placement::Anywhere && rules.in_a_row() == 5
}

/// A search of one position after another. What it learns in one speeds up the next.
pub struct Engine {
    empty: Board,
    tree: Tree,
    /// Best first, with their scores.
    moves: Vec<(Candidate, i32)>,
    depth: i32,
}

impl Engine {
    /// Neither size may be over [`LARGEST`].
    pub fn new(rows: i32, columns: i32, weights: Arc<Weights>, table_bytes: usize) -> Self {
        let empty = Board::new(rows, columns, weights);
        Self { tree: Tree::new(empty.clone(), table_bytes), empty, moves: Vec::new(), depth: 0 }
    }

    /// An engine that is set to an unfinished game.
    pub fn for_board(board: &LineBoard, weights: Arc<Weights>) -> Self {
        let (rules, mover) = (board.rules(), board.side_to_move());
        let mut engine = Self::new(rules.rows(), rules.columns(), weights, 4 << 20);
        let stones = |seat: Seat| {
            let mut cells: Vec<_> =
                rules.cells().filter(|&it| board.at(it) == Some(seat)).collect();
            cells.sort_by_key(|&cell| board.history().iter().position(|it| it.cell == cell));
            cells
        };
        engine.set_position(&stones(mover), &stones(mover.other()));
        engine
    }

    /// The stones of the side to move and of its opponent, each oldest first. They are on different
    /// cells of the board, and leave at least one empty.
    pub fn set_position(&mut self, mine: &[Cell], theirs: &[Cell]) {
        let board = &mut self.tree.board;
        board.clone_from(&self.empty);
        let first_is_theirs = theirs.len() > mine.len();
        let turns = mine.len().max(theirs.len());
        for age in (1..=turns).rev() {
            for stones in
                [mine, theirs].into_iter().skip(usize::from(first_is_theirs && age == turns))
            {
                match stones.len().checked_sub(age) {
                    Some(nth) => board.play(square_of(stones[nth])),
                    None => board.pass(),
                }
            }
        }
        self.moves = match turns {
            0 => vec![Candidate { square: board.centre(), cost: 0 }],
            _ => self.tree.root_moves(),
        }
        .into_iter()
        .map(|candidate| (candidate, 0))
        .collect();
        self.depth = 0;
    }

    /// The best move that it finds until `stop` returns `true`, or until there is no more to find.
    pub fn best_move(&mut self, mut stop: impl FnMut() -> bool) -> Cell {
        self.choose(u64::MAX, &mut Budget::new(&mut stop))
    }

    /// The score of the last move that it chose, for its player. 200 multiplies the odds by e.
    pub fn score(&self) -> i32 {
        self.moves[0].1
    }

    /// Level 8's move.
    pub(crate) fn play(board: &LineBoard, rng: &mut Rng, budget: &mut Budget) -> Cell {
        let mut engine = Self::for_board(board, Weights::shipped());
        engine.tree.vary(rng);
        engine.choose(LEVEL_STEPS, budget)
    }

    fn choose(&mut self, steps: u64, budget: &mut Budget) -> Cell {
        budget.allow(steps / 32);
        while self.depth < 4 * DEPTH_STEP && self.deepen(budget).is_ok() {}
        if self.moves.len() > 1 && self.score() < DECISIVE {
            budget.allow(THREAT_STEPS.min(steps / 32));
            let wins =
                (1..8).map(|it| threats::win_by_threes(&mut self.tree.board, None, it, budget));
            if let Some(square) = wins.map_while(Result::ok).flatten().next() {
                self.moves.insert(0, (Candidate { square, cost: 0 }, DECISIVE + 1));
                return cell_of(square);
            }
        }
        budget.allow(steps);
        // A win may rest on a defence that was skipped, so it must hold for several iterations.
        let mut decided = 0;
        while self.moves.len() > 1
            && decided < 6
            && !self.is_exhausted()
            && self.deepen(budget).is_ok()
        {
            decided = if self.score().abs() > DECISIVE { decided + 1 } else { 0 };
        }
        cell_of(self.moves[0].0.square)
    }

    /// Looks further for the best move, first within a window around the last score.
    fn deepen(&mut self, budget: &mut Budget) -> Result<(), Interrupted> {
        let (guess, depth) = (self.score(), self.depth + DEPTH_STEP);
        let mut margin =
            if depth > 4 * DEPTH_STEP && guess.abs() < DECISIVE { 40 } else { 2 * WIN };
        loop {
            let (floor, beta) = ((guess - margin).max(-WIN), (guess + margin).min(WIN));
            let mut alpha = floor;
            for place in 0..self.moves.len() {
                let candidate = self.moves[place].0;
                let score = self.tree.score_move(
                    candidate,
                    (depth, 0),
                    (alpha, beta),
                    place == 0,
                    budget,
                )?;
                if score > alpha {
                    alpha = score;
                    self.moves[place] =
                        (Candidate { cost: candidate.cost.min(FULL_COST), ..candidate }, score);
                    self.moves[..=place].rotate_right(1);
                }
                if alpha >= beta {
                    break;
                }
            }
            if floor < alpha && alpha < beta {
                self.depth = depth;
                return Ok(());
            }
            margin = if margin > 600 { 2 * WIN } else { 3 * margin };
        }
    }
}

impl Estimates for Engine {
    fn is_exhausted(&self) -> bool {
        self.depth >= DEEPEST
    }

    fn estimates(&self) -> Vec<(Cell, i32)> {
        let searched = &self.moves[..self.moves.len().min(SHORTLIST)];
        let searched: Vec<_> = searched.iter().map(|(it, score)| (it.square, *score)).collect();
        // A move must not look better for not having been searched.
        let worst = searched.iter().map(|it| it.1).fold(0, i32::min) - 100;
        let others = self
            .tree
            .board
            .empty_squares()
            .filter(|&it| searched.iter().all(|known| known.0 != it));
        let all = searched.iter().copied().chain(others.map(|square| (square, worst)));
        all.map(|(square, score)| (cell_of(square), score)).collect()
    }

    fn deepen_all(&mut self, budget: &mut Budget) -> Result<(), Interrupted> {
        self.moves.truncate(SHORTLIST);
        let depth = self.depth + DEPTH_STEP;
        let score = |&(candidate, _): &(Candidate, i32)| {
            Ok((candidate, self.tree.score_move(candidate, (depth, 0), (-WIN, WIN), true, budget)?))
        };
        self.moves = self.moves.iter().map(score).collect::<Result<_, _>>()?;
        self.moves.sort_by_key(|&(_, score)| -score);
        self.depth = depth;
        Ok(())
    }
}
