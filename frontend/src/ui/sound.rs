//! Short tones, made on the spot so that there is nothing to download.

use wasm_bindgen::JsValue;
use web_sys::{AudioContext, OscillatorType};

use crate::preferences;

const NOTE_SECONDS: f64 = 0.11;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sound {
    Move,
    Refused,
    GameOver,
    Notice,
}

thread_local! {
    static AUDIO: Option<AudioContext> = AudioContext::new().ok();
}

/// Plays `sound` if sounds are on.
pub fn play(sound: Sound) {
    if preferences::SOUNDS.is_on() {
        let notes: &[f32] = match sound {
            Sound::Move => &[392.0],
            Sound::Refused => &[165.0, 147.0],
            Sound::GameOver => &[523.0, 659.0, 784.0],
            Sound::Notice => &[659.0, 880.0],
        };
        // A device without a speaker is no reason to stop a game.
        let _ = AUDIO.with(|audio| audio.as_ref().map(|audio| play_notes(audio, notes)));
    }
}

fn play_notes(audio: &AudioContext, notes: &[f32]) -> Result<(), JsValue> {
    let _ = audio.resume()?;
    let mut start = audio.current_time();
    for &hertz in notes {
        let (tone, volume, end) =
            (audio.create_oscillator()?, audio.create_gain()?, start + 2.0 * NOTE_SECONDS);
        tone.set_type(OscillatorType::Triangle);
        tone.frequency().set_value(hertz);
        volume
            .gain()
            .set_value_at_time(0.2, start)?
            .exponential_ramp_to_value_at_time(0.001, end)?;
        tone.connect_with_audio_node(&volume)?.connect_with_audio_node(&audio.destination())?;
        tone.start_with_when(start)?;
        tone.stop_with_when(end)?;
        start += NOTE_SECONDS;
    }
    Ok(())
}
