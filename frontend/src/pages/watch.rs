use domain::GameId;
use yew::prelude::*;

use self::operations::{FeaturedGame, featured_game};
use crate::{
    api::{Failure, use_connection, use_subscription},
    play::online::GameScreen,
    route::Route,
    t, ui,
};

mod operations {
    use crate::api::operation;

    operation!(FeaturedGame, "queries/featured-game.graphql");
}

/// Follows the best live game, and moves on to the next when it ends.
#[component]
pub fn Watch() -> Html {
    let featured = use_state(|| None::<Result<Option<GameId>, Failure>>);
    use_subscription::<FeaturedGame, _>(Some(featured_game::Variables), {
        let featured = featured.setter();
        move |message| featured.set(Some(message.map(|data| data.featured_game?.id.parse().ok())))
    });
    let is_down = use_connection().is_down();
    ui::use_title(t!("watch-title"));

    let state = match &*featured {
        &Some(Ok(Some(id))) => {
            return html! {
                <div class="stack">
                    <p class="watch-banner small">
                        <span class="badge badge-danger">{ t!("watch-live") }</span>
                        <span class="muted">{ t!("watch-text") }</span>
                        <a href={Route::game(id).path()}>{ t!("watch-stay") }</a>
                    </p>
                    <GameScreen key={id.bits()} {id} />
                </div>
            };
        }
        Some(Ok(None)) => html! {
            <ui::Empty title={t!("watch-empty")} icon="eye">
                <p>{ t!("watch-empty-text") }</p>
                <a class="button button-primary" href="/?new">{ t!("new-game") }</a>
            </ui::Empty>
        },
        Some(Err(failure)) => html! { <ui::Failed message={failure.to_text()} /> },
        None if is_down => html! { <ui::Failed message={Failure::Unreachable.to_text()} /> },
        None => html! { <ui::Loading /> },
    };
    html! { <div class="narrow stack"><h1>{ t!("watch-title") }</h1><div class="card">{ state }</div></div> }
}
