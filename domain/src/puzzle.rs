//! Puzzles: positions in which exactly one move wins in a stated number of moves.

use std::fmt;
use std::ops::RangeInclusive;

use crate::line::{LineBoard, LineRules, Placement};
use crate::{Cell, DAY, Move, Preset, Refusal, Rules, Seat, Timestamp};

pub const PRESETS: [Preset; 3] = [Preset::ConnectFour, Preset::SideStacker, Preset::Gomoku];
/// That of a puzzle between a win in 2 and a win in 3.
pub const FIRST_SOLVER_RATING: f64 = 1_200.0;
pub const MOVES_TO_WIN: RangeInclusive<u16> = 2..=7;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Puzzle {
    preset: Preset,
    board: LineBoard,
    solution: Vec<Cell>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    /// Right so far, and this is the defender's reply, if a move has been made.
    Continue(Option<Cell>),
    Solved,
    Failed,
}

impl Puzzle {
    /// `None` unless the moves are legal, and the solution ends in a win for the side that starts it.
    /// That no other move wins is for the engine to prove.
    pub fn new(rules: LineRules, setup: Vec<Cell>, solution: Vec<Cell>) -> Option<Self> {
        let preset = Rules::Line(rules).preset()?;
        let play = |board: LineBoard, cells: &[Cell]| {
            cells
                .iter()
                .try_fold(board, |mut it, &cell| it.play(&Move::Place(cell)).ok().map(|_| it))
        };
        let board = play(LineBoard::new(rules), &setup)?;
        let winner = play(board.clone(), &solution)?.outcome()?.winner?;
        (Some(winner) == board.turn()).then_some(Self { preset, board, solution })
    }

    /// Reads the form that it is displayed in: `connect-four d6 d5 ... / c6 b6 f6`.
    pub fn read(line: &str) -> Option<Self> {
        let (preset, moves) = line.split_once(' ')?;
        let Rules::Line(rules) = Preset::from_slug(preset)?.rules() else { return None };
        let cells =
            |text: &str| text.split_whitespace().map(Cell::from_label).collect::<Option<_>>();
        let (setup, solution) = moves.split_once('/')?;
        Self::new(rules, cells(setup)?, cells(solution)?)
    }

    pub const fn preset(&self) -> Preset {
        self.preset
    }

    /// The position, with the moves that led to it.
    pub const fn board(&self) -> &LineBoard {
        &self.board
    }

    /// The moves of both sides, from the solver's first.
    pub fn solution(&self) -> &[Cell] {
        &self.solution
    }

    pub fn moves_to_win(&self) -> u16 {
        self.solution.len().div_ceil(2) as u16
    }

    /// The same for a position and its mirror images, however they were reached.
    pub fn id(&self) -> String {
        let rules = self.board.rules();
        let symmetries = match rules.placement() {
            Placement::Drop => 2,
            Placement::Sides => 4,
            Placement::Anywhere => 8,
        };
        let hash = |symmetry: u8| {
            let image = |Cell { row, column }| {
                let column = if symmetry & 1 == 0 { column } else { rules.columns() - 1 - column };
                let row = if symmetry & 2 == 0 { row } else { rules.rows() - 1 - row };
                if symmetry & 4 == 0 { Cell::new(row, column) } else { Cell::new(column, row) }
            };
            let contents = rules.cells().map(|cell| self.board.at(image(cell)));
            // FNV-1a, written out because ids are stored and so must never change.
            contents.fold(0xcbf2_9ce4_8422_2325_u64, |hash, content| {
                (hash ^ content.map_or(2, |seat: Seat| seat as u64)).wrapping_mul(0x100_0000_01b3)
            })
        };
        format!("{:016x}", (0..symmetries).map(hash).min().unwrap_or_default())
    }

    /// Judges the solver's own moves, from the first. A refusal has the number of the move at fault.
    pub fn judge(&self, moves: &[Move]) -> Result<Progress, Refusal> {
        let (mut board, mut reply) = (self.board.clone(), None);
        for ((play, step), number) in moves.iter().zip(self.solution.chunks(2)).zip(1..) {
            let piece = board.play(play).map_err(|refusal| refusal.with("move", number))?;
            match *step {
                _ if board.outcome().is_some_and(|it| it.winner.is_some()) => {
                    return Ok(Progress::Solved);
                }
                [right, answer] if right == piece.cell => {
                    reply = Some(board.play(&Move::Place(answer))?.cell)
                }
                _ => return Ok(Progress::Failed),
            }
        }
        Ok(Progress::Continue(reply))
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.preset.slug())?;
        self.board.history().iter().try_for_each(|piece| write!(f, " {}", piece.cell))?;
        f.write_str(" /")?;
        self.solution.iter().try_for_each(|cell| write!(f, " {cell}"))
    }
}

/// The number of the day in UTC.
pub const fn day_of(Timestamp(time): Timestamp) -> i64 {
    time.div_euclid(DAY)
}

/// The rating of a puzzle of this length, until people have tried it.
pub fn first_rating(moves_to_win: u16) -> f64 {
    700.0 + 200.0 * f64::from(moves_to_win)
}

/// Of the lines of a file of puzzles, those of one game and length.
pub fn lines_of(file: &str, preset: Preset, moves_to_win: u16) -> impl Iterator<Item = &str> {
    let length = |line: &str| line.rsplit(' ').take_while(|&word| word != "/").count().div_ceil(2);
    file.lines().filter(move |line| {
        line.starts_with(preset.slug()) && length(line) == usize::from(moves_to_win)
    })
}

/// The day's puzzle, from the file of those that every site starts with. The games take turns.
pub fn daily(shipped: &str, day: i64) -> Option<Puzzle> {
    let preset = PRESETS[day.rem_euclid(3) as usize];
    let suitable: Vec<_> = (3..=4).flat_map(|moves| lines_of(shipped, preset, moves)).collect();
    Puzzle::read(suitable[(day / 3).checked_rem_euclid(suitable.len() as i64)? as usize])
}

/// The days in a row on which someone has solved the daily puzzle.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Streak {
    pub days: i32,
    pub last_day: i64,
}

impl Streak {
    /// It stands until a whole day has been missed.
    pub const fn on(self, day: i64) -> i32 {
        if self.last_day + 1 >= day { self.days } else { 0 }
    }

    #[must_use]
    pub const fn solved(self, day: i64) -> Self {
        if self.last_day >= day { self } else { Self { days: self.on(day) + 1, last_day: day } }
    }
}
