//! Alpha-beta search over estimates. It proves nothing, as it skips moves on large boards.

use std::cmp::Reverse;

use domain::line::Placement;

use super::position::{Position, Square};
use crate::budget::{Budget, Interrupted};

/// The score of winning on this very move. Each ply of delay costs one.
pub const WIN: i32 = 1_000_000;
/// Scores beyond this are wins.
pub const DECISIVE: i32 = WIN - 1_000;

/// How many moves are tried at a node where pieces go anywhere: the best by their threats.
const BEAM: usize = 12;
/// How many threats in a row are followed beyond the horizon.
const THREAT_RUN: i32 = 4;
const TABLE_SLOTS: usize = 1 << 16;

#[derive(Clone, Copy, Default)]
struct Slot {
    key: u64,
    at_least: i32,
    at_most: i32,
    depth: i32,
    best: Square,
}

/// What the playable threats leave the side to move.
enum Threats {
    Wins,
    Loses,
    Blocks(Square),
    Free,
}

pub struct Tree {
    pub position: Position,
    /// Whether forced moves and runs of threats are followed beyond the horizon.
    pub follows_threats: bool,
    table: Vec<Slot>,
    /// The moves of every node on the current path, with their priorities.
    moves: Vec<(i32, Square)>,
    /// The steps that a node takes.
    cost: u64,
}

impl Tree {
    pub fn new(position: Position) -> Self {
        let cost =
            4 + position.playable().count() as u64 / 12 + position.rules().in_a_row() as u64 / 2;
        Self { position, follows_threats: true, table: Vec::new(), moves: Vec::new(), cost }
    }

    /// The score of a move for its player, looking `depth` plies ahead with that move included.
    pub fn score_move(
        &mut self,
        square: Square,
        depth: i32,
        (alpha, beta): (i32, i32),
        budget: &mut Budget,
    ) -> Result<i32, Interrupted> {
        if self.position.at(square)[0].has_line_lacking_one() {
            return Ok(WIN);
        }
        // A result is one ply further off from here, and the window must allow for that.
        let from_child =
            |score: i32| -score - if score.abs() > DECISIVE { score.signum() } else { 0 };
        self.position.play(square);
        let score = self.score(depth - 1, (from_child(beta), from_child(alpha)), budget);
        self.position.undo(square);
        score.map(|score| -score + if score.abs() > DECISIVE { score.signum() } else { 0 })
    }

    /// How much a move builds and how much it blocks.
    pub fn priority(&self, square: Square) -> i32 {
        let [mine, theirs] = self.position.at(square);
        5 * mine.gain() + 4 * theirs.gain()
    }

    fn score(
        &mut self,
        depth: i32,
        (mut alpha, beta): (i32, i32),
        budget: &mut Budget,
    ) -> Result<i32, Interrupted> {
        budget.spend(self.cost)?;
        if self.position.empty_count() == 0 {
            return Ok(0);
        }
        match self.threats() {
            Threats::Wins => return Ok(WIN),
            _ if depth <= 0 && !self.follows_threats => return Ok(self.estimate()),
            Threats::Loses => return Ok(1 - WIN),
            Threats::Blocks(square) => {
                let depth = depth + i32::from(self.follows_threats);
                return self.score_move(square, depth, (alpha, beta), budget);
            }
            Threats::Free if depth <= 0 => return self.quiescence((alpha, beta), budget),
            Threats::Free => {}
        }

        if self.table.is_empty() {
            self.table = vec![Slot::default(); TABLE_SLOTS];
        }
        let key = self.position.key();
        let known = Some(self.table[key as usize % TABLE_SLOTS]).filter(|slot| slot.key == key);
        match known.filter(|slot| slot.depth >= depth) {
            Some(slot) if slot.at_least >= beta => return Ok(slot.at_least),
            Some(slot) if slot.at_most <= alpha => return Ok(slot.at_most),
            _ => {}
        }

        let base = self.moves.len();
        self.list_moves(known.map(|slot| slot.best));
        let floor = alpha;
        let (mut best_score, mut best) = (-WIN, self.moves[base].1);
        for place in base..self.moves.len() {
            let square = self.moves[place].1;
            // Later moves are expected to fail, so a null window tests them, and less deeply.
            let reduction = i32::from(self.follows_threats && depth >= 3 && place - base >= 4);
            let mut score = i32::MAX;
            if place > base && (reduction > 0 || alpha + 1 < beta) {
                score = self.score_move(square, depth - reduction, (alpha, alpha + 1), budget)?;
            }
            if score > alpha {
                score = self.score_move(square, depth, (alpha, beta), budget)?;
            }
            if score > best_score {
                (best_score, best) = (score, square);
            }
            alpha = alpha.max(score);
            if alpha >= beta {
                break;
            }
        }
        self.moves.truncate(base);
        let at_least = if best_score > floor { best_score } else { -WIN };
        let at_most = if best_score < beta { best_score } else { WIN };
        self.table[key as usize % TABLE_SLOTS] = Slot { key, at_least, at_most, depth, best };
        Ok(best_score)
    }

    /// Beyond the horizon, the score is the estimate unless a run of forcing threats wins.
    fn quiescence(
        &mut self,
        (alpha, beta): (i32, i32),
        budget: &mut Budget,
    ) -> Result<i32, Interrupted> {
        let estimate = self.estimate();
        if estimate < beta && alpha < DECISIVE {
            return Ok(self.win_by_threats(THREAT_RUN, budget)?.unwrap_or(estimate));
        }
        Ok(estimate)
    }

    /// The score of a win in which every reply is forced, if there is one.
    fn win_by_threats(
        &mut self,
        run: i32,
        budget: &mut Budget,
    ) -> Result<Option<i32>, Interrupted> {
        if run == 0 || !self.position.totals()[0].has_line_lacking_two() {
            return Ok(None);
        }
        for square in self.position.playable() {
            if !self.position.at(square)[0].has_line_lacking_two() {
                continue;
            }
            budget.spend(self.cost)?;
            self.position.play(square);
            let score = match self.threats() {
                Threats::Loses => Ok(Some(WIN)),
                Threats::Blocks(reply) => {
                    self.position.play(reply);
                    let score = match self.threats() {
                        Threats::Wins => Ok(Some(WIN)),
                        Threats::Free => self.win_by_threats(run - 1, budget),
                        Threats::Loses | Threats::Blocks(_) => Ok(None),
                    };
                    self.position.undo(reply);
                    score
                }
                Threats::Wins | Threats::Free => Ok(None),
            };
            self.position.undo(square);
            if let Some(score) = score? {
                return Ok(Some(score - 2));
            }
        }
        Ok(None)
    }

    fn threats(&self) -> Threats {
        let mut threats = Threats::Free;
        if self.position.totals().iter().any(|tally| tally.has_line_lacking_one()) {
            for square in self.position.playable() {
                match self.position.at(square).map(|tally| tally.has_line_lacking_one()) {
                    [true, _] => return Threats::Wins,
                    [_, true] if matches!(threats, Threats::Free) => {
                        threats = Threats::Blocks(square);
                    }
                    [_, true] => threats = Threats::Loses,
                    _ => {}
                }
            }
        }
        threats
    }

    fn estimate(&self) -> i32 {
        let [mine, theirs] = self.position.totals();
        // The side to move gets to use its lines first.
        mine.value() + mine.value() / 8 - theirs.value()
    }

    fn list_moves(&mut self, first: Option<Square>) {
        let base = self.moves.len();
        for square in self.position.playable() {
            let priority = if Some(square) == first { i32::MAX } else { self.priority(square) };
            self.moves.push((priority, square));
        }
        let is_free = self.position.rules().placement() == Placement::Anywhere;
        if is_free && self.moves.len() > base + BEAM {
            self.moves[base..].select_nth_unstable_by_key(BEAM, |&entry| Reverse(entry));
            self.moves.truncate(base + BEAM);
        }
        self.moves[base..].sort_unstable_by_key(|&entry| Reverse(entry));
    }
}
