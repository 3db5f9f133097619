//! Hooks through which components run queries, subscriptions and mutations.

use std::{cell::Cell, rc::Rc};

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::{
    Failure, Operation, Request,
    http::fetch,
    operation::read,
    session::use_session,
    socket::{self, Connection},
};
use crate::ui;

/// A query's reply, or the lack of one.
pub struct Query<Data> {
    /// `None` while it is loading for the first time.
    pub result: Option<Result<Rc<Data>, Failure>>,
    /// Asks again. The old data stays until the new arrives.
    pub reload: Callback<()>,
}

impl<Data> Query<Data> {
    pub fn data(&self) -> Option<&Data> {
        self.result.as_ref()?.as_deref().ok()
    }

    /// Draws the data, or else the loading or the error state.
    pub fn view(&self, draw: impl FnOnce(&Data) -> Html) -> Html {
        match &self.result {
            None => html! { <ui::Loading /> },
            Some(Ok(data)) => draw(data),
            Some(Err(failure)) => {
                html! { <ui::Failed message={failure.to_text()} on_retry={&self.reload} /> }
            }
        }
    }
}

type Answer<Data> = (Request, Result<Rc<Data>, Failure>);

/// Runs a query, and again when its variables or the viewer change. After a failure it also runs
/// again once the server is back.
#[hook]
pub fn use_query<O: Operation>(variables: O::Variables) -> Query<O::Data> {
    let request = Request::new::<O>(variables);
    let answer = use_state(|| None::<Answer<O::Data>>);
    let round = use_state(|| 0_u32);
    let result = answer.as_ref().filter(|(asked, _)| *asked == request).map(|it| it.1.clone());
    let has_failed = matches!(result, Some(Err(_)));

    let session = use_session();
    use_effect_with((request, session.changes(), *round), {
        let answer = answer.setter();
        move |(request, ..)| {
            let (request, is_wanted) = (request.clone(), Rc::new(Cell::new(true)));
            let still_wanted = is_wanted.clone();
            spawn_local(async move {
                let result = fetch(&request, true).await.and_then(read).map(Rc::new);
                if still_wanted.get() {
                    answer.set(Some((request, result)));
                }
            });
            move || is_wanted.set(false)
        }
    });

    let reload = Callback::from(move |()| {
        if has_failed {
            answer.set(None);
        }
        round.set(*round + 1);
    });
    use_recovery(has_failed, reload.clone());
    Query { result, reload }
}

/// Passes each message of a subscription to the latest `on_message`, while `variables` is `Some`.
///
/// It starts afresh when the variables or the viewer change, and after a lost connection.
#[hook]
pub fn use_subscription<O, OnMessage>(variables: Option<O::Variables>, on_message: OnMessage)
where
    O: Operation,
    OnMessage: Fn(Result<O::Data, Failure>) + 'static,
{
    let latest = use_mut_ref(Callback::noop);
    latest.replace(Callback::from(on_message));
    use_effect_with(variables.map(Request::new::<O>), move |request| {
        let subscription = request.clone().map(|request| {
            socket::subscribe(
                move || request.clone(),
                move |message| {
                    let on_message = latest.borrow().clone();
                    on_message.emit(message);
                },
            )
        });
        || drop(subscription)
    });
}

#[hook]
pub fn use_connection() -> Connection {
    let connection = use_state_eq(socket::connection);
    use_effect_with((), {
        let connection = connection.setter();
        move |()| {
            let watch = socket::watch(move |now| connection.set(now));
            || drop(watch)
        }
    });
    *connection
}

/// Calls `retry` when the server comes back, if something `has_failed` meanwhile.
#[hook]
pub fn use_recovery(has_failed: bool, retry: Callback<()>) {
    let connection = use_connection();
    use_effect_with(connection, move |&connection| {
        if has_failed && connection == Connection::Open {
            retry.emit(());
        }
    });
}

/// The work behind a button or a form: one run at a time, and why the last one failed.
#[derive(Clone, PartialEq)]
pub struct Task(UseStateHandle<Stage>);

#[derive(PartialEq)]
enum Stage {
    Idle,
    Busy,
    Failed(Failure),
}

impl Task {
    pub fn is_busy(&self) -> bool {
        *self.0 == Stage::Busy
    }

    /// For `aria-disabled`, which unlike `disabled` leaves a button its focus.
    pub fn aria_disabled(&self) -> Option<&'static str> {
        self.is_busy().then_some("true")
    }

    pub fn failure(&self) -> Option<&Failure> {
        match &*self.0 {
            Stage::Failed(failure) => Some(failure),
            Stage::Idle | Stage::Busy => None,
        }
    }

    pub fn forget_failure(&self) {
        if self.failure().is_some() {
            self.0.set(Stage::Idle);
        }
    }

    /// Keeps a failure for the form to show.
    pub fn run(&self, work: impl Future<Output = Result<(), Failure>> + 'static) {
        if self.is_busy() {
            return;
        }
        let stage = self.0.setter();
        stage.set(Stage::Busy);
        spawn_local(
            async move { stage.set(work.await.map_or_else(Stage::Failed, |()| Stage::Idle)) },
        );
    }

    /// A button's handler, which shows a failure in a toast.
    pub fn on_click<Input: Clone + 'static>(
        &self,
        input: Input,
        work: impl AsyncFn(Input) -> Result<(), Failure> + Copy + 'static,
    ) -> Callback<MouseEvent> {
        let task = self.clone();
        Callback::from(move |_| {
            let input = input.clone();
            task.run(async move { work(input).await.inspect_err(Failure::toast) });
        })
    }
}

#[hook]
pub fn use_task() -> Task {
    Task(use_state(|| Stage::Idle))
}
