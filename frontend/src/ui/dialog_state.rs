use yew::prelude::*;

/// Whether a dialog is open, its button's handler, and its `on_close`.
#[hook]
pub fn use_dialog() -> (bool, Callback<MouseEvent>, Callback<()>) {
    let is_open = use_state(|| false);
    let (open, close) = (is_open.setter(), is_open.setter());
    (*is_open, Callback::from(move |_| open.set(true)), Callback::from(move |()| close.set(false)))
}
