//! Keeps an [`OptimisticGame`] in step with the server.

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
    state::OptimisticGame,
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
    game: Rc<OptimisticGame>,
    sender: Rc<CommandSender>,
}

impl PartialEq for LiveGame {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.game, &other.game)
    }
}

impl Deref for LiveGame {
    type Target = OptimisticGame;

    fn deref(&self) -> &OptimisticGame {
        &self.game
    }
}

impl LiveGame {
    pub fn id(&self) -> GameId {
        self.sender.id
    }

    /// Queues a command. If it is refused, here or by the server, a toast gives the reason.
    pub fn send(&self, action: Action) {
        let (key, now) = (api::idempotency_key(), server_time::now());
        match self.sender.change(|game| game.enqueue(key, action, now)) {
            Ok(Some(command)) => outbox::save(self.id(), &command),
            Ok(None) => {}
            Err(refusal) => outbox::report_failure(&refusal.into()),
        }
    }

    pub fn on<Event>(&self, action: Action) -> Callback<Event> {
        let game = self.clone();
        Callback::from(move |_| game.send(action.clone()))
    }
}

/// Long enough for another tab with a working connection to have sent its own command.
const OTHER_TAB_MS: u32 = 1000;

/// The page that shows the game. Empty once that page has closed.
type PageHandle = Rc<RefCell<Option<Page>>>;

struct Page {
    state: UseStateSetter<GameState>,
    reload: Callback<()>,
    events: Option<socket::Handle>,
    other_tabs: Option<EventListener>,
}

fn show(page: &PageHandle, next: GameState) {
    let state = page.borrow().as_ref().map(|page| page.state.clone());
    if let Some(state) = state {
        state.set(next);
    }
}

/// Outlives its page until the queue is empty, so that leaving a page delays no move.
struct CommandSender {
    id: GameId,
    game: RefCell<Rc<OptimisticGame>>,
    page: PageHandle,
}

impl CommandSender {
    fn start(id: GameId, game: OptimisticGame, page: PageHandle) {
        let sender = Rc::new(Self { id, game: RefCell::new(Rc::new(game)), page });
        if let Some(page) = sender.page.borrow_mut().as_mut() {
            let (reader, receiver) = (sender.clone(), sender.clone());
            let version = move || reader.game.borrow().confirmed().version();
            page.events = Some(log::follow(id, version, move |event| receiver.receive(event)));
            page.other_tabs = Some(sender.clone().watch_other_tabs());
        }
        sender.restore();
    }

    fn restore(self: &Rc<Self>) {
        self.change(|game| game.restore(outbox::of_game(self.id)));
    }

    /// Sends what another tab leaves unsent, since that tab may close.
    fn watch_other_tabs(self: Rc<Self>) -> EventListener {
        let timer = Cell::new(None);
        EventListener::new(&host::window(), "storage", move |event| {
            let key = event.unchecked_ref::<StorageEvent>().key().unwrap_or_default();
            if outbox::is_entry_of(self.id, &key) {
                let sender = self.clone();
                timer.set(Some(Timeout::new(OTHER_TAB_MS, move || sender.restore())));
            }
        })
    }

    fn receive(self: &Rc<Self>, event: Result<Recorded, Failure>) {
        let is_rolled_back = match &event {
            Ok(event) => self.game.borrow().contradicts(event),
            Err(failure) => failure.is(reasons::VERSION_UNKNOWN),
        };
        if is_rolled_back {
            return self.reload();
        }
        match event.and_then(|event| Ok(self.change(|game| game.receive([event]))?)) {
            // The socket and the session handle these.
            Err(failure) if failure.is_passing() || failure == Failure::SignedOut => {}
            // A board that can no longer follow the server's must not stay on screen.
            Err(failure) => {
                show(&self.page, GameState::Failed(failure));
                self.page.take();
            }
            Ok(()) => {}
        }
    }

    /// The server's database has been restored to an earlier state, so the log on this page is no longer the game's.
    fn reload(&self) {
        if let Some(page) = self.page.take() {
            toast::info(t!("news-went-back"));
            page.reload.emit(());
        }
    }

    /// Changes the game, sends what has become due, and draws the result.
    fn change<T>(self: &Rc<Self>, change: impl FnOnce(&mut OptimisticGame) -> T) -> T {
        let mut game = OptimisticGame::clone(&self.game.borrow());
        let result = change(&mut game);
        for command in game.dispatch() {
            spawn_local(self.clone().deliver(command));
        }
        let game = Rc::new(game);
        self.game.replace(game.clone());
        show(&self.page, GameState::Ready(LiveGame { game, sender: self.clone() }));
        result
    }

    async fn deliver(self: Rc<Self>, command: Unsent) {
        let _guard = ask_before_unloading();
        match outbox::deliver(self.id, &command).await {
            Ok(version) => self.change(|game| game.accept(&command.key, version)),
            Err(_) => self.change(|game| game.roll_back(&command.key)),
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
            let page = Rc::new(RefCell::new(Some(page)));
            let closing = page.clone();
            spawn_local(async move {
                match log::load(id).await {
                    Ok(Some(game)) => CommandSender::start(id, game, page),
                    Ok(None) => show(&page, GameState::Missing),
                    Err(failure) => show(&page, GameState::Failed(failure)),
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
