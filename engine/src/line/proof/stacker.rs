//! Side-Stacker boards with a byte for each row, which makes them cheap to mirror.

use domain::line::{LineRules, Placement};

use super::bits::Bits;
use super::entry::WholeEntry;
use super::node::Node;
use super::shape::Shape;

/// Later in a game, a search seldom meets the mirror image of a position.
const MIRRORED_PLIES: u16 = 14;
/// The lines of four on 8 rows of 7.
const MOST_LINES: u32 = 107;

#[derive(Clone, Copy)]
pub struct Stacker {
    rules: LineRules,
    board: u64,
}

impl Stacker {
    pub fn fits(rules: LineRules) -> bool {
        let is_small = rules.rows() <= 8 && rules.columns() <= 7;
        rules.placement() == Placement::Sides && rules.in_a_row() == 4 && is_small
    }

    pub fn new(rules: LineRules) -> Self {
        Self { rules, board: Self { rules, board: 0 }.set_of(rules.cells()) }
    }
}

impl Shape for Stacker {
    type Bits = u64;
    type Entry = WholeEntry<u64>;

    #[inline(always)]
    fn rules(&self) -> LineRules {
        self.rules
    }

    #[inline(always)]
    fn board(&self) -> u64 {
        self.board
    }

    #[inline(always)]
    fn placement(&self) -> Placement {
        Placement::Sides
    }

    #[inline(always)]
    fn in_a_row(&self) -> i32 {
        4
    }

    #[inline(always)]
    fn stride(&self) -> u32 {
        8
    }

    #[inline(always)]
    fn canonical(&self, sides: [u64; 2], ply: u16) -> [u64; 2] {
        if ply > MIRRORED_PLIES {
            return sides;
        }
        let flip =
            |sides: [u64; 2]| sides.map(|it| it.swap_bytes() >> (64 - 8 * self.rules.rows()));
        let turned = sides.map(|it| it.reverse_bits() >> self.board.leading_zeros());
        sides.min(flip(sides)).min(turned).min(flip(turned))
    }

    #[inline(always)]
    fn priority(&self, child: &Node<u64>, is_attack: bool) -> i32 {
        let threats = child.their_threats.count();
        if is_attack {
            return 16 * threats as i32;
        }
        // The defender does best to make threats of its own, as each forced reply costs the attacker a turn.
        let forces = (child.their_threats & self.playable(child.filled())).any();
        let lead = (MOST_LINES + self.pairs(child.theirs, child.mine))
            - self.pairs(child.mine, child.theirs);
        (48 * threats + 64 * u32::from(forces) + 12 * lead) as i32
    }
}
