//! The engine, as `static/scripts/engine-worker.js` calls it. It links none of the app.

use domain::Position;
use engine::{Analyser, Level, connect_four::book};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = performance)]
extern "C" {
    fn now() -> f64;
}

fn main() {}

/// The label of the cell that the computer plays.
#[wasm_bindgen]
pub fn choose(position: &[u8], level: i32, seed: u32, millis: f64) -> Option<String> {
    let board = Position::unpack(position)?;
    let cell = engine::best_cell(&board, Level::new(level).ok()?, seed.into(), after(millis))?;
    Some(cell.to_string())
}

#[wasm_bindgen(js_name = needsBook)]
pub fn needs_book(position: &[u8]) -> bool {
    matches!(Position::unpack(position), Some(Position::Line(board)) if book::covers(&board))
}

#[wasm_bindgen(js_name = loadBook)]
pub fn load_book(file: &[u8]) {
    book::load(file);
}

#[wasm_bindgen]
pub struct Analysis(Analyser);

#[wasm_bindgen]
impl Analysis {
    pub fn of(position: &[u8]) -> Option<Self> {
        Position::unpack(position).map(|board| Self(Analyser::new(&board)))
    }

    /// The JSON of the analysis after this much more searching.
    pub fn think(&mut self, millis: f64) -> Option<String> {
        serde_json::to_string(&self.0.think(after(millis))).ok()
    }

    #[wasm_bindgen(js_name = isComplete)]
    pub fn is_complete(&self) -> bool {
        self.0.is_complete()
    }
}

fn after(millis: f64) -> impl FnMut() -> bool {
    let deadline = now() + millis;
    move || now() >= deadline
}
