use yew::prelude::*;

use crate::{pages::agenda::use_agenda, t, ui::GameRow};

/// The viewer's invitations and unfinished games, with those that wait for them on top.
#[component]
pub fn MyGames() -> Html {
    let agenda = use_agenda();
    let mut games: Vec<_> = agenda.games().iter().collect();
    games.sort_by_key(|game| !game.is_viewers_turn);
    games.splice(..0, agenda.invitations());
    if games.is_empty() {
        return Html::default();
    }
    html! {
        <section class="card stack stack-tight" aria-labelledby="my-games-title">
            <h3 id="my-games-title">{ t!("lobby-mine") }</h3>
            <ul class="rows">
                for game in games {
                    <GameRow key={game.id.bits()} game={game.clone()} />
                }
            </ul>
        </section>
    }
}
