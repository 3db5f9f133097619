//! A board laid out in bits, and the geometry of moves and lines on it.
//!
//! The board is cut into lanes, along which pieces slide: columns from the bottom when they drop,
//! and otherwise rows from the left. A spare bit after each lane keeps lines from wrapping.

use domain::Cell;
use domain::line::{LineRules, Placement};

use super::Turn;
use super::bits::Bits;
use super::entry::{Entry, WholeEntry};
use super::node::Node;

const LONGEST_LINE: usize = *LineRules::SIZES.end() as usize;

/// The bits that these rules need.
pub const fn bits_needed(rules: LineRules) -> u32 {
    (rules.rows() * rules.columns() / lane_length(rules) * (lane_length(rules) + 1)) as u32
}

const fn lane_length(rules: LineRules) -> i32 {
    if matches!(rules.placement(), Placement::Drop) { rules.rows() } else { rules.columns() }
}

/// One set of rules. Where its methods return constants, the search is compiled for that board.
pub trait Shape: Copy + Send + 'static {
    type Bits: Bits;
    type Entry: Entry<Bits = Self::Bits>;

    /// How far a cutoff moves a cell's history score, in which a line through the cell is worth 256.
    const HISTORY_STEP: i32 = 4;

    fn rules(&self) -> LineRules;
    fn board(&self) -> Self::Bits;

    #[inline(always)]
    fn placement(&self) -> Placement {
        self.rules().placement()
    }

    #[inline(always)]
    fn in_a_row(&self) -> i32 {
        self.rules().in_a_row()
    }

    /// The pieces of the two sides, turned or mirrored so that equal positions may share an entry.
    #[inline(always)]
    fn canonical(&self, sides: [Self::Bits; 2], _ply: u16) -> [Self::Bits; 2] {
        sides
    }

    /// Whether a simple rule keeps the attacker, who is to move, from ever making a line.
    #[inline(always)]
    fn attacker_cannot_win(&self, node: &Node<Self::Bits>) -> bool {
        !self.has_line(self.board() & !node.theirs)
    }

    /// The turn by which a simple rule wins for the attacker, who has just moved, if it is in time.
    #[inline(always)]
    fn attacker_wins_by(&self, _node: &Node<Self::Bits>, _deadline: Turn) -> Option<Turn> {
        None
    }

    /// How promising a move is that leads to `child`, in units of a line through its cell.
    #[inline(always)]
    fn priority(&self, child: &Node<Self::Bits>, _is_attack: bool) -> i32 {
        child.their_threats.count() as i32 * 16
    }

    #[inline(always)]
    fn cell_count(&self) -> u16 {
        (self.rules().rows() * self.rules().columns()) as u16
    }

    #[inline(always)]
    fn stride(&self) -> u32 {
        lane_length(self.rules()) as u32 + 1
    }

    /// The shift from a cell to its neighbour, for each way that a line can run.
    #[inline(always)]
    fn directions(&self) -> [u32; 4] {
        [1, self.stride() - 1, self.stride(), self.stride() + 1]
    }

    fn index(&self, cell: Cell) -> u32 {
        let (lane, offset) = match self.placement() {
            Placement::Drop => (cell.column, self.rules().rows() - 1 - cell.row),
            Placement::Anywhere | Placement::Sides => (cell.row, cell.column),
        };
        lane as u32 * self.stride() + offset as u32
    }

    fn set_of(&self, cells: impl Iterator<Item = Cell>) -> Self::Bits {
        cells.fold(Self::Bits::EMPTY, |set, cell| set | Self::Bits::single(self.index(cell)))
    }

    #[inline(always)]
    fn playable(&self, filled: Self::Bits) -> Self::Bits {
        let empty = self.board() & !filled;
        match self.placement() {
            Placement::Anywhere => empty,
            Placement::Drop => empty & !empty.up(1),
            Placement::Sides => empty & !(empty.up(1) & empty.down(1)),
        }
    }

    /// The cells on which a piece would make one of the empty `cells` playable.
    #[inline(always)]
    fn supports(&self, cells: Self::Bits) -> Self::Bits {
        match self.placement() {
            Placement::Anywhere => Self::Bits::EMPTY,
            Placement::Drop => cells.down(1),
            Placement::Sides => cells.down(1) | cells.up(1),
        }
    }

    /// The first cell of each line in one direction that lies wholly in `cells`.
    #[inline(always)]
    fn line_starts(&self, cells: Self::Bits, step: u32) -> Self::Bits {
        if self.in_a_row() == 4 {
            let pairs = cells & cells.down(step);
            return pairs & pairs.down(2 * step);
        }
        (1..self.in_a_row()).fold(cells, |run, _| cells & run.down(step))
    }

    #[inline(always)]
    fn has_line(&self, cells: Self::Bits) -> bool {
        let [a, b, c, d] = self.directions();
        let starts = |step| self.line_starts(cells, step);
        (starts(a) | starts(b) | starts(c) | starts(d)).any()
    }

    /// The empty cells, playable or not, that would complete a line of `own`.
    #[inline(always)]
    fn threats(&self, own: Self::Bits, filled: Self::Bits) -> Self::Bits {
        let [a, b, c, d] = self.directions();
        let found = if self.in_a_row() != 4 {
            let along = |step| nearly_whole(own, self.board(), step, self.in_a_row());
            along(a) | along(b) | along(c) | along(d)
        } else if self.placement() == Placement::Drop {
            (own.up(1) & own.up(2) & own.up(3))
                | fourths(own, b)
                | fourths(own, c)
                | fourths(own, d)
        } else {
            fourths(own, a) | fourths(own, b) | fourths(own, c) | fourths(own, d)
        };
        found & self.board() & !filled
    }

    /// How many open lines of four hold at least two of `own`.
    #[inline(always)]
    fn pairs(&self, own: Self::Bits, opposing: Self::Bits) -> u32 {
        let along = |step: u32| {
            let (both, either) = (own & own.down(step), own | own.down(step));
            let two = both | both.down(2 * step) | (either & either.down(2 * step));
            (two & self.line_starts(self.board() & !opposing, step)).count()
        };
        let [a, b, c, d] = self.directions();
        along(a) + along(b) + along(c) + along(d)
    }

    /// The cells of every line that `own` could complete with at most `moves` more pieces.
    fn within_reach(&self, own: Self::Bits, opposing: Self::Bits, moves: u16) -> Self::Bits {
        let length = self.in_a_row() as usize;
        let needed = length.saturating_sub(moves.into());
        let mut reach = Self::Bits::EMPTY;
        for step in self.directions() {
            // `holding[n]` has the first cell of each open line with at least n of `own`.
            let mut holding = [Self::Bits::EMPTY; LONGEST_LINE + 1];
            holding[0] = self.line_starts(self.board() & !opposing, step);
            let mut shifted = own;
            for _ in 0..length {
                for n in (1..=needed).rev() {
                    holding[n] = holding[n] | (holding[n - 1] & shifted);
                }
                shifted = shifted.down(step);
            }
            reach = reach | (1..length).fold(holding[needed], |cells, _| cells | cells.up(step));
        }
        reach
    }
}

/// The cells that would complete four in one direction.
#[inline(always)]
fn fourths<B: Bits>(own: B, step: u32) -> B {
    let pairs = own & own.up(step);
    let (two_behind, two_ahead) = (pairs.up(step), pairs.down(2 * step));
    (two_behind & (own.up(3 * step) | own.down(step)))
        | (two_ahead & (own.down(3 * step) | own.up(step)))
}

/// The cells of the lines in one direction that lie in `open` and lack at most one piece.
#[inline(always)]
fn nearly_whole<B: Bits>(own: B, open: B, step: u32, length: i32) -> B {
    // The last cells of runs that lack nothing, and of runs that lack at most one piece.
    let (mut whole, mut nearly) = (own, open);
    for _ in 1..length {
        whole = whole.up(step);
        nearly = (nearly.up(step) & own) | (whole & open);
        whole = whole & own;
    }
    if !nearly.any() {
        return B::EMPTY;
    }
    (1..length).fold(nearly, |cells, _| cells | cells.down(step))
}

/// Any rules whose board fits in `B`.
#[derive(Clone, Copy)]
pub struct Grid<B> {
    rules: LineRules,
    board: B,
}

impl<B: Bits> Grid<B> {
    pub fn new(rules: LineRules) -> Self {
        let blank = Self { rules, board: B::EMPTY };
        Self { rules, board: blank.set_of(rules.cells()) }
    }
}

impl<B: Bits> Shape for Grid<B> {
    type Bits = B;
    type Entry = WholeEntry<B>;

    #[inline(always)]
    fn rules(&self) -> LineRules {
        self.rules
    }

    #[inline(always)]
    fn board(&self) -> B {
        self.board
    }
}
