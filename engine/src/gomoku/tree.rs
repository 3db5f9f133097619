//! Principal variation search, in which a move uses up more depth the less likely it is to be best.

use super::board::{Board, SQUARES, Square, UNPLAYABLE};
use super::patterns::Threat;
use super::threats::{COST, win_by_fours};
use super::weights::PRIORITY_UNIT;
use crate::budget::{Budget, Interrupted};

/// The score of a win at the root. Each ply of delay costs one.
pub const WIN: i32 = 30_000;
/// Scores beyond this are wins.
pub const DECISIVE: i32 = WIN - 1_000;

/// Depth is in the units of priority. A move uses this much, and the logarithm of its odds.
const LEAST_COST: i32 = 40;
/// The most that the table's move uses, or one that has beaten the best so far.
pub const FULL_COST: i32 = 90;
/// At the horizon, moves that use more than this are skipped. Further from it, fewer are.
const LAST_COST: i32 = 170;
/// Nearer the horizon than this, a position far below the window is only searched for fours.
const RAZOR_DEPTH: i32 = 384;
/// Nearer the horizon than this, trying a pass saves nothing.
const PASS_DEPTH: i32 = 256;
/// Moves this far below the likeliest are never tried.
const WINDOW: i32 = 8 * PRIORITY_UNIT;
/// The most that cutoffs elsewhere add to a move's priority, or take from it.
const HISTORY_LIMIT: i32 = 96;

#[derive(Clone, Copy, Default)]
struct Slot {
    check: u32,
    depth: i16,
    at_least: i16,
    at_most: i16,
    best: u16,
}

#[derive(Clone, Copy)]
pub struct Candidate {
    pub square: Square,
    /// The depth that it uses.
    pub cost: i32,
}

pub struct Tree {
    pub board: Board,
    table: Vec<Slot>,
    history: [[i16; SQUARES]; 2],
    /// The candidates of every node on the current path.
    candidates: Vec<Candidate>,
}

impl Tree {
    pub fn new(board: Board, table_bytes: usize) -> Self {
        let table = vec![Slot::default(); table_bytes / size_of::<Slot>()];
        Self { board, table, history: [[0; SQUARES]; 2], candidates: Vec::new() }
    }

    /// Disturbs the order of moves a little, so that games differ.
    pub fn vary(&mut self, rng: &mut fastrand::Rng) {
        self.history.as_flattened_mut().fill_with(|| rng.i16(-32..=32));
    }

    /// The moves worth trying, likeliest first. The game is not over.
    pub fn root_moves(&mut self) -> Vec<Candidate> {
        let mover = self.board.mover();
        let five = [mover, 1 - mover].into_iter().find_map(|it| self.board.find(it, Threat::Five));
        if let Some(square) = five.or_else(|| self.board.find(mover, Threat::OpenFour)) {
            return vec![Candidate { square, cost: 0 }];
        }
        self.candidates.clear();
        self.list_moves(2 * WINDOW);
        self.candidates.sort_by_key(|it| it.cost);
        std::mem::take(&mut self.candidates)
    }

    /// The score of a move for its player, `ply` plies from the root. All but a node's first move
    /// are expected to fail, so a null window tests them.
    pub fn score_move(
        &mut self,
        Candidate { square, cost }: Candidate,
        (depth, ply): (i32, i32),
        (alpha, beta): (i32, i32),
        is_first: bool,
        budget: &mut Budget,
    ) -> Result<i32, Interrupted> {
        if self.board.threat(square, self.board.mover()) == Threat::Five {
            return Ok(WIN - ply - 1);
        }
        let full = cost.min(FULL_COST);
        self.board.play(square);
        let mut search = |cost: i32, beta: i32| {
            self.score((depth - cost, ply + 1), (-beta, -alpha), budget).map(|score| -score)
        };
        let mut score = || {
            if is_first {
                return search(if ply == 0 { full } else { cost }, beta);
            }
            let mut score = search(cost, alpha + 1)?;
            if score > alpha && full < cost && depth > full && score < DECISIVE {
                score = search(full, alpha + 1)?;
            }
            if score > alpha && score < beta { search(full, beta) } else { Ok(score) }
        };
        let score = score();
        self.board.undo();
        score
    }

    /// The side to move cannot make five.
    fn score(
        &mut self,
        (depth, ply): (i32, i32),
        (mut alpha, beta): (i32, i32),
        budget: &mut Budget,
    ) -> Result<i32, Interrupted> {
        budget.spend(COST)?;
        let (mover, opponent) = (self.board.mover(), 1 - self.board.mover());
        if let Some(score) = self.without_search(ply) {
            return Ok(score);
        }
        if let Some(square) = self.board.find(opponent, Threat::Five) {
            let block = Candidate { square, cost: 0 };
            return self.score_move(block, (depth, ply), (alpha, beta), true, budget);
        }
        if alpha >= WIN - ply - 5 {
            return Ok(alpha);
        }

        let (is_principal, estimate) = (beta - alpha > 1, self.board.estimate());
        let must_defend = self.board.can_make(opponent, Threat::OpenFour);
        let is_hopeless = !is_principal
            && depth < RAZOR_DEPTH
            && estimate + 150 + 2 * depth < alpha
            && alpha < DECISIVE;
        if depth <= 0 || is_hopeless {
            let win = if estimate < beta { win_by_fours(&mut self.board, budget)? } else { None };
            return Ok(win.map_or(estimate, |plies| WIN - ply - plies));
        }
        let may_prune = !is_principal && !must_defend && beta > -DECISIVE;
        if may_prune && estimate - 40 - depth >= beta {
            return Ok(estimate);
        }

        let (place, check) = self.place();
        let known = Some(self.table[place]).filter(|slot| slot.check == check);
        if let Some(slot) = known.filter(|_| !is_principal) {
            let [at_least, at_most] =
                [slot.at_least, slot.at_most].map(|it| shifted(it.into(), -ply));
            let is_deep = i32::from(slot.depth) >= depth;
            if at_least >= beta && (is_deep || at_least > DECISIVE) {
                return Ok(at_least);
            }
            if at_most <= alpha && (is_deep || at_most < -DECISIVE) {
                return Ok(at_most);
            }
        }
        if known.is_none()
            && let Some(plies) = win_by_fours(&mut self.board, budget)?
        {
            return Ok(WIN - ply - plies);
        }
        // A stone never hurts, so a position that holds even after a pass needs no more search.
        if may_prune && depth >= PASS_DEPTH && estimate >= beta && self.board.recent(0) != 0 {
            self.board.pass();
            let score = self.score((depth * 2 / 3 - 192, ply + 1), (-beta, 1 - beta), budget);
            self.board.undo();
            if -score? >= beta {
                return Ok(beta);
            }
        }

        let (base, floor) = (self.candidates.len(), alpha);
        self.list_moves(WINDOW);
        let remembered = known.map_or(0, |slot| usize::from(slot.best));
        let (mut best_score, mut best) = (-WIN, remembered);
        for place in base..self.candidates.len() {
            let rest = &mut self.candidates[place..];
            let order = |it: &Candidate| if it.square == remembered { 0 } else { it.cost };
            let next = (0..rest.len()).min_by_key(|&it| order(&rest[it])).unwrap_or(0);
            rest.swap(0, next);
            let mut candidate = rest[0];
            if place == base {
                candidate.cost = candidate.cost.min(FULL_COST);
            } else if best_score > -DECISIVE && candidate.cost > depth / 2 + LAST_COST {
                break;
            }
            let score =
                self.score_move(candidate, (depth, ply), (alpha, beta), place == base, budget)?;
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best) = (score, candidate.square);
            }
            if alpha >= beta {
                self.reward(mover, base..place + 1, depth);
                break;
            }
        }
        self.candidates.truncate(base);
        self.table[place] = Slot {
            check,
            depth: depth as i16,
            at_least: if best_score > floor { shifted(best_score, ply) } else { -WIN - 500 } as i16,
            at_most: if best_score < beta { shifted(best_score, ply) } else { WIN + 500 } as i16,
            best: best as u16,
        };
        Ok(best_score)
    }

    /// The result, if the threats on the board settle it.
    fn without_search(&self, ply: i32) -> Option<i32> {
        let (board, mover) = (&self.board, self.board.mover());
        let has_fork =
            || [Threat::FourThree, Threat::DoubleThree].iter().any(|&it| board.can_make(mover, it));
        match board.counts(1 - mover)[Threat::Five as usize] {
            _ if board.is_full() => Some(0),
            2.. => Some(ply + 2 - WIN),
            1 => None,
            _ if board.can_make(mover, Threat::OpenFour) => Some(WIN - ply - 3),
            _ => (has_fork() && !board.has_a_four_to_make(1 - mover)).then_some(WIN - ply - 5),
        }
    }

    fn place(&self) -> (usize, u32) {
        let key = self.board.key();
        ((((key >> 32) * self.table.len() as u64) >> 32) as usize, key as u32 | 1)
    }

    /// Adds the moves within `window` of the likeliest, each with its cost.
    fn list_moves(&mut self, window: i32) {
        let Self { board, history, candidates, .. } = self;
        let (base, span) = (candidates.len(), board.span.clone());
        let mut priorities = [0; SQUARES];
        let [last, previous] = [0, 1].map(|age| board.weights.around(age, board.recent(age)));
        let terms = [&board.priorities()[..], &history[board.mover()], last, previous]
            .map(|it| &it[span.clone()]);
        for (nth, priority) in priorities[span.clone()].iter_mut().enumerate() {
            *priority = terms[0][nth] + terms[1][nth] + terms[2][nth] + terms[3][nth];
        }
        let mut add =
            |square| candidates.push(Candidate { square, cost: priorities[square].into() });
        if let Some(target) = board.find(1 - board.mover(), Threat::OpenFour) {
            board.defences(target, add);
        } else {
            let most = priorities[span.clone()].iter().fold(i16::MIN, |most, &it| most.max(it));
            let least = (most - window as i16).max(UNPLAYABLE / 2);
            span.filter(|&square| priorities[square] > least).for_each(&mut add);
        }

        // So far `cost` is the priority. Softmax turns the priorities into odds.
        let (moves, unit) = (&mut candidates[base..], PRIORITY_UNIT as f32);
        let most = moves.iter().map(|it| it.cost).max().unwrap_or(0);
        let rivals = moves.iter().map(|it| most - it.cost).filter(|&gap| gap < 4 * PRIORITY_UNIT);
        let total: f32 = rivals.map(|gap| (-gap as f32 / unit).exp()).sum();
        let of_likeliest = (total.ln() * unit) as i32;
        moves.iter_mut().for_each(|it| it.cost = LEAST_COST + of_likeliest + most - it.cost);
    }

    /// History heuristic: raises the last of these moves, which caused a cutoff, and lowers the rest.
    fn reward(&mut self, side: usize, tried: std::ops::Range<usize>, depth: i32) {
        let size = (depth / 32).clamp(1, 24);
        for place in tried.clone() {
            let history = &mut self.history[side][self.candidates[place].square];
            let goal = if place + 1 == tried.end { HISTORY_LIMIT } else { -HISTORY_LIMIT };
            *history += ((goal - i32::from(*history)) * size / 64) as i16;
        }
    }
}

/// The table counts a win's plies from its own position, and the search from the root.
fn shifted(score: i32, ply: i32) -> i32 {
    if score.abs() > DECISIVE { score + ply * score.signum() } else { score }
}
