//! A game in a frame on another site: who plays, the board and how it stands.

use domain::GameId;
use yew::prelude::*;

use super::{
    GameState, LiveGame,
    players::{seats, use_players},
    use_game, words,
};
use crate::{api::server_time, games, route::Route, t, ui};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub id: GameId,
}

#[component]
pub fn EmbeddedGame(props: &Props) -> Html {
    match use_game(props.id) {
        (GameState::Loading, _) => html! { <ui::Loading /> },
        (GameState::Missing, _) => super::missing(),
        (GameState::Failed(failure), on_retry) => {
            html! { <ui::Failed message={failure.to_text()} {on_retry} /> }
        }
        (GameState::Ready(game), _) => html! { <Loaded {game} /> },
    }
}

#[derive(PartialEq, Properties)]
struct LoadedProps {
    game: LiveGame,
}

#[component]
fn Loaded(LoadedProps { game }: &LoadedProps) -> Html {
    let (shown, players) = (game.shown(), use_players(game));
    let name = shown.settings().name.clone();
    ui::use_title(name.clone());
    server_time::use_synchronised(shown.outcome().is_none() && shown.clock().is_some());
    html! {
        <div class="embed embed-game">
            { seats(game, &players) }
            <div class="embed-board">{ games::ui(shown.board()).miniature() }</div>
            <p class="game-status" role="status">{ words::status(game, &players) }</p>
            <h1><a href={Route::game(game.id()).path()}>{ t!("embed-open", name = name) }</a></h1>
        </div>
    }
}
