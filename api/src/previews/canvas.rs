//! Shapes on a grid, as a PNG or as SVG.

use std::fmt::Write;

use domain::Cell;
use image::ImageEncoder;
use tiny_skia::{Color, FillRule, LineCap, Paint, PathBuilder, Pixmap, Rect, Stroke, Transform};

/// What chat apps expect.
pub const WIDTH: u32 = 1200;
pub const HEIGHT: u32 = 630;
const MARGIN: f32 = 45.0;
pub const PAPER: u32 = 0xf7f4ee;

type Point = (f32, f32);

/// In units of a cell, from the middle of the first.
enum Shape {
    Rectangle(Point, Point),
    Disc(Point, f32),
    Stroke([Point; 2], f32),
}

pub struct Canvas {
    /// Columns and rows.
    size: Point,
    shapes: Vec<(Shape, u32)>,
}

impl Canvas {
    /// A frame of this colour.
    pub fn new(rows: i32, columns: i32, frame: u32) -> Self {
        let mut canvas = Self { size: (columns as f32, rows as f32), shapes: Vec::new() };
        let (corner, size) = canvas.frame();
        canvas.shapes.push((Shape::Rectangle(corner, size), frame));
        canvas
    }

    pub fn tile(&mut self, cell: Cell, rgb: u32) {
        let corner = (cell.column as f32 - 0.46, cell.row as f32 - 0.46);
        self.shapes.push((Shape::Rectangle(corner, (0.92, 0.92)), rgb));
    }

    pub fn disc(&mut self, cell: Cell, radius: f32, rgb: u32) {
        self.shapes.push((Shape::Disc((cell.column as f32, cell.row as f32), radius), rgb));
    }

    pub fn stroke(&mut self, ends: [Point; 2], width: f32, rgb: u32) {
        self.shapes.push((Shape::Stroke(ends, width), rgb));
    }

    /// The frame is in the middle of the picture.
    pub fn png(&self) -> Vec<u8> {
        let ((columns, rows), width, height) = (self.size, WIDTH as f32, HEIGHT as f32);
        let side = ((width - 2.0 * MARGIN) / columns).min((height - 2.0 * MARGIN) / rows);
        let (left, top) =
            ((width - side * (columns - 1.0)) / 2.0, (height - side * (rows - 1.0)) / 2.0);
        let to_pixels = Transform::from_row(side, 0.0, 0.0, side, left, top);
        let mut pixels = Pixmap::new(WIDTH, HEIGHT).expect("the size is not zero");
        pixels.fill(colour(PAPER));
        for (shape, rgb) in &self.shapes {
            let path = match *shape {
                Shape::Rectangle((x, y), (width, height)) => {
                    Rect::from_xywh(x, y, width, height).map(PathBuilder::from_rect)
                }
                Shape::Disc((x, y), radius) => PathBuilder::from_circle(x, y, radius),
                Shape::Stroke([from, to], width) => {
                    let mut line = PathBuilder::new();
                    line.move_to(from.0, from.1);
                    line.line_to(to.0, to.1);
                    let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
                    line.finish().and_then(|line| line.stroke(&stroke, side))
                }
            };
            let mut paint = Paint::default();
            paint.set_color(colour(*rgb));
            path.inspect(|path| pixels.fill_path(path, &paint, FillRule::Winding, to_pixels, None));
        }
        let mut file = Vec::new();
        let encoder = image::codecs::png::PngEncoder::new(&mut file);
        encoder
            .write_image(pixels.data(), WIDTH, HEIGHT, image::ExtendedColorType::Rgba8)
            .expect("memory can be written");
        file
    }

    pub fn svg(&self) -> String {
        let ((x, y), (width, height)) = self.frame();
        let mut svg = format!(r#"<svg viewBox="{x} {y} {width} {height}" stroke-linecap="round">"#);
        for (shape, rgb) in &self.shapes {
            _ = match shape {
                Shape::Rectangle((x, y), (width, height)) => write!(
                    svg,
                    r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx=".1" fill="#{rgb:06x}"/>"##
                ),
                Shape::Disc((x, y), radius) => {
                    write!(svg, r##"<circle cx="{x}" cy="{y}" r="{radius}" fill="#{rgb:06x}"/>"##)
                }
                Shape::Stroke([(x1, y1), (x2, y2)], width) => write!(
                    svg,
                    r##"<path d="M{x1} {y1}L{x2} {y2}" stroke-width="{width}" stroke="#{rgb:06x}"/>"##
                ),
            };
        }
        svg + "</svg>"
    }

    /// Its corner and its size.
    fn frame(&self) -> (Point, Point) {
        let (columns, rows) = self.size;
        let border = rows / 36.0;
        ((-0.5 - border, -0.5 - border), (columns + 2.0 * border, rows + 2.0 * border))
    }
}

fn colour(rgb: u32) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color::from_rgba8(red, green, blue, 255)
}
