//! Solving positions, on the narrowest bitboard that fits the rules.

use domain::line::{LineBoard, LineRules};
use domain::{Cell, Seat};

use super::bits::{Bits, Wide};
use super::entry::Entry;
use super::node::Node;
use super::search::ProofSearch;
use super::shape::{Grid, Shape, bits_needed};
use super::stacker::Stacker;
use super::standard::ConnectFour;
use super::table::Slot;
use super::{NEVER, Turn, decided_in, turn_of};
use crate::Evaluation;
use crate::budget::{Budget, Interrupted};

/// A deadline this near the end of the game saves so little that the end is tested in its place.
const NEAR_END: Turn = 8;

/// Results that took fewer than 2 to the power of this many nodes are not worth saving.
const SAVED_EFFORT: u8 = 8;

/// Does `attacker` win by `deadline`, after the side to move plays `first`, if that is given?
#[derive(Clone, Copy)]
pub struct Query {
    pub first: Option<Cell>,
    pub attacker: Seat,
    pub deadline: Turn,
}

/// A [`ProofSearch`] on any shape.
pub trait AnySearch: Send {
    fn set_position(&mut self, board: &LineBoard);
    fn ask(&mut self, query: Query, budget: &mut Budget) -> Result<Turn, Interrupted>;
    fn nodes(&self) -> u64;
    fn share(&mut self) -> Box<dyn AnySearch>;
    fn save(&self) -> Vec<u64>;
    fn restore(&mut self, words: &[u64]);
}

struct SearchWithRoot<S: Shape> {
    search: ProofSearch<S>,
    root: Node<S::Bits>,
}

impl<S: Shape> AnySearch for SearchWithRoot<S> {
    fn set_position(&mut self, board: &LineBoard) {
        self.root = Node::new(&self.search.shape, board);
    }

    fn ask(&mut self, query: Query, budget: &mut Budget) -> Result<Turn, Interrupted> {
        let is_attack = |node: &Node<_>| Seat::after(node.ply.into()) == query.attacker;
        let mut node = self.root;
        if let Some(cell) = query.first {
            let cell = S::Bits::single(self.search.shape.index(cell));
            if (node.my_threats & cell).any() {
                return Ok(if is_attack(&node) { turn_of(node.ply + 1) } else { NEVER });
            }
            node = node.after(&self.search.shape, cell);
        }
        self.search.run(&node, is_attack(&node), query.deadline, budget)
    }

    fn nodes(&self) -> u64 {
        self.search.nodes
    }

    fn share(&mut self) -> Box<dyn AnySearch> {
        Box::new(Self { search: self.search.share(), root: self.root })
    }

    fn save(&self) -> Vec<u64> {
        let mut words = Vec::new();
        let costly = self.search.table.entries().filter(|entry| entry.effort() >= SAVED_EFFORT);
        costly.for_each(|entry| entry.write(&mut words));
        words
    }

    fn restore(&mut self, words: &[u64]) {
        let mut words = words.iter().copied();
        while let Some(entry) = S::Entry::read(&mut words) {
            self.search.table.put(entry);
        }
    }
}

pub fn search_for(rules: LineRules, table_bytes: usize) -> Box<dyn AnySearch> {
    fn with_root(shape: impl Shape, table_bytes: usize) -> Box<dyn AnySearch> {
        let root = Node::new(&shape, &LineBoard::new(shape.rules()));
        Box::new(SearchWithRoot { search: ProofSearch::new(shape, table_bytes), root })
    }
    match bits_needed(rules) {
        _ if rules == LineRules::CONNECT_FOUR => with_root(ConnectFour, table_bytes),
        _ if Stacker::fits(rules) => with_root(Stacker::new(rules), table_bytes),
        ..=64 => with_root(Grid::<u64>::new(rules), table_bytes),
        65..=128 => with_root(Grid::<Wide<2>>::new(rules), table_bytes),
        129..=256 => with_root(Grid::<Wide<4>>::new(rules), table_bytes),
        _ => with_root(Grid::<Wide<6>>::new(rules), table_bytes),
    }
}

/// Proves results of line games, and remembers what it has proven while the rules stay the same.
pub struct Prover {
    rules: LineRules,
    table_bytes: usize,
    pub(super) search: Box<dyn AnySearch>,

    /// Those of other threads, once they have ended.
    pub(crate) helpers_nodes: u64,
}

impl Prover {
    /// Its table starts small, and grows to `table_bytes` at most.
    pub fn new(rules: LineRules, table_bytes: usize) -> Self {
        Self { rules, table_bytes, search: search_for(rules, table_bytes), helpers_nodes: 0 }
    }

    /// The positions visited so far.
    pub fn nodes(&self) -> u64 {
        self.search.nodes() + self.helpers_nodes
    }

    /// A prover for another thread, with the same table. When several are asked the same question
    /// at once, they share out the work.
    pub fn share(&mut self) -> Self {
        Self { search: self.search.share(), helpers_nodes: 0, ..*self }
    }

    /// The costly part of what it has proven.
    pub fn save(&self) -> Vec<u64> {
        self.search.save()
    }

    /// Takes in what [`Self::save`] gave under the same rules.
    pub fn restore(&mut self, words: &[u64]) {
        self.search.restore(words);
    }

    /// The result under best play. It is unknown only if `stop` returned `true`.
    pub fn solve(&mut self, board: &LineBoard, mut stop: impl FnMut() -> bool) -> Evaluation {
        if let Some(ending) = Evaluation::of_ending(board) {
            return ending;
        }
        self.set_position(board);
        find_earliest_win(&mut *self.search, board, &mut Budget::new(&mut stop))
            .unwrap_or(Evaluation::estimate(0.0))
    }

    /// Whether `seat` can force a line within `plies` moves by both sides. `None` if `stop`
    /// returned `true` first.
    pub fn wins_within(
        &mut self,
        board: &LineBoard,
        seat: Seat,
        plies: u16,
        mut stop: impl FnMut() -> bool,
    ) -> Option<bool> {
        if let Some(outcome) = board.outcome() {
            return Some(outcome.winner == Some(seat));
        }
        self.set_position(board);
        let last_ply = (board.piece_count() + usize::from(plies)).min(board.cells().len());
        let deadline = pieces_of(seat, last_ply);
        let query = Query { first: None, attacker: seat, deadline };
        Some(self.search.ask(query, &mut Budget::new(&mut stop)).ok()? <= deadline)
    }

    pub(super) fn set_position(&mut self, board: &LineBoard) {
        if board.rules() != self.rules {
            *self = Self::new(board.rules(), self.table_bytes);
        }
        self.search.set_position(board);
    }
}

/// Near deadlines are cheap to test, so they come first, for each side in turn. Once a side
/// is known to win, its deadline is brought forward until it fails.
pub fn find_earliest_win(
    search: &mut dyn AnySearch,
    board: &LineBoard,
    budget: &mut Budget,
) -> Result<Evaluation, Interrupted> {
    search.set_position(board);
    let (ply, cells) = (board.piece_count(), board.cells().len());
    let mover = Seat::after(ply);
    let mut earliest = Seat::BOTH.map(|seat| pieces_of(seat, ply) + 1);
    let mut reach = 2;
    loop {
        for attacker in [mover, mover.other()] {
            let (placed, last) = (pieces_of(attacker, ply), pieces_of(attacker, cells));
            let deadline = if placed + reach + NEAR_END >= last { last } else { placed + reach };
            let earliest = &mut earliest[attacker as usize];
            if *earliest > deadline {
                continue;
            }
            let mut ask = |deadline| search.ask(Query { first: None, attacker, deadline }, budget);
            let mut latest = ask(deadline)?;
            if latest > deadline {
                *earliest = latest;
                continue;
            }
            while *earliest < latest {
                match ask(latest - 1)? {
                    sooner if sooner < latest => latest = sooner,
                    _ => break,
                }
            }
            let last_ply = 2 * latest - u16::from(attacker == Seat::First);
            return Ok(decided_in(last_ply - ply as u16));
        }
        if Seat::BOTH.iter().all(|&seat| earliest[seat as usize] > pieces_of(seat, cells)) {
            return Ok(Evaluation::DRAW);
        }
        reach += 2;
    }
}

/// How many of the first `ply` pieces are those of `seat`.
pub fn pieces_of(seat: Seat, ply: usize) -> Turn {
    ((ply + usize::from(seat == Seat::First)) / 2) as Turn
}
