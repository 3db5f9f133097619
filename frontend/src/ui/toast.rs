//! Short messages that show for a while over any page, and that screen readers say.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use gloo_timers::callback::Timeout;
use web_sys::Element;
use yew::{Reducible, prelude::*};

use super::icon;
use crate::{host, t};

const SHOWN_MS: u32 = 7000;

thread_local! {
    static CONTAINER: Element = host::element("toasts").expect("every page has a #toasts");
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
    let _ = CONTAINER.with(|container| parent.map(|parent| parent.append_child(container)));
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
    create_portal(queue.toasts.iter().map(view).collect(), CONTAINER.with(Clone::clone))
}

/// More would cover the board on a phone.
const MAX_SHOWN: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Info,
    Success,
    Error,
}

#[derive(Clone, Debug, PartialEq)]
struct Toast {
    id: u32,
    kind: Kind,
    text: String,
}

#[derive(Default)]
struct Queue {
    /// Oldest first.
    toasts: Vec<Toast>,
}

enum Action {
    Show(Toast),
    Dismiss(u32),
}

impl Reducible for Queue {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut toasts = self.toasts.clone();
        match action {
            Action::Show(toast) => {
                toasts.retain(|shown| shown.text != toast.text);
                toasts.push(toast);
                toasts.drain(..toasts.len().saturating_sub(MAX_SHOWN));
            }
            Action::Dismiss(id) => toasts.retain(|shown| shown.id != id),
        }
        Rc::new(Self { toasts })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn showing(texts: &[&str]) -> Rc<Queue> {
        let toasts = texts.iter().zip(1..).map(|(text, id)| Toast {
            id,
            kind: Kind::Info,
            text: (*text).into(),
        });
        toasts.fold(Rc::default(), |queue: Rc<Queue>, toast| queue.reduce(Action::Show(toast)))
    }

    fn ids(queue: &Queue) -> Vec<u32> {
        queue.toasts.iter().map(|toast| toast.id).collect()
    }

    #[test]
    fn only_the_newest_three_show() {
        assert_eq!(ids(&showing(&["a", "b", "c", "d"])), [2, 3, 4]);
    }

    #[test]
    fn a_repeated_text_replaces_the_earlier_toast_and_outlives_its_timer() {
        let queue = showing(&["a", "b", "a"]).reduce(Action::Dismiss(1));

        assert_eq!(ids(&queue), [2, 3]);
        assert_eq!(ids(&queue.reduce(Action::Dismiss(3))), [2]);
    }
}
