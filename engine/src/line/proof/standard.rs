//! The standard Connect Four board, with what is known about it.

use domain::line::LineRules;

use super::bits::{Bits, mix};
use super::entry::{Bounds, Entry};
use super::node::Node;
use super::shape::Shape;
use super::table::Slot;
use super::{NEVER, Turn};

const BOTTOM: u64 = 0x0408_1020_4081;
const BOARD: u64 = BOTTOM * 0b11_1111;
/// The first, third and fifth rows from the bottom.
const ODD_ROWS: u64 = BOTTOM * 0b01_0101;
const EVEN_ROWS: u64 = BOTTOM * 0b10_1010;

pub struct ConnectFour;

impl Shape for ConnectFour {
    type Bits = u64;
    type Entry = PackedEntry;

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

    /// The defender answers each move on top of it, and so takes every second cell of a column.
    /// Columns with an odd number of empty cells are paired: when the attacker takes the lowest
    /// cell of one, the defender takes that of another.
    #[inline(always)]
    fn attacker_cannot_win(&self, node: &Node<u64>) -> bool {
        let empty = BOARD & !node.filled();
        let playable = self.playable(node.filled());
        let mut claimed = empty & EVEN_ROWS & !playable;
        if node.ply % 2 == 1 {
            // One odd column has no partner. It takes a threat there to keep the attacker from
            // filling it and leaving the defender to move first everywhere else.
            let odd_columns = columns_from(playable & EVEN_ROWS);
            let guards = node.their_threats & ODD_ROWS & odd_columns;
            if guards == 0 {
                return !self.has_line(BOARD & !node.theirs);
            }
            let guard = guards.trailing_zeros();
            claimed ^= (0b11_1111 << (guard - guard % 7)) & empty & !playable;
        }
        let out_of_reach = columns_from(claimed & node.their_threats);
        !self.has_line(node.mine | (empty & !claimed & !out_of_reach))
    }

    #[inline(always)]
    fn priority(&self, child: &Node<u64>, _is_attack: bool) -> u32 {
        // A threat just above one of the opponent's comes too late.
        (child.their_threats & !child.my_threats.up(1)).count() * 16
    }
}

/// These cells and all above them.
#[inline(always)]
const fn columns_from(cells: u64) -> u64 {
    let stops = cells | (BOTTOM << 6);
    !((stops - BOTTOM) & !stops) & BOARD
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
}
