//! Keeps the game across reloads, and the same in every tab.

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::StorageEvent;
use yew::prelude::*;

use domain::line::LineRules;

use super::reducer::{Action, Change, Obstacle, Series};
use crate::{host, line::link, storage};

const SAVED: &str = "v1.device-game";

pub fn open() -> Result<Series, Obstacle> {
    let query = host::window().location().search().unwrap_or_default();
    Series::open(&query, storage::read(SAVED).as_deref())
}

/// Drops the link or the saved game that is in the way.
pub fn clear(obstacle: &Obstacle) {
    match obstacle {
        Obstacle::BadLink(_) => host::show_address("/game"),
        Obstacle::Damaged(_) => storage::remove(SAVED),
    }
}

/// Saves each change, and returns whether that worked. A link that is only looked at saves nothing,
/// so it does not replace the game that was being played.
#[hook]
pub fn use_keeping(series: &UseReducerHandle<Series>) -> bool {
    let kept = use_state_eq(|| true);
    use_effect_with((**series).clone(), {
        let kept = kept.setter();
        move |series| {
            if series.last_change != Change::Opened {
                let saved = storage::write(SAVED, &series.write());
                kept.set(saved);
                // Without storage, the address itself carries the game through a reload.
                host::show_address(&if saved {
                    address(series.board.rules())
                } else {
                    format!("/game?{}", series.link())
                });
            }
        }
    });
    use_effect_with(series.dispatcher(), |series| {
        let series = series.clone();
        let listener = EventListener::new(&host::window(), "storage", move |event| {
            if let Some(theirs) = event.dyn_ref().and_then(saved_by_another_tab) {
                host::show_address(&address(theirs.board.rules()));
                series.dispatch(Action::Adopt(theirs));
            }
        });
        || drop(listener)
    });
    *kept
}

fn saved_by_another_tab(event: &StorageEvent) -> Option<Series> {
    event.key().filter(|key| *key == storage::key(SAVED))?;
    Series::read(&event.new_value()?).ok()
}

/// It names the rules, so that a reload is prerendered with the right board.
fn address(rules: LineRules) -> String {
    if rules == LineRules::TIC_TAC_TOE {
        "/game".into()
    } else {
        format!("/game?{}", link::of_rules(rules))
    }
}
