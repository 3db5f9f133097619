//! Whether to tell the viewer that they are banned. Any request's reply may say so.

use std::cell::{Cell, RefCell};

use yew::prelude::*;

thread_local! {
    static LISTENER: RefCell<Option<UseStateSetter<bool>>> = const { RefCell::new(None) };
    static IS_UNREAD: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn set_unread(is_unread: bool) {
    IS_UNREAD.set(is_unread);
    if let Some(listener) = LISTENER.with_borrow(Clone::clone) {
        listener.set(is_unread);
    }
}

/// Whether the viewer is being told of a ban.
pub fn is_unread() -> bool {
    IS_UNREAD.get()
}

/// The same, and the callback for when they have read it. For one component only.
#[hook]
pub fn use_ban() -> (bool, Callback<()>) {
    let is_unread = use_state(is_unread);
    LISTENER.set(Some(is_unread.setter()));
    (*is_unread, Callback::from(|()| set_unread(false)))
}
