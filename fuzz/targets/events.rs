//! A damaged stream is refused and never a panic, and a sound one can be shown and timed.

#![no_main]

use domain::{Context, Game, Recorded, Timestamp, record};
use serde_json::Value;

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    let Ok(mut json) = serde_json::from_slice(json) else { return };
    push_to_edges(&mut json);
    let Ok(stream) = serde_json::from_value::<Vec<Recorded>>(json) else { return };
    let Ok(game) = Game::fold(&stream) else { return };

    let stored = serde_json::to_vec(&stream).unwrap();
    assert_eq!(serde_json::from_slice::<Vec<Recorded>>(&stored).unwrap(), stream);
    _ = (game.deadline(), game.due_event(&Context::at(Timestamp(1_800_000_000_000))));
    for viewer in game.players().map(Some).chain([None]) {
        record::move_text(&game.view(viewer), &[]);
    }
});

/// A mutation changes a digit far more often than it writes an extreme number, so the last digit
/// of a long number chooses one.
fn push_to_edges(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(push_to_edges),
        Value::Object(fields) => fields.values_mut().for_each(push_to_edges),
        _ => match json.as_u64().filter(|&number| number > 99).map(|number| number % 10) {
            Some(1 | 2) => *json = i64::MAX.into(),
            Some(3 | 4) => *json = i64::MIN.into(),
            Some(5) => *json = i32::MAX.into(),
            Some(6) => *json = i32::MIN.into(),
            _ => {}
        },
    }
}
