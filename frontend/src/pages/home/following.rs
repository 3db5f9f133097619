//! The followed players who are online or playing.

use domain::GameId;
use gloo_timers::callback::Timeout;
use serde::Deserialize;
use yew::prelude::*;

use crate::{
    api::{operation, use_query},
    route::Route,
    t,
    ui::{Player, PlayerName, icon},
};

const REFRESH_MS: u32 = 10_000;

#[derive(Deserialize)]
pub struct Reply {
    following: Vec<Followed>,
}

#[derive(Deserialize)]
struct Followed {
    player: Player,
    game: Option<Game>,
}

#[derive(Deserialize)]
struct Game {
    id: GameId,
}

operation!(Following, "queries/follows.graphql" => Reply);

/// For a viewer who is signed in.
#[component]
pub fn FollowedPlayers() -> Html {
    let query = use_query::<Following>(following::Variables);
    let followed = query.data().map_or(&[][..], |reply| &reply.following);
    let (reload, follows_anyone) = (query.reload.clone(), !followed.is_empty());
    use_effect(move || {
        let timer = follows_anyone.then(|| Timeout::new(REFRESH_MS, move || reload.emit(())));
        || drop(timer)
    });
    let row = |Followed { player, game }: &Followed| {
        let whom = html! { <span class="visually-hidden">{ " " }{ player.name() }</span> };
        html! {
            <li class="followed">
                <PlayerName player={player.clone()} avatar=true presence=true />
                if let Some(game) = game {
                    <a class="button" href={Route::game(game.id).path()}>{ icon("eye") }{ t!("nav-watch") }{ whom }</a>
                } else {
                    <a class="button" href={player.invite_path()}>{ t!("profile-challenge") }{ whom }</a>
                }
            </li>
        }
    };
    let present: Vec<_> =
        followed.iter().filter(|it| it.player.is_online || it.game.is_some()).map(row).collect();
    html! {
        if follows_anyone {
            <section class="card stack stack-tight" aria-labelledby="following-title">
                <h3 id="following-title">{ t!("following-title") }</h3>
                if present.is_empty() {
                    <p class="muted">{ t!("following-nobody") }</p>
                } else {
                    <ul class="rows">{ for present }</ul>
                }
            </section>
        }
    }
}
