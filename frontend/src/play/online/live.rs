//! Keeps a [`Ledger`] in step with the server.

use std::{
    cell::{Cell, RefCell},
    ops::Deref,
    rc::Rc,
};

use domain::{Action, GameId, Recorded, reasons};
use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::StorageEvent;
use yew::prelude::*;

use super::{
    log,
    outbox::{self, Unsent},
    reducer::Ledger,
};
use crate::{
    api::{self, Failure, server_time, session::use_session, socket},
    host, t,
    ui::toast,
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
        match self.courier.change(|ledger| ledger.ask(key, action, now)) {
            Ok(Some(command)) => outbox::keep(self.id(), &command),
            Ok(None) => {}
            Err(refusal) => outbox::complain(&refusal.into()),
        }
    }

    pub fn on<Event>(&self, action: Action) -> Callback<Event> {
        let game = self.clone();
        Callback::from(move |_| game.send(action.clone()))
    }
}

/// Long enough for another tab with a working connection to have sent its own command.
const OTHER_TAB_MS: u32 = 1000;

/// The page's end of a game. Empty once the page has moved on.
type Outlet = Rc<RefCell<Option<Page>>>;

struct Page {
    state: UseStateSetter<GameState>,
    reload: Callback<()>,
    events: Option<socket::Handle>,
    other_tabs: Option<EventListener>,
}

fn show(outlet: &Outlet, next: GameState) {
    let state = outlet.borrow().as_ref().map(|page| page.state.clone());
    if let Some(state) = state {
        state.set(next);
    }
}

/// Outlives its page until the queue is empty, so that leaving a page delays no move.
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
            page.other_tabs = Some(courier.clone().watch_other_tabs());
        }
        courier.restore();
    }

    fn restore(self: &Rc<Self>) {
        self.change(|ledger| ledger.restore(outbox::of_game(self.id)));
    }

    /// Takes on what another tab leaves unsent, since that tab may close.
    fn watch_other_tabs(self: Rc<Self>) -> EventListener {
        let timer = Cell::new(None);
        EventListener::new(&host::window(), "storage", move |event| {
            let key = event.unchecked_ref::<StorageEvent>().key().unwrap_or_default();
            if outbox::is_entry_of(self.id, &key) {
                let courier = self.clone();
                timer.set(Some(Timeout::new(OTHER_TAB_MS, move || courier.restore())));
            }
        })
    }

    fn receive(self: &Rc<Self>, event: Result<Recorded, Failure>) {
        let has_gone_back = match &event {
            Ok(event) => self.ledger.borrow().contradicts(event),
            Err(failure) => failure.is(reasons::VERSION_UNKNOWN),
        };
        if has_gone_back {
            return self.reload();
        }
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

    /// The server's database has gone back, so the log on this page is no longer the game's.
    fn reload(&self) {
        if let Some(page) = self.outlet.take() {
            toast::info(t!("news-went-back"));
            page.reload.emit(());
        }
    }

    /// Changes the ledger, sends what has become due, and draws the result.
    fn change<T>(self: &Rc<Self>, change: impl FnOnce(&mut Ledger) -> T) -> T {
        let mut ledger = Ledger::clone(&self.ledger.borrow());
        let result = change(&mut ledger);
        for command in ledger.dispatch() {
            spawn_local(self.clone().deliver(command));
        }
        let ledger = Rc::new(ledger);
        self.ledger.replace(ledger.clone());
        show(&self.outlet, GameState::Ready(LiveGame { ledger, courier: self.clone() }));
        result
    }

    async fn deliver(self: Rc<Self>, command: Unsent) {
        let _guard = ask_before_unloading();
        match outbox::deliver(self.id, &command).await {
            Ok(version) => self.change(|ledger| ledger.accept(&command.key, version)),
            Err(_) => self.change(|ledger| ledger.roll_back(&command.key)),
        }
    }
}

/// A closed tab sends nothing until the app is opened again, and the player's clock runs on.
fn ask_before_unloading() -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(
        &host::window(),
        "beforeunload",
        options,
        Event::prevent_default,
    )
}

/// Follows a game as the viewer sees it. The callback starts again after a failure.
#[hook]
pub fn use_game(id: GameId) -> (GameState, Callback<()>) {
    let session = use_session();
    let state = use_state(|| GameState::Loading);
    let round = use_state(|| 0_u32);
    let retry = {
        let (state, round) = (state.setter(), round.clone());
        Callback::from(move |()| {
            state.set(GameState::Loading);
            round.set(*round + 1);
        })
    };

    use_effect_with((id, session.changes(), *round), {
        let (state, reload) = (state.setter(), retry.clone());
        move |&(id, ..)| {
            let page = Page { state, reload, events: None, other_tabs: None };
            let outlet = Rc::new(RefCell::new(Some(page)));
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
    api::use_recovery(
        matches!(&current, GameState::Failed(failure) if failure.is_passing()),
        retry.clone(),
    );
    (current, retry)
}
