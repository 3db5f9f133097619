use domain::GameId;
use yew::prelude::*;

use super::{
    live::{GameState, use_game},
    outbox,
    room::Room,
    unsent::UnsentNotice,
};
use crate::{t, ui};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Give it as the `key` too: nothing of one game's screen carries over to another's.
    pub id: GameId,
}

#[component]
pub fn GameScreen(props: &Props) -> Html {
    let (state, on_retry) = use_game(props.id);
    let heading = html! { <h1 class="visually-hidden">{ t!("game-page") }</h1> };
    match state {
        GameState::Loading => html! { <>{ heading }<ui::Loading /></> },
        GameState::Missing => missing(),
        GameState::Failed(failure) => html! {
            <>
                { heading }
                if failure.is_passing() && !outbox::of_game(props.id).is_empty() {
                    <UnsentNotice />
                }
                <ui::Failed message={failure.to_text()} {on_retry} />
            </>
        },
        GameState::Ready(game) => html! { <Room {game} /> },
    }
}

/// For a game that does not exist, and alike for a private one.
pub fn missing() -> Html {
    html! {
        <div class="state state-page">
            <span class="state-mark">{ ui::icon("lock") }</span>
            <h1>{ t!("game-missing") }</h1>
            <p>{ t!("game-missing-text") }</p>
            <a class="button button-primary" href="/">{ t!("go-home") }</a>
        </div>
    }
}
