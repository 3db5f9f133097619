//! Zugzwang on the standard Connect Four board: results that need no search.

use super::bits::Bits;
use super::node::Node;
use super::shape::Shape;
use super::standard::{BOARD, BOTTOM, ConnectFour, EVEN_ROWS, ODD_ROWS};
use super::{NEVER, Turn, turn_of};

/// A plan for the player who has just moved: answer each move on top of it, and so take every
/// second cell of a column. Columns with an odd number of empty cells are paired: when the opponent
/// takes the lowest cell of one, the follower takes that of another.
pub struct FollowUp {
    /// The empty cells that the follower gets, if the game lasts that long.
    claimed: u64,

    /// The follower's claimed threats, which end the game, and all cells above them.
    out_of_reach: u64,
}

impl FollowUp {
    /// `None` if there is no such plan.
    #[inline(always)]
    pub fn against(node: &Node<u64>) -> Option<Self> {
        let empty = BOARD & !node.filled();
        let playable = (node.filled() + BOTTOM) & BOARD;
        let mut claimed = empty & EVEN_ROWS & !playable;

        if node.ply % 2 == 1 {
            // One odd column has no partner. It takes a threat there to keep the opponent from
            // filling it and leaving the follower to move first everywhere else.
            let guards = node.their_threats & ODD_ROWS & columns_from(playable & EVEN_ROWS);
            if guards == 0 {
                return None;
            }
            let guard = guards.trailing_zeros();
            let column = 0b11_1111 << (guard - guard % 7);
            claimed ^= column & empty & !playable;
        }
        Some(Self { claimed, out_of_reach: columns_from(claimed & node.their_threats) })
    }

    /// Whether the opponent, who is to move, can never make a line against it.
    #[inline(always)]
    pub fn holds(&self, node: &Node<u64>) -> bool {
        let within_reach = BOARD & !(node.theirs | self.claimed | self.out_of_reach);
        !ConnectFour.has_line(within_reach)
    }

    /// When the follower wins at the latest, if the plan holds.
    #[inline(always)]
    pub fn winning_turn(&self, node: &Node<u64>) -> Turn {
        if self.out_of_reach != 0 {
            // The opponent stays out of the cell under each threat until no other is left.
            let unplayed = (self.out_of_reach | self.out_of_reach >> 1).count() as u16;
            return turn_of(42 - unplayed + 2);
        }
        // The opponent can put off a line until only the cells above it are left.
        let has_line =
            |rows: u64| ConnectFour.has_line(node.theirs | (self.claimed & (BOTTOM * rows)));
        match () {
            _ if !has_line(0b11_1111) => NEVER,
            _ if !has_line(0b1111) => 21,
            _ if !has_line(0b11) => 20,
            _ => 19,
        }
    }
}

/// These cells and all above them.
#[inline(always)]
const fn columns_from(cells: u64) -> u64 {
    let stops = cells | (BOTTOM << 6);
    !((stops - BOTTOM) & !stops) & BOARD
}
