//! A position as the lines that each side could still complete, kept up to date move by move.

use domain::line::{LineBoard, LineRules, Placement};
use domain::{Cell, Seat};
use fastrand::Rng;

const DIRECTIONS: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// A cell's place when the board is read row by row.
pub type Square = u16;

/// A run of cells that wins if one side holds it all.
pub struct Line {
    first: Cell,
    length: i32,
    /// Across, down, and then the two diagonals.
    pub direction: usize,
}

impl Line {
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let (down, right) = DIRECTIONS[self.direction];
        let Cell { row, column } = self.first;
        (0..self.length).map(move |nth| Cell::new(row + nth * down, column + nth * right))
    }
}

/// Sums over some open lines of one side, packed so that one addition updates them all.
#[derive(Clone, Copy, Default)]
pub struct Tally(u64);

impl Tally {
    fn of_line(pieces: i32, length: i32) -> Self {
        let lacking = length - pieces;
        let value = |pieces: i32| match length - pieces {
            _ if pieces == 0 => 0,
            ..=0 => 400,
            1 => 100,
            2 => 24,
            3 => 6,
            _ => 1 + u64::from(pieces > 1),
        };
        let gain = value(pieces + 1) - value(pieces);
        Self(
            value(pieces)
                | gain << 20
                | u64::from(lacking == 2) << 40
                | u64::from(lacking == 1) << 52,
        )
    }

    pub const fn value(self) -> i32 {
        (self.0 & 0xF_FFFF) as i32
    }

    /// What one more piece in each line would add to the value.
    pub const fn gain(self) -> i32 {
        (self.0 >> 20 & 0xF_FFFF) as i32
    }

    pub const fn has_line_lacking_two(self) -> bool {
        self.0 >> 40 & 0xFFF != 0
    }

    pub const fn has_line_lacking_one(self) -> bool {
        self.0 >> 52 != 0
    }
}

/// What never changes during a search.
struct Layout {
    /// The squares of each line, one line after another.
    squares: Vec<Square>,
    lines_through: Vec<Vec<u16>>,
    /// By the number of pieces in an open line.
    tallies: Vec<Tally>,
    keys: Vec<[u64; 2]>,
}

pub struct Position {
    rules: LineRules,
    layout: Layout,
    is_filled: Vec<bool>,
    pieces_in_line: Vec<[u8; 2]>,
    by_square: Vec<[Tally; 2]>,
    totals: [Tally; 2],
    /// The playable squares, as bits.
    playable: [u64; 6],
    ply: usize,
    key: u64,
}

impl Position {
    /// The position on `board`, in which only the lines that pass `is_noticed` exist.
    pub fn new(board: &LineBoard, mut is_noticed: impl FnMut(&Line) -> bool) -> Self {
        let rules = board.rules();
        let (length, size) = (rules.in_a_row(), board.cells().len());
        let lines = rules
            .cells()
            .flat_map(|first| (0..4).map(move |direction| Line { first, length, direction }))
            .filter(|line| line.cells().all(|cell| rules.contains(cell)) && is_noticed(line));
        let mut rng = Rng::with_seed(0);
        let mut layout = Layout {
            squares: Vec::new(),
            lines_through: vec![Vec::new(); size],
            tallies: (0..=length).map(|pieces| Tally::of_line(pieces, length)).collect(),
            keys: (0..size).map(|_| [rng.u64(..), rng.u64(..)]).collect(),
        };
        for (number, line) in (0..).zip(lines) {
            for square in line.cells().map(|cell| square_of(rules, cell)) {
                layout.squares.push(square);
                layout.lines_through[usize::from(square)].push(number);
            }
        }
        let line_count = layout.squares.len() / length as usize;
        let of_empty = |lines: usize| [Tally(layout.tallies[0].0 * lines as u64); 2];
        let mut position = Self {
            rules,
            is_filled: vec![false; size],
            pieces_in_line: vec![[0; 2]; line_count],
            by_square: layout.lines_through.iter().map(|lines| of_empty(lines.len())).collect(),
            totals: of_empty(line_count),
            layout,
            playable: [0; 6],
            ply: board.piece_count(),
            key: 0,
        };
        for (square, seat) in (0..).zip(board.cells()) {
            seat.inspect(|&seat| position.change::<true>(square, seat as usize));
        }
        (0..size).for_each(|square| position.update_playable(square));
        position
    }

    pub const fn rules(&self) -> LineRules {
        self.rules
    }

    pub const fn key(&self) -> u64 {
        self.key
    }

    pub fn empty_count(&self) -> usize {
        self.is_filled.len() - self.ply
    }

    /// The tallies of the whole board: that of the side to move, then the opponent's.
    pub fn totals(&self) -> [Tally; 2] {
        [self.totals[self.mover()], self.totals[1 - self.mover()]]
    }

    /// The tallies of the lines through a square, in the order of [`Self::totals`].
    pub fn at(&self, square: Square) -> [Tally; 2] {
        let tallies = self.by_square[usize::from(square)];
        [tallies[self.mover()], tallies[1 - self.mover()]]
    }

    pub fn playable(&self) -> impl Iterator<Item = Square> + use<> {
        let (words, mut place) = (self.playable, 0);
        let (mut word, count) = (words[0], self.is_filled.len().div_ceil(64));
        std::iter::from_fn(move || {
            while word == 0 {
                place += 1;
                word = *words[..count].get(place)?;
            }
            let square = 64 * place as Square + word.trailing_zeros() as Square;
            word &= word - 1;
            Some(square)
        })
    }

    pub fn play(&mut self, square: Square) {
        self.change::<true>(square, self.mover());
        self.ply += 1;
    }

    pub fn undo(&mut self, square: Square) {
        self.ply -= 1;
        self.change::<false>(square, self.mover());
    }

    fn mover(&self) -> usize {
        Seat::after(self.ply) as usize
    }

    fn change<const ADD: bool>(&mut self, square: Square, side: usize) {
        let (square, length) = (usize::from(square), self.rules.in_a_row() as usize);
        let layout = &self.layout;
        for line in layout.lines_through[square].iter().map(|&line| usize::from(line)) {
            let pieces = &mut self.pieces_in_line[line];
            let own = usize::from(pieces[side]) - usize::from(!ADD);
            let opposing = usize::from(pieces[1 - side]);
            pieces[side] = (own + usize::from(ADD)) as u8;
            if own > 0 && opposing > 0 {
                continue;
            }
            let mut changes = [0; 2];
            if opposing == 0 {
                changes[side] = layout.tallies[own + 1].0.wrapping_sub(layout.tallies[own].0);
            }
            if own == 0 {
                changes[1 - side] = layout.tallies[opposing].0.wrapping_neg();
            }
            let changes = if ADD { changes } else { changes.map(u64::wrapping_neg) };
            let apply = |tallies: &mut [Tally; 2]| {
                *tallies = [0, 1].map(|side| Tally(tallies[side].0.wrapping_add(changes[side])));
            };
            apply(&mut self.totals);
            for &other in &layout.squares[line * length..][..length] {
                apply(&mut self.by_square[usize::from(other)]);
            }
        }
        self.key ^= layout.keys[square][side];
        self.is_filled[square] = ADD;
        self.update_playable(square);
        match self.rules.placement() {
            Placement::Anywhere => {}
            Placement::Drop => {
                self.update_playable(square.wrapping_sub(self.rules.columns() as usize))
            }
            Placement::Sides => {
                self.update_playable(square.wrapping_sub(1));
                self.update_playable(square + 1);
            }
        }
    }

    /// Works out again whether a square is playable, if it is on the board.
    fn update_playable(&mut self, square: usize) {
        let Some(&is_filled) = self.is_filled.get(square) else { return };
        let columns = self.rules.columns() as usize;
        let is_supported = match self.rules.placement() {
            Placement::Anywhere => true,
            Placement::Drop => self.is_filled.get(square + columns) != Some(&false),
            Placement::Sides => {
                let column = square % columns;
                let is_at_edge = column == 0 || column == columns - 1;
                is_at_edge || self.is_filled[square - 1] || self.is_filled[square + 1]
            }
        };
        let word = &mut self.playable[square / 64];
        *word &= !(1 << (square % 64));
        *word |= u64::from(is_supported && !is_filled) << (square % 64);
    }
}

pub fn square_of(rules: LineRules, cell: Cell) -> Square {
    (cell.row * rules.columns() + cell.column) as Square
}
