//! A board as a picture, in the colours of the app's light theme.

use domain::duel::ShotResult;
use domain::line::{LineRules, Placement};
use domain::{Board, Cell, Seat};
use image::ImageEncoder;
use tiny_skia::{
    Color, FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform,
};

/// What chat apps expect.
pub const WIDTH: u32 = 1200;
pub const HEIGHT: u32 = 630;
const MARGIN: f32 = 45.0;

const PAPER: u32 = 0xf7f4ee;
const FRAME: u32 = 0x1b3a40;
const TILE: u32 = 0xfdfaf3;
const RED: u32 = 0xc8452a;
const STONES: [u32; 2] = [0x17191b, 0xfbf9f3];

/// Draws in units of a cell.
struct Canvas {
    pixels: Pixmap,
    to_pixels: Transform,
}

/// The board is a spectator's view.
pub fn png(board: &Board) -> Vec<u8> {
    let canvas = match board {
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
    };
    let mut file = Vec::new();
    let encoder = image::codecs::png::PngEncoder::new(&mut file);
    encoder
        .write_image(canvas.pixels.data(), WIDTH, HEIGHT, image::ExtendedColorType::Rgba8)
        .expect("memory can be written");
    file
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

impl Canvas {
    /// A frame of this colour, in the middle of the picture.
    fn new(rows: i32, columns: i32, frame: u32) -> Self {
        let (rows, columns, width, height) =
            (rows as f32, columns as f32, WIDTH as f32, HEIGHT as f32);
        let side = ((width - 2.0 * MARGIN) / columns).min((height - 2.0 * MARGIN) / rows);
        let (left, top) =
            ((width - side * (columns - 1.0)) / 2.0, (height - side * (rows - 1.0)) / 2.0);
        let mut pixels = Pixmap::new(WIDTH, HEIGHT).expect("the size is not zero");
        pixels.fill(colour(PAPER));
        let mut canvas =
            Self { pixels, to_pixels: Transform::from_row(side, 0.0, 0.0, side, left, top) };
        let edge = 0.5 + MARGIN / 3.0 / side;
        canvas.fill(
            Rect::from_ltrb(-edge, -edge, columns - 1.0 + edge, rows - 1.0 + edge)
                .map(PathBuilder::from_rect),
            frame,
        );
        canvas
    }

    fn tile(&mut self, cell: Cell, rgb: u32) {
        self.fill(
            Rect::from_xywh(cell.column as f32 - 0.46, cell.row as f32 - 0.46, 0.92, 0.92)
                .map(PathBuilder::from_rect),
            rgb,
        );
    }

    fn disc(&mut self, cell: Cell, radius: f32, rgb: u32) {
        self.fill(PathBuilder::from_circle(cell.column as f32, cell.row as f32, radius), rgb);
    }

    fn stroke(&mut self, [from, to]: [(f32, f32); 2], width: f32, rgb: u32) {
        let mut line = PathBuilder::new();
        line.move_to(from.0, from.1);
        line.line_to(to.0, to.1);
        let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
        self.fill(line.finish().and_then(|line| line.stroke(&stroke, self.to_pixels.sx)), rgb);
    }

    fn fill(&mut self, path: Option<Path>, rgb: u32) {
        let mut paint = Paint::default();
        paint.set_color(colour(rgb));
        if let Some(path) = path {
            self.pixels.fill_path(&path, &paint, FillRule::Winding, self.to_pixels, None);
        }
    }
}

fn colour(rgb: u32) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color::from_rgba8(red, green, blue, 255)
}
