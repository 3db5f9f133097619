//! A position, with every empty cell's patterns kept up to date move by move.

use std::ops::Range;
use std::sync::Arc;

use domain::Cell;

use super::patterns::{BY_WINDOW, Lines, Pattern, THREATS, Threat, Window, unpack};
use super::weights::{VALUE_SCALE, Weights, count_feature, role};

/// The board lies inside a larger array, so that no line runs off it.
pub const STRIDE: usize = 32;
pub const SQUARES: usize = STRIDE * STRIDE;
const MARGIN: usize = 4;
pub const LARGEST: i32 = (STRIDE - 2 * MARGIN) as i32;

const DIRECTIONS: [usize; 4] = [1, STRIDE - 1, STRIDE, STRIDE + 1];
/// The steps from a cell to those of its [`Window`].
const STEPS: [isize; 8] = [-4, -3, -2, -1, 1, 2, 3, 4];

/// The priority of a square that is taken or off the board.
pub const UNPLAYABLE: i16 = -16_000;

pub type Square = usize;

pub fn square_of(cell: Cell) -> Square {
    (cell.row as usize + MARGIN) * STRIDE + cell.column as usize + MARGIN
}

pub fn cell_of(square: Square) -> Cell {
    Cell::new((square / STRIDE - MARGIN) as i32, (square % STRIDE - MARGIN) as i32)
}

/// Sums over one side's view of the empty cells.
#[derive(Clone, Copy, Default)]
struct Totals {
    values: [i32; 4],
    counts: [u16; THREATS],
    /// For each row, the columns in which a stone makes a four or better.
    fours: [u32; STRIDE],
}

#[derive(Clone)]
pub struct Board {
    pub weights: Arc<Weights>,
    by_window: &'static [u8; 1 << 16],
    /// The squares from the first cell to the last.
    pub span: Range<Square>,
    is_empty: [bool; SQUARES],
    windows: [[Window; 4]; SQUARES],
    lines: [[Lines; 2]; SQUARES],
    priorities: [[i16; SQUARES]; 2],
    totals: [Totals; 2],
    /// Each move so far. A pass is square 0, which is off the board.
    history: Vec<Square>,
    empty_count: usize,
    key: u64,
}

impl Board {
    /// Neither size may be over [`LARGEST`].
    pub fn new(rows: i32, columns: i32, weights: Arc<Weights>) -> Self {
        let mut board = Self {
            weights,
            by_window: &BY_WINDOW,
            span: square_of(Cell::new(0, 0))..square_of(Cell::new(rows - 1, columns - 1)) + 1,
            is_empty: [false; SQUARES],
            windows: [[0; 4]; SQUARES],
            lines: [[0; 2]; SQUARES],
            priorities: [[UNPLAYABLE; SQUARES]; 2],
            totals: Default::default(),
            history: vec![0; 2],
            empty_count: (rows * columns) as usize,
            key: 0,
        };
        for row in 0..rows {
            board.is_empty[square_of(Cell::new(row, 0))..][..columns as usize].fill(true);
        }
        for square in board.empty_squares().collect::<Vec<_>>() {
            for direction in 0..4 {
                let walls =
                    line(square, direction).map(|it| if board.is_empty[it] { 0 } else { 3 });
                let window = walls.iter().rfold(0, |window, wall| window << 2 | wall);
                board.windows[square][direction] = window;
                board.lines[square] = board.lines_now(square, direction);
            }
            board.count::<true>(square);
        }
        board
    }

    /// 0 for the side that moved first.
    #[inline(always)]
    pub fn mover(&self) -> usize {
        self.history.len() % 2
    }

    pub const fn key(&self) -> u64 {
        self.key
    }

    pub const fn is_full(&self) -> bool {
        self.empty_count == 0
    }

    pub fn centre(&self) -> Square {
        let last = cell_of(self.span.end - 1);
        square_of(Cell::new(last.row / 2, last.column / 2))
    }

    pub fn empty_squares(&self) -> impl Iterator<Item = Square> {
        self.span.clone().filter(|&square| self.is_empty[square])
    }

    /// The last move, or the one before if `age` is 1.
    pub fn recent(&self, age: usize) -> Square {
        self.history[self.history.len() - 1 - age]
    }

    pub fn lines(&self, square: Square, side: usize) -> Lines {
        self.lines[square][side]
    }

    #[inline(always)]
    pub fn threat(&self, square: Square, side: usize) -> Threat {
        self.weights.shape(self.lines[square][side]).threat
    }

    /// For each [`Threat`], the cells on which `side` would make it.
    pub fn counts(&self, side: usize) -> &[u16; THREATS] {
        &self.totals[side].counts
    }

    #[inline(always)]
    pub fn can_make(&self, side: usize, threat: Threat) -> bool {
        self.totals[side].counts[threat as usize] > 0
    }

    pub fn has_a_four_to_make(&self, side: usize) -> bool {
        self.counts(side)[Threat::Four as usize..].iter().any(|&count| count > 0)
    }

    /// The squares on which `side` would make a four or better.
    #[inline(always)]
    pub fn fours(&self, side: usize) -> impl Iterator<Item = Square> {
        let (rows, mut row, mut columns) = (&self.totals[side].fours, MARGIN - 1, 0_u32);
        let last_row = self.span.end / STRIDE;
        std::iter::from_fn(move || {
            while columns == 0 {
                row += 1;
                columns = *rows[..=last_row].get(row)?;
            }
            let square = row * STRIDE + columns.trailing_zeros() as usize;
            columns &= columns - 1;
            Some(square)
        })
    }

    /// A square on which `side` would make `threat`, which is a four or better.
    #[inline(always)]
    pub fn find(&self, side: usize, threat: Threat) -> Option<Square> {
        self.can_make(side, threat).then_some(())?;
        self.fours(side).find(|&square| self.threat(square, side) == threat)
    }

    /// Every move that might keep the opponent from making an open four on `target`, and the
    /// mover's own fours, which put that off.
    pub fn defences(&self, target: Square, mut add: impl FnMut(Square)) {
        let (mover, opponent) = (self.mover(), 1 - self.mover());
        let makes_four = |square: Square, direction: usize| {
            unpack(self.lines[square][opponent])[direction] >= Pattern::Four as usize
        };
        let blocks =
            (0..4).filter(|&direction| makes_four(target, direction)).flat_map(|direction| {
                let squares = line(target, direction).into_iter();
                squares
                    .filter(move |&square| self.is_empty[square] && makes_four(square, direction))
            });
        blocks
            .chain([target])
            .filter(|&it| self.threat(it, mover) < Threat::Four)
            .for_each(&mut add);
        self.fours(mover).for_each(add);
    }

    /// For each square, how likely a stone there is to be the best move, by its own patterns.
    pub fn priorities(&self) -> &[i16; SQUARES] {
        &self.priorities[self.mover()]
    }

    /// The role of each side, as [`Weights`] knows them.
    #[inline(always)]
    pub fn roles(&self) -> [usize; 2] {
        let must_defend = self.can_make(1 - self.mover(), Threat::OpenFour);
        [0, 1].map(|side| role(side == self.mover(), must_defend))
    }

    /// The score for the side to move, without a search.
    pub fn estimate(&self) -> i32 {
        let of_side = |(totals, role): (&Totals, usize)| {
            let counts = totals.counts.iter().enumerate().skip(1);
            let counts =
                counts.map(|(it, &count)| self.weights.score(count_feature(role, it, count)));
            totals.values[role] / VALUE_SCALE + counts.sum::<i32>()
        };
        self.totals.iter().zip(self.roles()).map(of_side).sum::<i32>().clamp(-4_000, 4_000)
    }

    pub fn play(&mut self, square: Square) {
        self.count::<false>(square);
        self.toggle(square, self.mover());
        self.empty_count -= 1;
        self.history.push(square);
    }

    pub fn pass(&mut self) {
        self.key = !self.key;
        self.history.push(0);
    }

    pub fn undo(&mut self) {
        match self.history.pop() {
            Some(square @ 1..) => {
                self.toggle(square, self.mover());
                self.empty_count += 1;
                self.count::<true>(square);
            }
            _ => self.key = !self.key,
        }
    }

    /// Adds or removes a stone. The patterns of a taken cell are left as they were, which is right
    /// again by the time that its stone is taken back.
    fn toggle(&mut self, square: Square, side: usize) {
        self.is_empty[square] ^= true;
        self.key ^= !fastrand::Rng::with_seed((2 * square + side) as u64).u64(..);
        for direction in 0..4 {
            for (nth, other) in line(square, direction).into_iter().enumerate() {
                self.windows[other][direction] ^= (side as Window + 1) << (2 * (7 - nth));
                let lines = self.lines_now(other, direction);
                if self.is_empty[other] && lines != self.lines[other] {
                    self.change(other, lines);
                }
            }
        }
    }

    #[inline(always)]
    fn lines_now(&self, square: Square, direction: usize) -> [Lines; 2] {
        let patterns = Lines::from(self.by_window[usize::from(self.windows[square][direction])]);
        let with =
            |lines: Lines, pattern| lines & !(15 << (4 * direction)) | pattern << (4 * direction);
        [with(self.lines[square][0], patterns & 15), with(self.lines[square][1], patterns >> 4)]
    }

    #[inline(always)]
    fn change(&mut self, square: Square, lines: [Lines; 2]) {
        let before = std::mem::replace(&mut self.lines[square], lines);
        let shapes = lines.map(|it| self.weights.shape(it));
        for (side, totals) in self.totals.iter_mut().enumerate() {
            let (old, new) = (self.weights.shape(before[side]), shapes[side]);
            totals.values =
                std::array::from_fn(|it| totals.values[it] + new.values[it] - old.values[it]);
            if old.threat != new.threat {
                totals.counts[old.threat as usize] -= 1;
                totals.counts[new.threat as usize] += 1;
                totals.toggle_four(
                    square,
                    (old.threat >= Threat::Four) != (new.threat >= Threat::Four),
                );
            }
            self.priorities[side][square] = new.priorities[0] + shapes[1 - side].priorities[1];
        }
    }

    /// Adds a cell to the totals, or takes it out.
    #[inline(always)]
    fn count<const ADD: bool>(&mut self, square: Square) {
        let shapes = self.lines[square].map(|it| self.weights.shape(it));
        let sign = if ADD { 1 } else { -1 };
        for (side, totals) in self.totals.iter_mut().enumerate() {
            let shape = shapes[side];
            totals.values = std::array::from_fn(|it| totals.values[it] + sign * shape.values[it]);
            let count = &mut totals.counts[shape.threat as usize];
            *count = count.wrapping_add_signed(sign as i16);
            totals.toggle_four(square, shape.threat >= Threat::Four);
            let priority = shape.priorities[0] + shapes[1 - side].priorities[1];
            self.priorities[side][square] = if ADD { priority } else { UNPLAYABLE };
        }
    }
}

impl Totals {
    #[inline(always)]
    fn toggle_four(&mut self, square: Square, toggles: bool) {
        self.fours[square / STRIDE % STRIDE] ^= u32::from(toggles) << (square % STRIDE);
    }
}

/// The squares of a cell's [`Window`].
#[inline(always)]
fn line(square: Square, direction: usize) -> [Square; 8] {
    STEPS.map(|step| square.wrapping_add_signed(step * DIRECTIONS[direction] as isize) % SQUARES)
}

/// Whether a stone on one square can help to make a line through the other.
pub fn is_near(a: Square, b: Square) -> bool {
    let (rows, columns) = ((a / STRIDE).abs_diff(b / STRIDE), (a % STRIDE).abs_diff(b % STRIDE));
    rows.max(columns) <= 4 && (rows == columns || rows == 0 || columns == 0)
}
