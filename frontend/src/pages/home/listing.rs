//! Loads the pages that a [`List`] wants, and draws its states.

use gloo_timers::future::TimeoutFuture;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::{
    operations::Listed,
    reducer::{Action, Item, List},
};
use crate::{
    api::{self, Failure, GameSummary, Operation, socket::Connection},
    t,
    ui::{self, Player},
};

impl Item for GameSummary {
    fn is_same(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Item for Player {
    fn is_same(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

pub type Listing<T> = UseReducerHandle<List<T>>;

/// `variables` takes the cursor. Nothing loads before the first reset.
#[hook]
pub fn use_listing<O, T, Variables>(variables: Variables) -> Listing<T>
where
    O: Operation<Data = Listed<T>>,
    T: Item + 'static,
    Variables: Fn(Option<String>) -> O::Variables + 'static,
{
    let list = use_reducer(List::default);
    use_effect_with(list.wanted.clone(), {
        let list = list.dispatcher();
        move |wanted| {
            if let Some(want) = wanted.clone() {
                spawn_local(async move {
                    // Five lists load at once, which in one task would keep input waiting.
                    TimeoutFuture::new(0).await;
                    let reply = api::query::<O>(variables(want.after.clone())).await;
                    list.dispatch(Action::Loaded(want, reply.map(|listed| listed.page)));
                });
            }
        }
    });
    list
}

/// The rows that `draw` makes of the items, or `empty` when it makes none.
pub fn view<T: Item + 'static>(
    list: &Listing<T>,
    connection: Connection,
    empty: Html,
    draw: impl FnOnce(Vec<&T>) -> Vec<Html>,
) -> Html {
    let send = |action: fn() -> Action<T>| {
        let list = list.dispatcher();
        Callback::from(move |()| list.dispatch(action()))
    };
    match (&list.failure, list.items().map(draw)) {
        (Some(failure), _) => {
            html! { <ui::Failed message={failure.to_text()} on_retry={send(|| Action::Reset)} /> }
        }
        (None, None) if connection.is_down() => {
            html! { <ui::Failed message={Failure::Unreachable.to_text()} /> }
        }
        (None, None) => html! { <ui::Loading /> },
        (None, Some(rows)) if rows.is_empty() && !list.has_more() => empty,
        (None, Some(rows)) => html! {
            <>
                <ul class="rows">{ for rows }</ul>
                if list.has_more() {
                    <button type="button" class="button" onclick={send(|| Action::More).reform(|_| ())}>{ t!("lobby-more") }</button>
                }
            </>
        },
    }
}
