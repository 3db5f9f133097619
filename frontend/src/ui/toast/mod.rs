//! Short messages that show for a while over any page, and that screen readers say.

mod reducer;

use std::cell::{Cell, RefCell};

use gloo_timers::callback::Timeout;
use web_sys::Element;
use yew::prelude::*;

use self::reducer::{Action, Kind, Queue, Toast};
use super::icon;
use crate::{host, t};

const SHOWN_MS: u32 = 7000;

thread_local! {
    static TRAY: Element = host::element("toasts").expect("every page has a #toasts");
    static QUEUE: RefCell<Option<UseReducerDispatcher<Queue>>> = const { RefCell::new(None) };
    static LAST_ID: Cell<u32> = const { Cell::new(0) };
}

pub fn info(text: String) {
    show(Kind::Info, text);
}

pub fn success(text: String) {
    show(Kind::Success, text);
}

pub fn error(text: String) {
    show(Kind::Error, text);
}

/// Moves the toasts into `dialog`, or else into the last one that is still open, or else back to
/// the page. Outside a modal dialog they would be behind its backdrop, unspoken and out of reach.
pub(super) fn move_to_front(dialog: Option<Element>) {
    let document = host::document();
    let open = || {
        let dialogs = document.query_selector_all("dialog[open]").ok()?;
        dialogs.get(dialogs.length().checked_sub(1)?)
    };
    let parent = dialog.map(Into::into).or_else(open).or_else(|| document.body().map(Into::into));
    let _ = TRAY.with(|tray| parent.map(|parent| parent.append_child(tray)));
}

fn show(kind: Kind, text: String) {
    let Some(queue) = QUEUE.with_borrow(Clone::clone) else { return };
    let id = LAST_ID.get() + 1;
    LAST_ID.set(id);
    queue.dispatch(Action::Show(Toast { id, kind, text }));
    Timeout::new(SHOWN_MS, move || queue.dispatch(Action::Dismiss(id))).forget();
}

#[component]
pub(crate) fn Toasts() -> Html {
    let queue = use_reducer(Queue::default);
    QUEUE.set(Some(queue.dispatcher()));

    let view = |toast: &Toast| {
        let (queue, id) = (queue.dispatcher(), toast.id);
        let (class, mark) = match toast.kind {
            Kind::Info => ("toast", "info"),
            Kind::Success => ("toast toast-success", "check"),
            Kind::Error => ("toast toast-error", "warning"),
        };
        html! {
            <div key={id} {class} role={(toast.kind == Kind::Error).then_some("alert")}>
                { icon(mark) }
                <p>{ toast.text.clone() }</p>
                <button
                    type="button"
                    class="button button-quiet button-icon"
                    aria-label={t!("dismiss")}
                    onclick={move |_| queue.dispatch(Action::Dismiss(id))}
                >
                    { icon("close") }
                </button>
            </div>
        }
    };
    create_portal(queue.toasts.iter().map(view).collect(), TRAY.with(Clone::clone))
}
