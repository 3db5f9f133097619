//! Notices a reverse proxy that leaves out a header which the app needs.

use std::cell::{Cell, RefCell};

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::{
    Failure, Request, http,
    server_time::operations::{ServerTime, server_time},
};

/// One failure proves nothing: the server may have come up just after it.
const ATTEMPTS: u32 = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum MissingHeader {
    Host,
    Upgrade,
}

thread_local! {
    static LISTENER: RefCell<Option<UseStateSetter<Option<MissingHeader>>>> =
        const { RefCell::new(None) };
    static IS_HOST_REFUSED: Cell<bool> = const { Cell::new(false) };
    /// Sockets in a row that failed while HTTP answered. `None` once one has opened.
    static FAILED_SOCKETS: Cell<Option<u32>> = const { Cell::new(Some(0)) };
}

fn missing_header() -> Option<MissingHeader> {
    if IS_HOST_REFUSED.get() {
        return Some(MissingHeader::Host);
    }
    (FAILED_SOCKETS.get()? >= ATTEMPTS).then_some(MissingHeader::Upgrade)
}

fn notify_listener() {
    if let Some(listener) = LISTENER.with_borrow(Clone::clone) {
        listener.set(missing_header());
    }
}

pub(super) fn note_reply<T>(reply: &Result<T, Failure>) {
    if let Ok(_) | Err(Failure::ProxyHost) = reply {
        IS_HOST_REFUSED.set(reply.is_err());
        notify_listener();
    }
}

pub(super) fn note_socket_opened() {
    FAILED_SOCKETS.set(None);
    notify_listener();
}

pub(super) fn note_socket_lost() {
    if FAILED_SOCKETS.get().is_some() {
        spawn_local(async {
            let request = Request::new::<ServerTime>(server_time::Variables);
            let answers = http::fetch(&request, false).await.is_ok();
            FAILED_SOCKETS.set(FAILED_SOCKETS.get().map(|it| if answers { it + 1 } else { 0 }));
            notify_listener();
        });
    }
}

/// For one component only.
#[hook]
pub fn use_missing_header() -> Option<MissingHeader> {
    let missing = use_state_eq(missing_header);
    LISTENER.set(Some(missing.setter()));
    *missing
}
