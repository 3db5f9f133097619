use yew::prelude::*;

use super::{
    account_dialog::AccountDialog,
    entry_dialog::{Entry, EntryDialog},
    use_session,
};
use crate::t;

#[derive(Clone, Copy, PartialEq)]
enum Shown {
    Account,
    Entry(Entry),
}

/// The viewer's corner of the header. It stays one button throughout, so focus returns to it.
#[component]
pub fn Account() -> Html {
    let session = use_session();
    let shown = use_state(|| None);
    let show = {
        let shown = shown.setter();
        Callback::from(move |dialog| shown.set(dialog))
    };
    if !session.is_known() {
        return Html::default();
    }
    let on_close = show.reform(|()| None);
    let (dialog, label, face) = match session.viewer() {
        Some(viewer) => (
            Shown::Account,
            Some(t!("account-of", name = viewer.name())),
            html! { <>{ viewer.avatar() }<span dir="auto">{ viewer.name() }</span></> },
        ),
        None => (Shown::Entry(Entry::SignIn), None, t!("sign-in").into()),
    };
    html! {
        <>
            <button
                type="button"
                class={classes!("button", "account", label.is_some().then_some("button-quiet"))}
                aria-label={label.clone()}
                aria-haspopup="dialog"
                onclick={show.reform(move |_| Some(dialog))}
            >
                { face }
            </button>
            { match (*shown, session.viewer().cloned()) {
                (Some(Shown::Entry(entry)), _) => html! { <EntryDialog {entry} {on_close} /> },
                (Some(Shown::Account), Some(viewer)) => html! {
                    <AccountDialog {viewer} {on_close} on_entry={show.reform(|entry| Some(Shown::Entry(entry)))} />
                },
                _ => Html::default(),
            } }
        </>
    }
}
