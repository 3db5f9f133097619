//! The search behind every proof: can the attacker force a line by a deadline?
//!
//! The attacker makes the turn of its win as early as it can, and the defender as late. A search
//! returns a bound on that turn. At or before the deadline it means "this soon at the latest", and
//! after the deadline "no sooner than this". This is fail-soft alpha-beta with a null window.

use std::ops::Range;

use domain::line::Placement;

use super::bits::Bits;
use super::claims::{Claim, Claims};
use super::entry::{Bounds, Entry};
use super::node::Node;
use super::shape::Shape;
use super::table::{Slot, Table};
use super::{NEVER, Turn, turn_of};
use crate::budget::{Budget, Interrupted};

/// Threads share out the moves of a node only when the attacker has this many turns left. Smaller
/// trees are quicker to search twice.
const SHARED_TURNS: Turn = 5;
/// Positions this many plies or fewer from the deadline go in the small table.
const LEAF_PLIES: u16 = 14;
const LEAF_BYTES: usize = 512 << 10;

type Key<S> = <<S as Shape>::Entry as Slot>::Key;

/// A move that waits to be searched.
#[derive(Clone, Copy)]
struct Candidate<B, K> {
    key: K,
    threats: B,
    index: u32,
    priority: i32,
}

impl<B: Bits, K> Candidate<B, K> {
    #[inline(always)]
    fn child_of(&self, node: &Node<B>) -> Node<B> {
        node.with(B::single(self.index), self.threats)
    }
}

pub struct ProofSearch<S: Shape> {
    pub shape: S,
    pub nodes: u64,
    pub table: Table<S::Entry>,
    /// For positions near the deadline, which are many and cheap. It stays in the processor's cache.
    leaves: Table<S::Entry>,
    /// For each bit, how well a piece there has served the defender and the attacker. It starts
    /// from the number of lines through the cell.
    history: Vec<[i32; 2]>,
    /// The candidates of every node on the current path, each node's best last.
    candidates: Vec<Candidate<S::Bits, Key<S>>>,
    /// Present once other threads share the table.
    claims: Option<Claims>,
}

impl<S: Shape> ProofSearch<S> {
    /// The steps that it takes to evaluate one move.
    const COST: u64 = (S::Bits::CAPACITY as u64 / 64) * 2 - 1;

    pub fn new(shape: S, table_bytes: usize) -> Self {
        let mut history = vec![[0; 2]; S::Bits::CAPACITY as usize];
        for step in shape.directions() {
            let mut starts = shape.line_starts(shape.board(), step);
            while let Some(start) = starts.pop() {
                for nth in 0..shape.rules().in_a_row() as u32 {
                    let cell = &mut history[(start + nth * step) as usize];
                    *cell = cell.map(|score| score + 256);
                }
            }
        }
        let [table, leaves] = [table_bytes, table_bytes.min(LEAF_BYTES)].map(Table::new);
        Self { shape, nodes: 0, table, leaves, history, candidates: Vec::new(), claims: None }
    }

    /// A search for another thread, with the same table.
    pub fn share(&mut self) -> Self {
        let claims = Some(self.claims.get_or_insert_default().clone());
        Self { table: self.table.share(), claims, ..Self::new(self.shape, LEAF_BYTES) }
    }

    /// A bound on the turn on which the attacker wins, from a position without a line.
    pub fn run(
        &mut self,
        node: &Node<S::Bits>,
        is_attack: bool,
        deadline: Turn,
        budget: &mut Budget,
    ) -> Result<Turn, Interrupted> {
        self.candidates.clear();
        if node.ply == self.shape.cell_count() {
            return Ok(NEVER);
        }
        if node.winning_moves(&self.shape).any() {
            return Ok(if is_attack { turn_of(node.ply + 1) } else { NEVER });
        }
        let moves = node.safe_moves(&self.shape);
        match (is_attack, moves.any()) {
            (true, false) => Ok(NEVER),
            (false, false) => Ok(turn_of(node.ply + 2)),
            (true, true) => self.search::<true>(node, deadline, budget),
            (false, true) => self.search::<false>(node, deadline, budget),
        }
    }

    /// The side to move has a safe move, and cannot win at once.
    fn search<const ATTACK: bool>(
        &mut self,
        node: &Node<S::Bits>,
        deadline: Turn,
        budget: &mut Budget,
    ) -> Result<Turn, Interrupted> {
        self.nodes += 1;
        let soonest_ply = node.ply + if ATTACK { 3 } else { 4 };
        if soonest_ply > self.shape.cell_count() {
            return Ok(NEVER);
        }
        let soonest = turn_of(soonest_ply);
        if soonest > deadline {
            return Ok(soonest);
        }

        let mut moves = node.safe_moves(&self.shape);
        if !moves.several() {
            budget.spend(Self::COST)?;
            let child = node.after(&self.shape, moves);
            return match self.without_search::<ATTACK>(&child, deadline) {
                Some(turn) => Ok(turn),
                None => self.descend::<ATTACK>(&child, deadline, budget),
            };
        }
        let is_free = self.shape.placement() == Placement::Anywhere;
        let mut best = if ATTACK { NEVER } else { 0 };
        if is_free {
            budget.spend(8 * Self::COST)?;
            let relevant = self.relevant::<ATTACK>(node, deadline);
            if ATTACK && (moves & !relevant).any() || !relevant.any() {
                best = deadline + 1;
            }
            moves = moves & relevant;
        }
        if soonest == deadline && moves.any() {
            return match ATTACK {
                true => self.last_attack(node, moves, deadline, budget),
                false => self.last_defence(node, moves, deadline, budget),
            };
        }

        let key = self.key(node, ATTACK);
        let plies_left = 2 * deadline - node.ply;
        let mut bounds = self.lookup(key, plies_left);
        if let Some(turn) = bounds.answer(deadline) {
            return Ok(turn);
        }
        let nodes_before = self.nodes;
        let base = self.candidates.len();
        let suffices = |turn| (turn <= deadline) == ATTACK;
        let better = |a: Turn, b: Turn| if ATTACK { a.min(b) } else { a.max(b) };

        // A move that causes a cutoff without a search makes searching the others unnecessary.
        let is_child_stored = deadline > soonest + Turn::from(ATTACK);
        while let Some(index) = moves.pop().filter(|_| !suffices(best)) {
            budget.spend(Self::COST)?;
            let child = node.after(&self.shape, S::Bits::single(index));
            if let Some(turn) = self.without_search::<ATTACK>(&child, deadline) {
                best = better(best, turn);
                continue;
            }
            let key = self.key(&child, !ATTACK);
            self.table_for(plies_left - 1).prefetch(key);
            self.candidates.push(Candidate {
                key,
                threats: child.their_threats,
                index,
                priority: 0,
            });
        }
        // So does one that the table knows about. The rest are sorted.
        let mut end = base;
        for place in base..self.candidates.len() {
            if suffices(best) {
                break;
            }
            let candidate = self.candidates[place];
            match is_child_stored
                .then(|| self.lookup(candidate.key, plies_left - 1).answer(deadline))
                .flatten()
            {
                Some(turn) => best = better(best, turn),
                None => {
                    end += 1;
                    self.enqueue::<ATTACK>(base..end, candidate, node);
                }
            }
        }
        self.candidates.truncate(end);
        let is_shared = self.claims.is_some() && deadline >= soonest + SHARED_TURNS;
        for place in (base..end).rev() {
            if suffices(best) {
                break;
            }
            let claim = is_shared.then(|| self.claim(base..place + 1, place + 1 == end)).flatten();
            let child = self.candidates[place].child_of(node);
            best = better(best, self.descend::<ATTACK>(&child, deadline, budget)?);
            drop(claim);
            if suffices(best) {
                self.reward(usize::from(ATTACK), place, end);
            } else if is_shared && let Some(turn) = self.lookup(key, plies_left).answer(deadline) {
                self.candidates.truncate(base);
                return Ok(turn);
            }
        }
        self.candidates.truncate(base);

        *(if best <= deadline { &mut bounds.latest } else { &mut bounds.earliest }) = best;
        let effort = (self.nodes - nodes_before + 1).ilog2() as u8;
        self.table_for(plies_left).put(S::Entry::new(key, bounds, effort));
        Ok(best)
    }

    #[inline(always)]
    fn descend<const ATTACK: bool>(
        &mut self,
        child: &Node<S::Bits>,
        deadline: Turn,
        budget: &mut Budget,
    ) -> Result<Turn, Interrupted> {
        match ATTACK {
            true => self.search::<false>(child, deadline, budget),
            false => self.search::<true>(child, deadline, budget),
        }
    }

    /// The result of the move that led to `child`, if it needs no search.
    #[inline(always)]
    fn without_search<const ATTACK: bool>(
        &self,
        child: &Node<S::Bits>,
        deadline: Turn,
    ) -> Option<Turn> {
        let has_no_answer = !child.safe_moves(&self.shape).any();
        match ATTACK {
            true if has_no_answer => Some(turn_of(child.ply + 2)),
            true => self.shape.attacker_wins_by(child, deadline),
            false => (has_no_answer || self.shape.attacker_cannot_win(child)).then_some(NEVER),
        }
    }

    /// With two moves left, only a move that has no answer wins in time.
    #[inline(always)]
    fn last_attack(
        &self,
        node: &Node<S::Bits>,
        mut moves: S::Bits,
        deadline: Turn,
        budget: &mut Budget,
    ) -> Result<Turn, Interrupted> {
        while let Some(index) = moves.pop() {
            budget.spend(Self::COST)?;
            if !node.after(&self.shape, S::Bits::single(index)).safe_moves(&self.shape).any() {
                return Ok(deadline);
            }
        }
        Ok(deadline + 1)
    }

    /// So near the deadline, sorting moves and asking the table cost more than they save.
    fn last_defence(
        &mut self,
        node: &Node<S::Bits>,
        mut moves: S::Bits,
        deadline: Turn,
        budget: &mut Budget,
    ) -> Result<Turn, Interrupted> {
        while let Some(index) = moves.pop() {
            budget.spend(Self::COST)?;
            let child = node.after(&self.shape, S::Bits::single(index));
            let turn = match self.without_search::<false>(&child, deadline) {
                Some(turn) => turn,
                None => self.search::<true>(&child, deadline, budget)?,
            };
            if turn > deadline {
                return Ok(turn);
            }
        }
        Ok(deadline)
    }

    /// Where pieces go anywhere, an extra piece never hurts. A move outside every line that can
    /// be completed by the deadline is then no better than a pass, and need not be tried.
    fn relevant<const ATTACK: bool>(&self, node: &Node<S::Bits>, deadline: Turn) -> S::Bits {
        let (attacker, defender) = Self::sides(node, ATTACK);
        let moves_left = deadline - attacker.count() as Turn;
        let attacks = self.shape.within_reach(attacker, defender, moves_left);
        if !attacks.any() {
            return attacks;
        }
        attacks | self.shape.within_reach(defender, attacker, moves_left - Turn::from(ATTACK))
    }

    /// Sorts a candidate into `queue`, whose last place is free.
    #[inline(always)]
    fn enqueue<const ATTACK: bool>(
        &mut self,
        queue: Range<usize>,
        candidate: Candidate<S::Bits, Key<S>>,
        node: &Node<S::Bits>,
    ) {
        let history = self.history[candidate.index as usize][usize::from(ATTACK)];
        let priority = self.shape.priority(&candidate.child_of(node), ATTACK) * 256 + history;
        let queue = &mut self.candidates[queue];
        let mut place = queue.len() - 1;
        while place > 0 && queue[place - 1].priority > priority {
            queue[place] = queue[place - 1];
            place -= 1;
        }
        queue[place] = Candidate { priority, ..candidate };
    }

    /// Moves the best candidate that no other thread is searching to the end of `queue`, and
    /// claims it. All threads search a node's first move, as it often makes the others needless.
    fn claim(&mut self, queue: Range<usize>, is_first: bool) -> Option<Claim> {
        let (claims, queue) = (self.claims.as_ref()?, &mut self.candidates[queue]);
        let hash = |candidate: &Candidate<_, _>| S::Entry::hash(candidate.key);
        let place = queue.iter().rposition(|it| is_first || !claims.is_taken(hash(it)))?;
        queue[place..].rotate_left(1);
        Some(claims.take(hash(queue.last()?)))
    }

    /// History heuristic: raises the move that caused a cutoff, and lowers those tried before it.
    #[inline(always)]
    fn reward(&mut self, side: usize, place: usize, end: usize) {
        for failed in place + 1..end {
            for (candidate, change) in [(place, S::HISTORY_STEP), (failed, -S::HISTORY_STEP)] {
                let score = &mut self.history[self.candidates[candidate].index as usize][side];
                *score = (*score + change).clamp(-(1 << 20), 1 << 20);
            }
        }
    }

    /// The attacker's pieces and the defender's.
    #[inline(always)]
    fn sides(node: &Node<S::Bits>, is_attack: bool) -> (S::Bits, S::Bits) {
        if is_attack { (node.mine, node.theirs) } else { (node.theirs, node.mine) }
    }

    #[inline(always)]
    fn key(&self, node: &Node<S::Bits>, is_attack: bool) -> Key<S> {
        let sides = self.shape.canonical(Self::sides(node, is_attack).into(), node.ply);
        S::Entry::key_of(sides, is_attack)
    }

    #[inline(always)]
    fn table_for(&mut self, plies_left: u16) -> &mut Table<S::Entry> {
        if plies_left <= LEAF_PLIES { &mut self.leaves } else { &mut self.table }
    }

    #[inline(always)]
    fn lookup(&mut self, key: Key<S>, plies_left: u16) -> Bounds {
        self.table_for(plies_left).get(key).map_or(Bounds::UNKNOWN, Entry::bounds)
    }
}
