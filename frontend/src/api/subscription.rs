use yew::prelude::*;

use super::{
    Failure, Operation, Request,
    socket::{self, Connection},
};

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
