//! The search behind every proof: can the attacker force a line by a deadline?
//!
//! The attacker makes the turn of its win as early as it can, and the defender as late. A search
//! returns a bound on that turn. At or before the deadline it means "this soon at the latest", and
//! after the deadline "no sooner than this". This is fail-soft alpha-beta with a null window.

use domain::line::Placement;

use super::bits::Bits;
use super::entry::{Bounds, Entry};
use super::node::Node;
use super::shape::Shape;
use super::table::{Slot, Table};
use super::{NEVER, Turn, turn_of};
use crate::budget::{Budget, Interrupted};

/// A move that waits to be searched.
#[derive(Clone, Copy)]
struct Candidate<B> {
    threats: B,
    index: u32,
    priority: i32,
}

impl<B: Bits> Candidate<B> {
    #[inline(always)]
    fn child_of(&self, node: &Node<B>) -> Node<B> {
        node.with(B::single(self.index), self.threats)
    }
}

pub struct ProofSearch<S: Shape> {
    pub shape: S,
    pub nodes: u64,
    table: Table<S::Entry>,
    /// For each bit, how well a piece there has served the defender and the attacker. It starts
    /// from the number of lines through the cell.
    history: Vec<[i32; 2]>,
    /// The candidates of every node on the current path, each node's best last.
    candidates: Vec<Candidate<S::Bits>>,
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
        Self { shape, nodes: 0, table: Table::new(table_bytes), history, candidates: Vec::new() }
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
            return match self.without_search::<ATTACK>(&child) {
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
        let mut bounds = self.lookup(key);
        if let Some(turn) = bounds.answer(deadline) {
            return Ok(turn);
        }
        let nodes_before = self.nodes;
        let base = self.candidates.len();
        let suffices = |turn| (turn <= deadline) == ATTACK;
        let better = |a: Turn, b: Turn| if ATTACK { a.min(b) } else { a.max(b) };

        // A move that causes a cutoff without a search makes searching the others unnecessary.
        while let Some(index) = moves.pop().filter(|_| !suffices(best)) {
            budget.spend(Self::COST)?;
            let child = node.after(&self.shape, S::Bits::single(index));
            match self.without_search::<ATTACK>(&child) {
                Some(turn) => best = better(best, turn),
                None => self.enqueue::<ATTACK>(base, index, &child),
            }
        }
        // So does one that the table knows about. In a loop of their own, the cache misses overlap.
        if !suffices(best) && deadline > soonest + 1 {
            let children = self.candidates[base..].iter().map(|it| it.child_of(node));
            for child in children.clone() {
                self.table.prefetch(self.key(&child, !ATTACK));
            }
            let known = children
                .filter_map(|child| self.lookup(self.key(&child, !ATTACK)).answer(deadline));
            best = known.fold(best, better);
        }
        let end = self.candidates.len();
        for place in (base..end).rev() {
            if suffices(best) {
                break;
            }
            let child = self.candidates[place].child_of(node);
            best = better(best, self.descend::<ATTACK>(&child, deadline, budget)?);
            if suffices(best) {
                self.reward(usize::from(ATTACK), place, end);
            }
        }
        self.candidates.truncate(base);

        *(if best <= deadline { &mut bounds.latest } else { &mut bounds.earliest }) = best;
        let effort = (self.nodes - nodes_before + 1).ilog2() as u8;
        self.table.put(S::Entry::new(key, bounds, effort));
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
    fn without_search<const ATTACK: bool>(&self, child: &Node<S::Bits>) -> Option<Turn> {
        let has_no_answer = !child.safe_moves(&self.shape).any();
        match ATTACK {
            true => has_no_answer.then(|| turn_of(child.ply + 2)),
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
            let turn = match self.without_search::<false>(&child) {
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

    #[inline(always)]
    fn enqueue<const ATTACK: bool>(&mut self, base: usize, index: u32, child: &Node<S::Bits>) {
        let history = self.history[index as usize][usize::from(ATTACK)];
        let priority = self.shape.priority(child, ATTACK) as i32 * 256 + history;
        let candidate = Candidate { threats: child.their_threats, index, priority };
        self.candidates.push(candidate);
        let queue = &mut self.candidates[base..];
        let mut place = queue.len() - 1;
        while place > 0 && queue[place - 1].priority > priority {
            queue[place] = queue[place - 1];
            place -= 1;
        }
        queue[place] = candidate;
    }

    /// History heuristic: raises the move that caused a cutoff, and lowers those tried before it.
    #[inline(always)]
    fn reward(&mut self, side: usize, place: usize, end: usize) {
        for failed in place + 1..end {
            for (candidate, change) in [(place, 4), (failed, -4)] {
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
    fn key(&self, node: &Node<S::Bits>, is_attack: bool) -> <S::Entry as Slot>::Key {
        let sides = self.shape.canonical(Self::sides(node, is_attack).into(), node.ply);
        S::Entry::key_of(sides, is_attack)
    }

    #[inline(always)]
    fn lookup(&self, key: <S::Entry as Slot>::Key) -> Bounds {
        self.table.get(key).map_or(Bounds::UNKNOWN, Entry::bounds)
    }
}
