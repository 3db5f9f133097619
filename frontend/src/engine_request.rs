//! Questions to the engine, which runs in a worker that is fetched when it is first needed.

use domain::{Cell, line::LineBoard};
use engine::Analysis;
use js_sys::Function;
use wasm_bindgen::prelude::*;

use crate::host;

/// A question that is being worked on. Dropping it withdraws the question.
pub struct Thought {
    withdraw: Function,
    _listener: Closure<dyn Fn(Option<String>, bool)>,
}

impl Thought {
    /// The computer's move, no sooner than `pause` milliseconds. `None` if the engine failed.
    pub fn of_move(
        board: &LineBoard,
        level: u8,
        pause: u32,
        listener: impl Fn(Option<Cell>) + 'static,
    ) -> Self {
        Self::ask(board, level, pause, move |label, _| {
            listener(label.as_deref().and_then(Cell::from_label));
        })
    }

    /// Ever deeper analyses for up to `millis`, each with whether it is the last. `None` if the
    /// engine failed.
    pub fn of_analysis(
        board: &LineBoard,
        millis: u32,
        listener: impl Fn(Option<Analysis>, bool) + 'static,
    ) -> Self {
        Self::ask(board, 0, millis, move |json, is_last| {
            listener(json.and_then(|json| serde_json::from_str(&json).ok()), is_last);
        })
    }

    fn ask(
        board: &LineBoard,
        level: u8,
        millis: u32,
        listener: impl Fn(Option<String>, bool) + 'static,
    ) -> Self {
        let listener = Closure::new(listener);
        Self {
            withdraw: host::think(
                &domain::Position::from(board.clone()).pack(),
                level,
                millis,
                &listener,
            ),
            _listener: listener,
        }
    }
}

impl Drop for Thought {
    fn drop(&mut self) {
        let _ = self.withdraw.call0(&JsValue::NULL);
    }
}
