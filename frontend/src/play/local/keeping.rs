//! Keeps each game across reloads, and the same in every tab that shows it.

use gloo_events::EventListener;
use js_sys::{Date, Math};
use yew::prelude::*;

use super::{
    reducer::{Action, Change, Obstacle, Series},
    saved::{SCORE, Saved, Score},
};
use crate::{host, storage};

pub fn open() -> Result<Series, Obstacle> {
    let series = Series::open(&query(), &read(), unused_id())?;
    // The first format holds the score in a game's entry, which may be discarded.
    if series.score != Score::default() {
        storage::write(SCORE, &series.score.write());
    }
    Ok(series)
}

pub fn read() -> Saved {
    Saved::read(storage::names(), storage::read)
}

/// At random, so that two tabs need not agree on it.
pub fn unused_id() -> u32 {
    1 + (Math::random() * 1e9) as u32
}

/// Drops the link or the entry of storage that is in the way.
pub fn clear(obstacle: &Obstacle) {
    match obstacle {
        Obstacle::BadLink(_) => host::show_address("/game"),
        Obstacle::Damaged(name, _) => storage::remove(name),
    }
}

/// Saves each change, and returns whether that worked. The caller is drawn again when another tab
/// changes storage.
#[hook]
pub fn use_keeping(series: &UseReducerHandle<Series>) -> bool {
    let kept = use_state_eq(|| true);
    let redraw = use_force_update();
    use_effect_with((**series).clone(), {
        let kept = kept.setter();
        move |series| {
            if series.is_started && series.last_change != Change::Opened {
                let saved = save(series);
                kept.set(saved);
                // Without storage, the address itself carries the game through a reload.
                host::show_address(&if saved {
                    series.game.address()
                } else {
                    format!("/game?{}", series.game.link())
                });
            } else if series.is_started {
                host::show_address(&series.game.address());
            }
        }
    });
    let dispatcher = series.dispatcher();
    use_effect_with(*kept, move |&kept| {
        // A page that comes back through the Back button has missed the storage events.
        let listeners = ["storage", "pageshow"].map(|event| {
            let (series, redraw) = (dispatcher.clone(), redraw.clone());
            EventListener::new(&host::window(), event, move |_| {
                // After a failed save, storage holds an older state of this game.
                if kept {
                    series.dispatch(Action::Adopt(read(), query()));
                }
                redraw.force_update();
            })
        });
        || drop(listeners)
    });
    *kept
}

fn save(Series { game, score, .. }: &Series) -> bool {
    if !storage::write(SCORE, &score.write()) {
        return false;
    }
    let mut played_at = (Date::now() / 1000.0) as u32;
    for (other, at) in read().games.iter().filter(|(other, _)| other.id != game.id) {
        // This game must be the latest, even within one second or after the clock is set back.
        played_at = played_at.max(at.saturating_add(1));
        if !other.is_worth_keeping() {
            storage::remove(&other.entry_name());
        }
    }
    storage::write(&game.entry_name(), &game.write(played_at))
}

fn query() -> String {
    host::window().location().search().unwrap_or_default()
}
