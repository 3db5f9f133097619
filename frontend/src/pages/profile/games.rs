use yew::prelude::*;

use super::operations::{PlayerGames, player_games};
use crate::{
    t,
    ui::{self, Downloads, GameRow, Player, paging::use_pages},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub player: Player,
}

/// A player's games that the viewer may see, newest first.
#[component]
pub fn Games(Props { player }: &Props) -> Html {
    let pages = use_pages::<PlayerGames, _, _>(|after| player_games::Variables {
        player: player.id.to_string(),
        after,
    });
    let list = pages.view(html! { <ui::Empty title={t!("profile-games-empty")} /> }, |games| {
        let path = format!("players/{}", js_sys::encode_uri_component(&player.username));
        html! {
            <>
                <Downloads label={t!("export-games")} {path} />
                <ul class="rows">for game in games { <GameRow game={game.clone()} /> }</ul>
            </>
        }
    });
    html! {
        <section class="card stack stack-tight" aria-labelledby="profile-games-title">
            <h2 id="profile-games-title">{ t!("profile-games") }</h2>
            { list }
        </section>
    }
}
