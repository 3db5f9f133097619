//! A board as a picture, in the colours of the app's light theme.

use domain::duel::ShotResult;
use domain::line::{LineRules, Placement};
use domain::{Board, Cell, Seat};

use super::canvas::{Canvas, PAPER};

const FRAME: u32 = 0x1b3a40;
const TILE: u32 = 0xfdfaf3;
const RED: u32 = 0xc8452a;
const STONES: [u32; 2] = [0x17191b, 0xfbf9f3];

/// The board is a spectator's view.
pub fn draw(board: &Board) -> Canvas {
    match board {
        Board::Line(board) => line(board.rules(), |cell| board.at(cell)),
        Board::Reversi(_) => {
            let mut canvas = Canvas::new(8, 8, FRAME);
            let discs = board.position().map(|it| it.cells().to_vec()).unwrap_or_default();
            for (cell, disc) in domain::Area::whole(8, 8).cells().zip(discs) {
                canvas.tile(cell, 0x2f8060);
                disc.inspect(|&seat| canvas.disc(cell, 0.38, STONES[seat as usize]));
            }
            canvas
        }
        Board::Duel(duel) => {
            let size = duel.rules().size();
            let mut canvas = Canvas::new(size, 2 * size + 1, FRAME);
            for (seat, cell) in Seat::BOTH
                .into_iter()
                .flat_map(|seat| domain::Area::whole(size, size).cells().map(move |it| (seat, it)))
            {
                let place = Cell::new(cell.row, cell.column + seat as i32 * (size + 1));
                canvas.tile(place, 0xcfe5e8);
                match duel.grid(seat).shot_at(cell) {
                    Some(ShotResult::Miss) => canvas.disc(place, 0.14, FRAME),
                    Some(ShotResult::Hit | ShotResult::Sunk) => canvas.disc(place, 0.3, RED),
                    None => {}
                }
            }
            canvas
        }
        // It may have a million cells, so it gets a picture of open water.
        Board::Marking(_) => {
            let mut canvas = Canvas::new(10, 10, FRAME);
            domain::Area::whole(10, 10).cells().for_each(|cell| canvas.tile(cell, 0xcfe5e8));
            canvas
        }
    }
}

fn line(rules: LineRules, at: impl Fn(Cell) -> Option<Seat>) -> Canvas {
    let (rows, columns) = (rules.rows(), rules.columns());
    if rules.placement() == Placement::Drop {
        let mut canvas = Canvas::new(rows, columns, 0x2352a8);
        rules.cells().for_each(|cell| {
            canvas.disc(
                cell,
                0.41,
                at(cell).map_or(PAPER, |seat| [0xd2382b, 0xf7cf3e][seat as usize]),
            )
        });
        return canvas;
    }
    if rules.has_stones() {
        let mut canvas = Canvas::new(rows, columns, 0xe3bd7a);
        (0..rows).for_each(|row| {
            canvas.stroke([(0.0, row as f32), (columns as f32 - 1.0, row as f32)], 0.04, 0x5a4320)
        });
        (0..columns).for_each(|column| {
            canvas.stroke(
                [(column as f32, 0.0), (column as f32, rows as f32 - 1.0)],
                0.04,
                0x5a4320,
            )
        });
        for cell in rules.cells() {
            at(cell).inspect(|&seat| {
                canvas.disc(
                    Cell::new(rows - 1 - cell.row, cell.column),
                    0.46,
                    STONES[seat as usize],
                )
            });
        }
        return canvas;
    }
    let mut canvas = Canvas::new(rows, columns, FRAME);
    for cell in rules.cells() {
        canvas.tile(cell, TILE);
        let (x, y) = (cell.column as f32, cell.row as f32);
        match at(cell) {
            Some(Seat::First) => [0.23, -0.23]
                .into_iter()
                .for_each(|up| canvas.stroke([(x - 0.23, y - up), (x + 0.23, y + up)], 0.14, RED)),
            Some(Seat::Second) => [(0.32, 0x166d7c), (0.18, TILE)]
                .into_iter()
                .for_each(|(radius, colour)| canvas.disc(cell, radius, colour)),
            None => {}
        }
    }
    canvas
}
