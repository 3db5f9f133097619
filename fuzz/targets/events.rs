//! A damaged stream is a misfit and never a panic, and a sound one can be shown and timed.

#![no_main]

use domain::{Context, Game, Recorded, Timestamp, record};

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    let Ok(stream) = serde_json::from_slice::<Vec<Recorded>>(json) else { return };
    let Ok(game) = Game::fold(&stream) else { return };

    let stored = serde_json::to_vec(&stream).unwrap();
    assert_eq!(serde_json::from_slice::<Vec<Recorded>>(&stored).unwrap(), stream);
    _ = (game.deadline(), game.lapse(&Context::at(Timestamp(1_800_000_000_000))));
    for viewer in game.players().map(Some).chain([None]) {
        record::move_text(&game.view(viewer), &[]);
    }
});
