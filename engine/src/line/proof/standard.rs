//! The standard Connect Four board, with what is known about it.

use domain::line::LineRules;

use super::bits::{Bits, mix};
use super::entry::{Bounds, Entry};

use super::follow_up::FollowUp;
use super::node::Node;
use super::shape::Shape;
use super::table::Slot;
use super::{NEVER, Turn};

pub const BOTTOM: u64 = 0x0408_1020_4081;
pub const BOARD: u64 = BOTTOM * 0b11_1111;
/// The first, third and fifth rows from the bottom.
pub const ODD_ROWS: u64 = BOTTOM * 0b01_0101;
pub const EVEN_ROWS: u64 = BOTTOM * 0b10_1010;

/// Later in a game, a search seldom meets the mirror image of a position.
const MIRRORED_PLIES: u16 = 12;
/// Later in a game, counting pairs costs more than the better order of moves saves.
const PAIRED_PLIES: u16 = 24;

#[derive(Clone, Copy)]
pub struct ConnectFour;

impl Shape for ConnectFour {
    type Bits = u64;
    type Entry = PackedEntry;

    /// Its own order of moves is better without.
    const HISTORY_STEP: i32 = 0;

    #[inline(always)]
    fn rules(&self) -> LineRules {
        LineRules::CONNECT_FOUR
    }

    #[inline(always)]
    fn board(&self) -> u64 {
        BOARD
    }

    #[inline(always)]
    fn playable(&self, filled: u64) -> u64 {
        (filled + BOTTOM) & BOARD
    }

    #[inline(always)]
    fn attacker_cannot_win(&self, node: &Node<u64>) -> bool {
        match FollowUp::against(node) {
            Some(plan) => plan.holds(node),
            None => !self.has_line(BOARD & !node.theirs),
        }
    }

    #[inline(always)]
    fn attacker_wins_by(&self, node: &Node<u64>, deadline: Turn) -> Option<Turn> {
        let plan = FollowUp::against(node)?;
        let turn = plan.winning_turn(node);
        (turn <= deadline && plan.holds(node)).then_some(turn)
    }

    #[inline(always)]
    fn canonical(&self, sides: [u64; 2], ply: u16) -> [u64; 2] {
        if ply > MIRRORED_PLIES { sides } else { sides.min(sides.map(mirror)) }
    }

    #[inline(always)]
    fn priority(&self, child: &Node<u64>, is_attack: bool) -> i32 {
        // A threat just above one of the opponent's comes too late.
        let threats = child.their_threats & !child.my_threats.up(1);
        let playable = self.playable(child.filled());
        let mut priority =
            16 * threats.count() as i32 + 3 * (child.filled() & BOTTOM << 5).count() as i32;
        if child.ply < PAIRED_PLIES {
            priority += 3 * self.pairs(child.theirs, child.mine) as i32 / 2;
        }
        if is_attack {
            // Zugzwang gives the first player the odd rows, and the second the even ones.
            let own_rows = if child.ply % 2 == 1 { ODD_ROWS } else { EVEN_ROWS };
            priority += 8 * (threats & own_rows & !playable).count() as i32;
        }
        priority
    }
}

/// The same cells, from right to left.
#[inline(always)]
pub fn mirror(cells: u64) -> u64 {
    (0..7).fold(0, |all, column| all | (cells >> (7 * column) & 127) << (7 * (6 - column)))
}

/// From the top: 49 bits of position, whose turn it is, two bounds of 5 bits, and the effort.
#[derive(Clone, Copy)]
pub struct PackedEntry(u64);

impl Slot for PackedEntry {
    type Key = u64;
    const VACANT: Self = Self(0);

    #[inline]
    fn hash(key: u64) -> u64 {
        mix(key)
    }

    #[inline]
    fn key(self) -> u64 {
        self.0 >> 14
    }

    #[inline]
    fn effort(self) -> u8 {
        self.0 as u8 & 15
    }
}

impl Entry for PackedEntry {
    type Bits = u64;

    #[inline]
    fn key_of([attacker, defender]: [u64; 2], is_attack: bool) -> u64 {
        // A marker bit above each column, with the attacker's pieces below it.
        (attacker + (attacker | defender) + BOTTOM) << 1 | u64::from(is_attack)
    }

    #[inline]
    fn new(key: u64, bounds: Bounds, effort: u8) -> Self {
        let bounds = u64::from(bounds.earliest.min(31) << 5 | bounds.latest.min(31));
        Self(key << 14 | bounds << 4 | u64::from(effort.min(15)))
    }

    #[inline]
    fn bounds(self) -> Bounds {
        let field = |shift: u32| match (self.0 >> shift) as Turn & 31 {
            31 => NEVER,
            turn => turn,
        };
        Bounds { earliest: field(9), latest: field(4) }
    }

    fn write(self, words: &mut Vec<u64>) {
        words.push(self.0);
    }

    fn read(words: &mut impl Iterator<Item = u64>) -> Option<Self> {
        words.next().map(Self)
    }
}
