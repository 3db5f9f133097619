//! The computer's move and analysis in Reversi.

mod evaluation;
mod search;

use std::cmp::Reverse;

use domain::Cell;
use domain::reversi::{Discs, ReversiBoard, Squares, cell_of, each};

use crate::analysis::MoveRanker;
use crate::budget::{Budget, Interrupted};
use crate::{CellAnalysis, Evaluation, Level, Strategy, move_rng};
use evaluation::{WIN, estimate};
use search::{INFINITY, Search};

#[derive(Clone, Copy)]
struct Skill {
    /// How many moves it looks ahead.
    depth: u8,
    /// With this many empty squares or fewer, it looks to the end.
    endgame: u8,
    /// The most by which it may overrate a move.
    noise: i32,
}

const SKILLS: [Skill; 8] = [
    Skill { depth: 1, endgame: 0, noise: 900 },
    Skill { depth: 1, endgame: 0, noise: 200 },
    Skill { depth: 2, endgame: 0, noise: 110 },
    Skill { depth: 3, endgame: 4, noise: 65 },
    Skill { depth: 4, endgame: 6, noise: 36 },
    Skill { depth: 5, endgame: 10, noise: 16 },
    Skill { depth: 7, endgame: 14, noise: 6 },
    Skill { depth: 60, endgame: 60, noise: 2 },
];
/// The most work for one move. Only level 8 needs it all.
const STEPS: u64 = 6_000_000;

impl Strategy for ReversiBoard {
    fn choose(&self, level: Level, seed: u64, budget: &mut Budget) -> Option<Cell> {
        let (skill, discs) = (level.of(&SKILLS), self.discs());
        let empty = discs.empty().count_ones() as u8;
        let mut rng = move_rng(seed, empty.into());
        let mut moves: Vec<_> =
            each(discs.moves()).map(|square| (square, rng.i32(0..=skill.noise))).collect();
        let last_depth = if empty <= skill.endgame { empty } else { skill.depth.min(empty) };
        let mut search = Search::new(last_depth.max(1));
        budget.allow(STEPS);
        for depth in 1..=last_depth {
            if moves.len() < 2
                || put_best_first(&mut search, discs, &mut moves, depth, budget).is_err()
            {
                break;
            }
        }
        moves.first().map(|&(square, _)| cell_of(square))
    }

    fn ranker(&self) -> Box<dyn MoveRanker> {
        let candidate = |square| {
            let after = self.discs().after(square);
            Candidate { square, after, score: -estimate(after, after.moves()), searches: 0 }
        };
        let candidates = each(self.discs().moves()).map(candidate).collect();
        Box::new(Ranker { candidates, search: Search::new(u8::MAX) })
    }
}

/// Each move comes with a bonus. The best of the last depth is searched first, so the first move is
/// the best known even after an interruption.
fn put_best_first(
    search: &mut Search,
    discs: Discs,
    moves: &mut [(Squares, i32)],
    depth: u8,
    budget: &mut Budget,
) -> Result<(), Interrupted> {
    let mut best = -INFINITY;
    for index in 0..moves.len() {
        let (square, bonus) = moves[index];
        let window = (-INFINITY, bonus - best);
        let score = bonus - search.score(discs.after(square), depth - 1, window, budget)?;
        if score > best {
            best = score;
            moves[..=index].rotate_right(1);
        }
    }
    Ok(())
}

struct Candidate {
    square: Squares,
    after: Discs,
    score: i32,
    /// How many searches it has had, which is also the depth of the next.
    searches: u8,
}

impl Candidate {
    fn is_exact(&self) -> bool {
        u32::from(self.searches) > self.after.empty().count_ones()
    }

    /// No estimate reaches `WIN`, so such a score is forced even when the search was shallow.
    fn is_proven(&self) -> bool {
        self.score.abs() >= WIN || self.is_exact()
    }

    fn evaluation(&self) -> Evaluation {
        match self.score {
            score if !self.is_proven() => Evaluation::from_score(score),
            0 => Evaluation::DRAW,
            score => Evaluation::decided(score > 0, None),
        }
    }
}

struct Ranker {
    candidates: Vec<Candidate>,
    search: Search,
}

impl MoveRanker for Ranker {
    fn rank(&mut self, budget: &mut Budget) -> Vec<CellAnalysis> {
        let Self { candidates, search } = self;
        // Estimates swing between odd and even depths, so only whole rounds are compared.
        'rounds: while candidates.iter().any(|it| !it.is_proven()) {
            let mut scores = Vec::new();
            for it in candidates.iter().filter(|it| !it.is_exact()) {
                match search.score(it.after, it.searches, (-INFINITY, INFINITY), budget) {
                    Ok(score) => scores.push(-score),
                    Err(Interrupted) => break 'rounds,
                }
            }
            for (it, score) in candidates.iter_mut().filter(|it| !it.is_exact()).zip(scores) {
                (it.score, it.searches) = (score, it.searches + 1);
            }
        }
        candidates.sort_by_key(|it| Reverse(it.score));
        let analysis =
            |it: &Candidate| CellAnalysis { cell: cell_of(it.square), evaluation: it.evaluation() };
        candidates.iter().map(analysis).collect()
    }

    fn is_complete(&self) -> bool {
        self.candidates.iter().all(Candidate::is_proven)
    }
}
