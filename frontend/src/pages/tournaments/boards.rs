//! The leaders' games in miniature, live.

use yew::prelude::*;

use super::data::{LiveBoard, Tournament};
use crate::{
    games,
    play::online::{GameState, use_game},
    route::Route,
    t,
};

pub fn boards(tournament: &Tournament) -> Html {
    html! {
        if !tournament.live_games.is_empty() {
            <section class="tournament-boards stack stack-tight" aria-labelledby="boards-title">
                <h2 id="boards-title">{ t!("tournament-boards", count = tournament.live_game_count) }</h2>
                <ul>
                    for board in &tournament.live_games {
                        <Miniature key={board.id.bits()} board={board.clone()} />
                    }
                </ul>
            </section>
        }
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    board: LiveBoard,
}

#[component]
fn Miniature(Props { board }: &Props) -> Html {
    let picture = match use_game(board.id).0 {
        GameState::Ready(game) => games::ui(game.shown().board()).miniature(),
        GameState::Loading | GameState::Missing | GameState::Failed(_) => Html::default(),
    };
    html! {
        <li>
            <a class="card" href={Route::game(board.id).path()}>
                <bdi>{ board.first_player.name() }</bdi>
                { picture }
                <bdi>{ board.second_player.name() }</bdi>
            </a>
        </li>
    }
}
