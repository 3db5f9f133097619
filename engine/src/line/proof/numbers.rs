//! Depth-first proof-number search, for Side-Stacker boards too large to search in full.
//!
//! It asks only whether the side to move wins, however late, and works on whichever line looks
//! closest to a proof. Heuristics only order the search. Proofs come from finished games.

use domain::line::LineBoard;

use super::bits::{Bits, mix};
use super::node::Node;
use super::shape::Shape;
use super::stacker::Stacker;
use super::table::{Slot, Table};
use crate::budget::{Budget, Interrupted};

const INFINITE: u32 = u32::MAX;
const MOST_MOVES: usize = 16;

/// Estimates of the work needed to prove, and to disprove, that the side to move reaches its goal.
/// The attacker's goal is a win, and the defender's is a draw or a win.
#[derive(Clone, Copy, Default)]
struct Numbers {
    proof: u32,
    disproof: u32,
}

impl Numbers {
    const fn settled(succeeds: bool) -> Self {
        let (proof, disproof) = if succeeds { (0, INFINITE) } else { (INFINITE, 0) };
        Self { proof, disproof }
    }
}

#[derive(Clone, Copy)]
struct Record {
    /// Only the first position of a search can be empty, and that is never looked up.
    sides: [u64; 2],
    numbers: Numbers,
    effort: u8,
}

impl Slot for Record {
    type Key = [u64; 2];
    const VACANT: Self = Self { sides: [0; 2], numbers: Numbers::settled(false), effort: 0 };

    fn hash([mine, theirs]: [u64; 2]) -> u64 {
        mix(mix(mine).rotate_left(32) ^ theirs)
    }

    fn key(self) -> [u64; 2] {
        self.sides
    }

    fn effort(self) -> u8 {
        self.effort
    }
}

/// How an attempt to prove a win ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Attempt {
    Win,
    /// A draw or a loss.
    NoWin,
    Stopped,
}

pub struct ProofNumberSearch {
    shape: Stacker,
    root: Node<u64>,
    table: Table<Record>,
    nodes: u64,
}

impl ProofNumberSearch {
    /// `None` unless the game is unfinished Side-Stacker, four in a row, with at most 8 rows and 7
    /// columns.
    pub fn new(board: &LineBoard, table_bytes: usize) -> Option<Self> {
        board.turn().filter(|_| Stacker::fits(board.rules()))?;
        let shape = Stacker::new(board.rules());
        Some(Self {
            shape,
            root: Node::new(&shape, board),
            table: Table::new(table_bytes),
            nodes: 0,
        })
    }

    /// The positions expanded so far.
    pub const fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Tries to prove that the side to move wins. Another call carries on from where it stopped.
    pub fn run(&mut self, mut stop: impl FnMut() -> bool) -> Attempt {
        let root = self.root;
        if root.winning_moves(&self.shape).any() {
            return Attempt::Win;
        }
        let limits = Numbers { proof: INFINITE, disproof: INFINITE };
        match self.expand(&root, limits, &mut Budget::new(&mut stop)) {
            Ok(Numbers { proof: 0, .. }) => Attempt::Win,
            Ok(_) => Attempt::NoWin,
            Err(Interrupted) => Attempt::Stopped,
        }
    }

    /// Searches below a node until one of its numbers reaches its limit.
    fn expand(
        &mut self,
        node: &Node<u64>,
        limits: Numbers,
        budget: &mut Budget,
    ) -> Result<Numbers, Interrupted> {
        budget.spend(MOST_MOVES as u64)?;
        let nodes_before = self.nodes;
        self.nodes += 1;
        let mut children = [(*node, Numbers::default()); MOST_MOVES];
        let mut keys = [[0; 2]; MOST_MOVES];
        let (mut moves, mut count) = (node.safe_moves(&self.shape), 0);
        while let Some(index) = moves.pop() {
            children[count].0 = node.after(&self.shape, 1 << index);
            keys[count] = self.key(&children[count].0);
            let is_repeat = node.ply < 8 && keys[..count].contains(&keys[count]);
            count += usize::from(!is_repeat);
        }
        let children = &mut children[..count];
        // The lookups come together so that their cache misses overlap.
        for ((_, numbers), key) in children.iter_mut().zip(keys) {
            *numbers = self.table.get(key).map_or(Numbers::default(), |record| record.numbers);
        }
        for (child, numbers) in children.iter_mut().filter(|(_, it)| it.proof | it.disproof == 0) {
            *numbers = self.first_guess(child);
        }

        loop {
            let (numbers, best, runner_up) = combine(children);
            if numbers.proof >= limits.proof || numbers.disproof >= limits.disproof {
                let sides = self.key(node);
                let earlier = self.table.get(sides).map_or(0, Slot::effort);
                let effort = earlier.max((self.nodes - nodes_before).ilog2() as u8);
                self.table.put(Record { sides, numbers, effort });
                return Ok(numbers);
            }
            let (child, known) = &mut children[best];
            // The margin over the runner-up keeps the search from switching between the two too often.
            let margin = runner_up / 3 + 1;
            let limits = Numbers {
                proof: (limits.disproof - numbers.disproof).saturating_add(known.proof),
                disproof: limits.proof.min(runner_up.saturating_add(margin)),
            };
            *known = self.expand(child, limits, budget)?;
        }
    }

    fn key(&self, node: &Node<u64>) -> [u64; 2] {
        self.shape.canonical([node.mine, node.theirs], node.ply)
    }

    /// The numbers of a position not yet expanded, whose side to move cannot win at once.
    fn first_guess(&self, node: &Node<u64>) -> Numbers {
        let is_attack = node.ply % 2 == self.root.ply % 2;
        let defender = if is_attack { node.theirs } else { node.mine };
        let is_full = node.ply == self.shape.cell_count();
        if is_full || !self.shape.has_line(self.shape.board() & !defender) {
            return Numbers::settled(!is_attack);
        }
        let moves = node.safe_moves(&self.shape).count();
        if moves == 0 {
            return Numbers::settled(false);
        }
        let standing = |own, opposing, threats: u64| {
            (3 * self.shape.pairs(own, opposing) + 8 * threats.count()) as i32
        };
        let lead = standing(node.mine, node.theirs, node.my_threats)
            - standing(
                node.theirs,
                node.mine,
                node.their_threats & !self.shape.playable(node.filled()),
            );
        // The work doubles, more or less, with each 8 points of deficit.
        let work = |deficit: i32| {
            let points = (deficit + 40).clamp(0, 80) as u32;
            ((8 + points % 8) << (points / 8)) / 8
        };
        Numbers { proof: 4 * work(-lead), disproof: moves * work(lead) }
    }
}

/// A node's numbers, its most promising child, and the disproof number of the next best.
fn combine(children: &[(Node<u64>, Numbers)]) -> (Numbers, usize, u32) {
    let (mut best, mut least, mut runner_up, mut sum, mut most) = (0, INFINITE, INFINITE, 0, 0);
    for (place, (_, child)) in children.iter().enumerate() {
        sum += u64::from(child.proof);
        most = most.max(u64::from(child.proof));
        runner_up = runner_up.min(child.disproof.max(least));
        if child.disproof < least {
            (best, least) = (place, child.disproof);
        }
    }
    // Siblings share most of their descendants, so a plain sum would count those many times over.
    let sum = most + (sum - most) / 8;
    // Only a settled child makes a number infinite. A large sum must not.
    let disproof = if least == 0 { INFINITE } else { sum.min(u64::from(INFINITE - 1)) as u32 };
    (Numbers { proof: least, disproof }, best, runner_up)
}
