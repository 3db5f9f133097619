//! Steps back and forth through the moves of any game.

mod panel;
mod state;

use std::{cell::Cell, rc::Rc};

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
pub use panel::Panel;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use self::state::{Action, ReplayState};
use crate::{host, i18n, t};

const AUTOPLAY_MS: u32 = 900;
/// These have their own use for the arrow keys.
const OWN_ARROWS: &str = "[role=grid], [role=tablist], dialog, input, select, textarea";

#[derive(Clone, PartialEq)]
pub struct Replay {
    state: ReplayState,
    total: usize,
    /// The total when the viewer last stepped.
    known: Rc<Cell<usize>>,
    dispatcher: UseReducerDispatcher<ReplayState>,
}

impl Replay {
    /// How many moves the board should show.
    pub fn shown(&self) -> usize {
        self.state.shown(self.total)
    }

    pub fn is_live(&self) -> bool {
        self.shown() == self.total
    }

    /// Why the viewer cannot move: an earlier position is shown, or else `otherwise`.
    pub fn locked(&self, otherwise: &Option<AttrValue>) -> Option<AttrValue> {
        if self.is_live() { otherwise.clone() } else { Some(t!("replay-locked").into()) }
    }

    /// Follows the game from now on, even if a link had pinned what was then its last move.
    pub fn follow(&self) {
        self.send(Action::Last);
    }

    /// Shows `count` moves of a game that is about to have `total`.
    pub fn jump(&self, count: usize, total: usize) {
        self.known.set(total);
        self.dispatcher.dispatch((Action::Show(count), total));
    }

    fn send(&self, action: Action) {
        self.dispatcher.dispatch((action, self.total));
    }

    fn callback<Event>(&self, action: impl Fn(Event) -> Action + 'static) -> Callback<Event> {
        let replay = self.clone();
        Callback::from(move |event| replay.send(action(event)))
    }
}

/// The replay of a game of `total` moves. It starts at `?move=N`, and otherwise follows the game.
#[hook]
pub fn use_replay(total: usize) -> Replay {
    let state = use_reducer_eq(|| {
        ReplayState::at(host::query("move").and_then(|number| number.parse().ok()))
    });
    let known = use_ref(|| Cell::new(total));
    let replay = Replay { state: *state, total, known, dispatcher: state.dispatcher() };

    use_effect_with(total, {
        let replay = replay.clone();
        move |&total| {
            // After a takeback or a restart, the move being looked at may be gone.
            if replay.known.replace(total) > total {
                replay.follow();
            }
        }
    });

    use_effect_with(replay.clone(), |replay| {
        let (ticking, stepping) = (replay.clone(), replay.clone());
        let timer = replay
            .state
            .playing
            .then(|| Timeout::new(AUTOPLAY_MS, move || ticking.send(Action::Tick)));
        let keys = EventListener::new(&host::document(), "keydown", move |event| {
            if let Some(action) = event.dyn_ref().and_then(arrow) {
                stepping.send(action);
            }
        });
        || drop((timer, keys))
    });
    replay
}

fn arrow(event: &KeyboardEvent) -> Option<Action> {
    let taken = event.target_dyn_into::<Element>()?.closest(OWN_ARROWS).ok()?.is_some();
    if taken || event.alt_key() || event.ctrl_key() || event.meta_key() || event.shift_key() {
        return None;
    }
    match (event.key().as_str(), i18n::is_right_to_left()) {
        ("ArrowLeft", false) | ("ArrowRight", true) => Some(Action::Previous),
        ("ArrowRight", false) | ("ArrowLeft", true) => Some(Action::Next),
        _ => None,
    }
}
