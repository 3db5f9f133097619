//! The computer's move and analysis in a line game.

pub mod proof;
mod search;

use domain::Cell;
use domain::line::{LineBoard, LineRules};
use fastrand::Rng;

use crate::analysis::MoveRanker;
use crate::budget::{Budget, Interrupted};
use crate::gomoku::{self, Weights};
use crate::{CellAnalysis, Evaluation, Level, Strategy, move_rng};
use proof::MoveProofs;
use search::{Line, Position, Search};

/// The steps of the first time slice that the proof and the estimate each get. Later ones are longer.
const FIRST_SLICE: u64 = 2_000;

#[derive(Clone, Copy)]
struct Skill {
    /// How many plies it looks ahead.
    depth: u8,
    /// Whether it follows a run of threats beyond its depth.
    follows_threats: bool,
    /// The chance, in percent, that it overlooks the opponent's rows or columns on a move. It
    /// overlooks diagonals twice as often.
    oversight_rate: u8,
    /// The most by which it may overrate a move.
    noise: i32,
    search_steps: u64,
    proof_steps: u64,
}

const fn casual(depth: u8, oversight_rate: u8, noise: i32) -> Skill {
    let search_steps = 200_000;
    Skill { depth, follows_threats: false, oversight_rate, noise, search_steps, proof_steps: 0 }
}

const fn serious(depth: u8, noise: i32, search_steps: u64, proof_steps: u64) -> Skill {
    Skill { depth, follows_threats: true, oversight_rate: 0, noise, search_steps, proof_steps }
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

impl Strategy for LineBoard {
    fn choose(&self, level: Level, seed: u64, budget: &mut Budget) -> Option<Cell> {
        let skill = level.of(&SKILLS);
        let mut rng = move_rng(seed, self.piece_count());
        if level == Level::MAX && gomoku::plays(self.rules()) {
            return Some(gomoku::Engine::play(self, &mut rng, budget));
        }
        let mut cells = self.playable_cells();
        rng.shuffle(&mut cells);
        let position = as_noticed(self, skill, &mut rng);
        let mut search = Search::new(position, &cells, || rng.i32(0..=skill.noise));
        if !skill.follows_threats {
            search.ignore_threats_beyond_horizon();
        }
        let think = |search: &mut Search, steps, budget: &mut Budget| {
            budget.allow(steps);
            while search.depth() < skill.depth
                && !search.is_decided()
                && search.deepen(budget).is_ok()
            {}
        };

        if skill.proof_steps > 0 {
            // A quick look first, so that a stop during the proof still finds a sound move.
            think(&mut search, skill.search_steps / 16, budget);
            if level == Level::MAX && self.rules() == LineRules::CONNECT_FOUR {
                let order: Vec<_> = search.estimates().iter().map(|it| it.0).collect();
                budget.allow(u64::MAX);
                return Some(proof::perfect_move(self, &order, budget));
            }
            budget.allow(skill.proof_steps);
            search.keep_only(&best_by_proof(self, budget));
        }
        think(&mut search, skill.search_steps, budget);
        search.estimates().first().map(|it| it.0)
    }

    fn ranker(&self) -> Box<dyn MoveRanker> {
        let search: Box<dyn Estimates> = match gomoku::plays(self.rules()) {
            true => Box::new(gomoku::Engine::for_board(self, Weights::shipped())),
            false => {
                Box::new(Search::new(Position::new(self, |_| true), &self.playable_cells(), || 0))
            }
        };
        Box::new(Ranker { proofs: MoveProofs::new(self), search })
    }
}

/// A search that scores every move, and proves nothing.
pub trait Estimates {
    /// Whether looking further changes nothing.
    fn is_exhausted(&self) -> bool;
    /// Every playable cell and its score, best first.
    fn estimates(&self) -> Vec<(Cell, i32)>;
    /// Looks further for the score of each move.
    fn deepen_all(&mut self, budget: &mut Budget) -> Result<(), Interrupted>;
}

struct Ranker {
    proofs: MoveProofs,
    search: Box<dyn Estimates>,
}

impl MoveRanker for Ranker {
    fn rank(&mut self, budget: &mut Budget) -> Vec<CellAnalysis> {
        let Self { proofs, search } = self;
        // How long the caller will wait is unknown, so the two searches share the time in slices.
        let mut slice = FIRST_SLICE;
        while !budget.is_stopped() && !proofs.is_complete() {
            budget.allow(2 * slice);
            while !proofs.is_complete() && proofs.deepen(budget).is_ok() {}
            budget.allow(slice);
            while !search.is_exhausted() && search.deepen_all(budget).is_ok() {}
            slice = slice.saturating_add(slice / 2).min(u64::MAX / 2);
        }
        let evaluate = |(cell, score)| {
            let estimate = Evaluation::from_score(score);
            CellAnalysis { cell, evaluation: proofs.result(cell).unwrap_or(estimate) }
        };
        let mut cells: Vec<_> = search.estimates().into_iter().map(evaluate).collect();
        cells.sort_by(|a, b| b.evaluation.sort_key().total_cmp(&a.evaluation.sort_key()));
        cells
    }

    fn is_complete(&self) -> bool {
        self.proofs.is_complete()
    }
}

/// The position without those lines of the opponent's that the player fails to notice.
fn as_noticed(board: &LineBoard, skill: Skill, rng: &mut Rng) -> Position {
    let overlooks = [1, 1, 2, 2].map(|rate| rng.u8(0..100) < rate * skill.oversight_rate);
    let opponent = board.turn().map(|seat| seat.other());
    Position::new(board, |line: &Line| {
        !overlooks[line.direction] || line.cells().all(|cell| board.at(cell) != opponent)
    })
}

/// The moves that no other move is proven to beat.
fn best_by_proof(board: &LineBoard, budget: &mut Budget) -> Vec<Cell> {
    let mut proofs = MoveProofs::new(board);
    while !proofs.is_complete() && proofs.has_a_choice() && proofs.deepen(budget).is_ok() {}
    proofs.best_candidates()
}
