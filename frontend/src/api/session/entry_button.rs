use yew::prelude::*;

use super::entry_dialog::{Entry, EntryDialog};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub entry: Entry,
    #[prop_or_default]
    pub label: Option<AttrValue>,
}

/// Opens the sign-in or the sign-up form.
#[component]
pub fn EntryButton(props: &Props) -> Html {
    let is_open = use_state(|| false);
    let set_open = {
        let is_open = is_open.setter();
        Callback::from(move |open| is_open.set(open))
    };
    html! {
        <>
            <button type="button" class="button" onclick={set_open.reform(|_| true)}>
                { props.label.clone().unwrap_or_else(|| props.entry.label().into()) }
            </button>
            if *is_open {
                <EntryDialog entry={props.entry} on_close={set_open.reform(|()| false)} />
            }
        </>
    }
}
