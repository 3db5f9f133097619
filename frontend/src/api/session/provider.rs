use std::cell::Cell;

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::StorageEvent;
use yew::{html::ChildrenProps, prelude::*};

use super::{Identity, NUDGE, Session};
use crate::{
    api::socket::{self, Connection},
    host, storage,
};

#[component]
pub fn SessionProvider(props: &ChildrenProps) -> Html {
    let current = use_mut_ref(Identity::default);
    let drawn = current.borrow().clone();
    let session = Session { drawn, current, redraw: use_force_update() };

    use_effect_with((), {
        let session = session.clone();
        move |()| {
            session.refresh();
            let (nudged, was_down) = (session.clone(), Cell::new(false));
            let other_tabs = EventListener::new(&host::window(), "storage", move |event| {
                if event.unchecked_ref::<StorageEvent>().key() == Some(storage::key(NUDGE)) {
                    nudged.refresh();
                }
            });
            let connection = socket::watch(move |connection| {
                let is_back =
                    was_down.replace(connection.is_down()) && connection == Connection::Open;
                if is_back || connection == Connection::Rejected {
                    session.refresh();
                }
            });
            || drop((other_tabs, connection))
        }
    });
    html! { <ContextProvider<Session> context={session}>{ props.children.clone() }</ContextProvider<Session>> }
}
