//! Keeps a [`Ledger`] in step with the server.

use std::{cell::RefCell, ops::Deref, rc::Rc};

use domain::{Action, GameId, Recorded};
use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::{
    commands::{self, Receipt},
    log,
    reducer::{Ledger, Pending},
    tally,
};
use crate::{
    host,
    online::{
        api::{self, Failure, server_time, socket},
        session::use_session,
    },
    ui::sound::{self, Sound},
};

#[derive(Clone, PartialEq)]
pub enum GameState {
    Loading,
    Missing,
    Failed(Failure),
    Ready(LiveGame),
}

/// A game of any kind at one instant, and the way to act in it. Cheap to clone and to compare.
#[derive(Clone)]
pub struct LiveGame {
    ledger: Rc<Ledger>,
    courier: Rc<Courier>,
}

impl PartialEq for LiveGame {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.ledger, &other.ledger)
    }
}

impl Deref for LiveGame {
    type Target = Ledger;

    fn deref(&self) -> &Ledger {
        &self.ledger
    }
}

impl LiveGame {
    pub fn id(&self) -> GameId {
        self.courier.id
    }

    /// Queues a command. If it is refused, here or by the server, a toast gives the reason.
    pub fn send(&self, action: Action) {
        let (key, now) = (api::idempotency_key(), server_time::now());
        if let Err(refusal) = self.courier.change(|ledger| ledger.ask(key, action, now)) {
            complain(&refusal.into());
        }
    }

    pub fn on<Event>(&self, action: Action) -> Callback<Event> {
        let game = self.clone();
        Callback::from(move |_| game.send(action.clone()))
    }
}

/// The page's end of a game. Empty once the page has moved on.
type Outlet = Rc<RefCell<Option<Page>>>;

struct Page {
    state: UseStateSetter<GameState>,
    events: Option<socket::Handle>,
}

fn show(outlet: &Outlet, next: GameState) {
    let state = outlet.borrow().as_ref().map(|page| page.state.clone());
    if let Some(state) = state {
        state.set(next);
    }
}

/// Outlives its page until the queue is empty, so that leaving a page loses no move.
struct Courier {
    id: GameId,
    ledger: RefCell<Rc<Ledger>>,
    outlet: Outlet,
}

impl Courier {
    fn start(id: GameId, ledger: Ledger, outlet: Outlet) {
        let courier = Rc::new(Self { id, ledger: RefCell::new(Rc::new(ledger)), outlet });
        if let Some(page) = courier.outlet.borrow_mut().as_mut() {
            let (asked, told) = (courier.clone(), courier.clone());
            let version = move || asked.ledger.borrow().confirmed().version();
            page.events = Some(log::follow(id, version, move |event| told.receive(event)));
        }
        courier.change(|_| ());
    }

    fn receive(self: &Rc<Self>, event: Result<Recorded, Failure>) {
        match event.and_then(|event| Ok(self.change(|ledger| ledger.receive([event]))?)) {
            // The socket and the session see to these.
            Err(failure) if failure.is_passing() || failure == Failure::SignedOut => {}
            // A board that can no longer follow the server's must not stay on show.
            Err(failure) => {
                show(&self.outlet, GameState::Failed(failure));
                self.outlet.take();
            }
            Ok(()) => {}
        }
    }

    /// Changes the ledger, sends what has become due, and draws the result.
    fn change<T>(self: &Rc<Self>, change: impl FnOnce(&mut Ledger) -> T) -> T {
        let mut ledger = Ledger::clone(&self.ledger.borrow());
        let result = change(&mut ledger);
        for pending in ledger.dispatch() {
            spawn_local(self.clone().deliver(pending));
        }
        let ledger = Rc::new(ledger);
        self.ledger.replace(ledger.clone());
        show(&self.outlet, GameState::Ready(LiveGame { ledger, courier: self.clone() }));
        result
    }

    async fn deliver(self: Rc<Self>, Pending { key, command, .. }: Pending) {
        let request =
            commands::request(self.id, &command.action, command.expected_version, key.clone());
        let _guard = ask_before_unloading();
        // Moves wait behind an offer, so one that is over its quota is given up at once.
        let is_offer = matches!(command.action, Action::Offer(_));
        match socket::call::<Receipt>(request, |failure| failure.is_passing() && !is_offer).await {
            Ok(receipt) => {
                tally::count_command(&command.action);
                let version = receipt.game().map(|game| game.version).unwrap_or_default();
                self.change(|ledger| ledger.accept(&key, version));
            }
            Err(failure) => {
                complain(&failure);
                self.change(|ledger| ledger.roll_back(&key));
            }
        }
    }
}

/// The queue is only in memory, and its moves are already on the board.
fn ask_before_unloading() -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(
        &host::window(),
        "beforeunload",
        options,
        Event::prevent_default,
    )
}

fn complain(failure: &Failure) {
    failure.toast();
    sound::play(Sound::Refused);
}

/// Follows a game as the viewer sees it. The callback starts again after a failure.
#[hook]
pub fn use_game(id: GameId) -> (GameState, Callback<()>) {
    let session = use_session();
    let state = use_state(|| GameState::Loading);
    let round = use_state(|| 0_u32);

    use_effect_with((id, session.changes(), *round), {
        let state = state.setter();
        move |&(id, ..)| {
            let outlet = Rc::new(RefCell::new(Some(Page { state, events: None })));
            let closing = outlet.clone();
            spawn_local(async move {
                match log::load(id).await {
                    Ok(Some(ledger)) => Courier::start(id, ledger, outlet),
                    Ok(None) => show(&outlet, GameState::Missing),
                    Err(failure) => show(&outlet, GameState::Failed(failure)),
                }
            });
            move || drop(closing.take())
        }
    });

    let current = (*state).clone();
    let retry = Callback::from(move |()| {
        state.set(GameState::Loading);
        round.set(*round + 1);
    });
    api::use_recovery(
        matches!(&current, GameState::Failed(failure) if failure.is_passing()),
        retry.clone(),
    );
    (current, retry)
}
