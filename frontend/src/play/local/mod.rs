//! Play on this device, with no account and no network.

pub mod marking;
mod persistence;
pub mod series;
mod state;

use yew::prelude::*;

use crate::{
    i18n,
    ui::{SavedItem, SavedList, icon, use_value},
};

/// The page for a link or a saved game that cannot be opened.
fn cannot_open(
    title: String,
    detail: String,
    way_out: String,
    onclick: Callback<MouseEvent>,
) -> Html {
    html! {
        <section class="state state-page" role="alert">
            <span class="state-mark state-mark-error">{ icon("warning") }</span>
            <h1>{ title }</h1>
            <p>{ detail }</p>
            <button type="button" class="button button-primary" {onclick}>{ way_out }</button>
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct OtherGamesProps {
    title: AttrValue,
    /// The name of each game's main entry starts with this.
    prefix: &'static str,
    /// The number of the game in this tab.
    shown: u32,
    count: Callback<(), usize>,
    read: Callback<(), Vec<SavedItem>>,
    #[prop_or_default]
    on_close: Callback<()>,
}

/// A button that lists the other saved games, while there are any.
#[component]
fn OtherGames(props: &OtherGamesProps) -> Html {
    let (is_open, open) = use_value(|| false);
    // Listing storage is too slow for every move, so this counts only when the count may have changed.
    let count = use_state_eq(|| props.count.emit(()));
    use_effect_with((props.shown, is_open), {
        let (count, recount, prefix) = (count.setter(), props.count.clone(), props.prefix);
        move |_| {
            count.set(recount.emit(()));
            let listeners =
                persistence::watch_storage(Callback::from(move |name: Option<String>| {
                    if name.is_none_or(|name| name.starts_with(prefix)) {
                        count.set(recount.emit(()));
                    }
                }));
            || drop(listeners)
        }
    });
    html! {
        <>
            if *count > 0 {
                <button type="button" class="button" onclick={open.reform(|_| true)}>
                    { &props.title }<span class="badge">{ i18n::number(*count) }</span>
                </button>
            }
            if is_open {
                <SavedList title={&props.title} read={&props.read} on_close={props.on_close.reform(move |()| open.emit(false))} />
            }
        </>
    }
}
