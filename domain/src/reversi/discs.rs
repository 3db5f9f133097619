//! Reversi's moves on bitboards, for the rules and the engine alike.

use crate::Cell;

/// A set of cells. Bit `8 * row + column` stands for each.
pub type Squares = u64;

/// A run of discs that reaches an outer column cannot be closed sideways. Leaving those columns out
/// also keeps a shift from wrapping into the next row.
const INNER_COLUMNS: Squares = 0x7e7e_7e7e_7e7e_7e7e;
/// The shift along each of the four axes, and the cells that can be outflanked along it.
const AXES: [(u32, Squares); 4] =
    [(1, INNER_COLUMNS), (7, INNER_COLUMNS), (8, Squares::MAX), (9, INNER_COLUMNS)];

/// A position, as the side to move sees it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Discs {
    pub own: Squares,
    pub other: Squares,
}

impl Discs {
    pub const START: Self = Self { own: 1 << 28 | 1 << 35, other: 1 << 27 | 1 << 36 };

    pub const fn empty(self) -> Squares {
        !(self.own | self.other)
    }

    #[inline]
    pub fn moves(self) -> Squares {
        let ends = AXES.iter().fold(0, |ends, &(shift, inner)| {
            let (up, down) = runs(self.own, self.other & inner, shift);
            ends | up << shift | down >> shift
        });
        ends & self.empty()
    }

    /// The discs that a move on this one square turns over.
    #[inline]
    pub fn flips(self, square: Squares) -> Squares {
        AXES.iter().fold(0, |flips, &(shift, inner)| {
            let (up, down) = runs(square, self.other & inner, shift);
            let closed = |run, end: Squares| if end & self.own == 0 { 0 } else { run };
            flips | closed(up, up << shift) | closed(down, down >> shift)
        })
    }

    /// The position after a legal move, as the opponent sees it.
    #[must_use]
    #[inline]
    pub fn after(self, square: Squares) -> Self {
        let flips = self.flips(square);
        Self { own: self.other ^ flips, other: self.own | flips | square }
    }

    /// The same discs, as the opponent sees them.
    #[must_use]
    pub const fn passed(self) -> Self {
        Self { own: self.other, other: self.own }
    }

    /// How many more discs the side to move has.
    pub const fn lead(self) -> i32 {
        self.own.count_ones() as i32 - self.other.count_ones() as i32
    }
}

/// The unbroken runs of `through` that begin next to `from`, in both directions of an axis.
#[inline]
fn runs(from: Squares, through: Squares, shift: u32) -> (Squares, Squares) {
    (0..6).fold((0, 0), |(up, down), _| {
        ((from | up) << shift & through, (from | down) >> shift & through)
    })
}

/// Empty for a cell that is off the board.
pub const fn square_of(cell: Cell) -> Squares {
    if cell.is_within(8, 8) { 1 << (8 * cell.row + cell.column) } else { 0 }
}

/// The first cell of a set.
pub const fn cell_of(squares: Squares) -> Cell {
    let index = squares.trailing_zeros() as i32;
    Cell::new(index / 8, index % 8)
}

/// Each square of a set on its own, row by row.
pub fn each(mut squares: Squares) -> impl Iterator<Item = Squares> {
    std::iter::from_fn(move || {
        let first = squares & squares.wrapping_neg();
        squares ^= first;
        (first != 0).then_some(first)
    })
}
