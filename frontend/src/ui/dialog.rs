use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlElement};
use yew::prelude::*;

use super::{icon, toast};
use crate::{host, t};

const FOCUSABLE: &str = ":is(a[href], button, input, select, textarea, summary):not(:disabled, [type=radio]:not(:checked))";

#[derive(PartialEq, Properties)]
pub struct DialogProps {
    pub title: AttrValue,
    /// Asked for by Escape and the close button. The dialog closes when it is no longer rendered.
    pub on_close: Callback<()>,
    #[prop_or_default]
    pub class: Classes,
    pub children: Html,
}

/// A modal dialog, open for as long as it is rendered. It traps focus and gives it back.
#[component]
pub fn Dialog(props: &DialogProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        let opener = host::document()
            .active_element()
            .and_then(|element| element.dyn_into::<HtmlElement>().ok());
        let dialog = node.cast::<HtmlDialogElement>();
        let _ = dialog.as_ref().map(HtmlDialogElement::show_modal);
        toast::move_to_front(node.cast());
        move || {
            // Until the dialog is closed, the rest of the page cannot take focus.
            dialog.inspect(HtmlDialogElement::close);
            toast::move_to_front(None);
            let _ = opener.map(|opener| opener.focus());
        }
    });

    let onkeydown = {
        let node = node.clone();
        move |event: KeyboardEvent| {
            if event.key() == "Tab" && wrap_focus(&node, event.shift_key()).is_some() {
                event.prevent_default();
            }
        }
    };

    html! {
        <dialog
            ref={node}
            class={classes!("dialog", props.class.clone())}
            aria-label={props.title.clone()}
            oncancel={props.on_close.reform(|event: Event| event.prevent_default())}
            {onkeydown}
        >
            <h2 class="dialog-title">{ props.title.clone() }</h2>
            <div class="stack">{ props.children.clone() }</div>
            <button
                type="button"
                class="button button-quiet button-icon dialog-close"
                aria-label={t!("close")}
                onclick={props.on_close.reform(|_| ())}
            >
                { icon("close") }
            </button>
        </dialog>
    }
}

/// Moves focus round to the other end, where the browser would let it leave for its own toolbar.
fn wrap_focus(dialog: &NodeRef, backwards: bool) -> Option<()> {
    let stops = dialog.cast::<HtmlElement>()?.query_selector_all(FOCUSABLE).ok()?;
    let (first, last) = (stops.get(0)?, stops.get(stops.length() - 1)?);
    let (edge, other) = if backwards { (first, last) } else { (last, first) };
    (*host::document().active_element()? == edge)
        .then(|| other.unchecked_into::<HtmlElement>().focus().ok())?
}

/// Whether a dialog is open, its button's handler, and its `on_close`.
#[hook]
pub fn use_dialog() -> (bool, Callback<MouseEvent>, Callback<()>) {
    let is_open = use_state(|| false);
    let (open, close) = (is_open.setter(), is_open.setter());
    (*is_open, Callback::from(move |_| open.set(true)), Callback::from(move |()| close.set(false)))
}
