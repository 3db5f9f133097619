use domain::Visibility;
use yew::prelude::*;

use super::LiveGame;
use crate::{
    route::Route,
    t,
    ui::{self, icon, words},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub game: LiveGame,
    pub spectators: i64,
}

#[component]
pub fn Heading(&Props { ref game, spectators }: &Props) -> Html {
    let (settings, link) = (game.shown().settings(), Route::game(game.id()).path());
    html! {
        <div class="game-heading">
            <h1><bdi>{ settings.name.clone() }</bdi></h1>
            <p class="small muted">
                <span>{ words::terms(words::rules(&settings.rules), settings.time_control, settings.rated) }</span>
                { match settings.visibility {
                    Visibility::Public => Html::default(),
                    Visibility::Unlisted => html! { <span>{ icon("link") }{ t!("visibility-unlisted") }</span> },
                    Visibility::Private => html! { <span>{ icon("lock") }{ t!("visibility-private") }</span> },
                } }
                if spectators > 0 {
                    <span>{ icon("eye") }{ t!("spectators", count = spectators) }</span>
                }
            </p>
            <button
                type="button"
                class="button button-quiet button-icon"
                aria-label={t!("copy-game-link")}
                title={t!("copy-game-link")}
                onclick={move |_| ui::copy_link(&link)}
            >
                { icon("share") }
            </button>
        </div>
    }
}
