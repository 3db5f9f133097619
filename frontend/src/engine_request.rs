//! Requests to the engine, which runs in a worker that is fetched when it is first needed.

use domain::{Cell, Position};
use engine::Analysis;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

use crate::host;

#[derive(PartialEq)]
struct EngineRequest {
    position: Position,
    /// 0 asks for an analysis.
    level: u8,
    millis: u32,
}

/// Asks for the computer's move at a level, no sooner than some milliseconds. `None` is a failure.
#[hook]
pub fn use_computer_move(due: Option<(Position, u8, u32)>, on_move: Callback<Option<Cell>>) {
    let request = due.map(|(position, level, millis)| EngineRequest { position, level, millis });
    use_engine(
        request,
        on_move.reform(|(label, _): (Option<String>, _)| Cell::from_label(&label?)),
    );
}

/// Asks for ever deeper analyses for up to some milliseconds. Each comes with whether it is the
/// last. `None` is a failure.
#[hook]
pub fn use_analysis(due: Option<(Position, u32)>, on_report: Callback<(Option<Analysis>, bool)>) {
    let request = due.map(|(position, millis)| EngineRequest { position, level: 0, millis });
    let read = |json: Option<String>| serde_json::from_str(&json?).ok();
    use_engine(request, on_report.reform(move |(json, is_last)| (read(json), is_last)));
}

/// A request is cancelled when it changes. Its replies go to the callback of the latest render.
#[hook]
fn use_engine(request: Option<EngineRequest>, on_reply: Callback<(Option<String>, bool)>) {
    let latest = use_mut_ref(Callback::noop);
    latest.replace(on_reply);
    use_effect_with(request, move |request| {
        let listener = Closure::new(move |reply, is_last| {
            let on_reply = latest.borrow().clone();
            on_reply.emit((reply, is_last));
        });
        let cancel = request
            .as_ref()
            .map(|it| host::think(&it.position.pack(), it.level, it.millis, &listener));
        move || {
            let _ = cancel.map(|cancel| cancel.call0(&JsValue::NULL));
            drop(listener);
        }
    });
}
