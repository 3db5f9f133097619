//! The game that the viewer finished last, and one tap to play its like again.

use domain::{Computer, PlayerId};
use yew::prelude::*;

use crate::{
    api::{GameSummary, operation, session::use_session, use_query, use_task, wire::*},
    pages::agenda::use_agenda,
    t,
    ui::{GameRow, icon, paging::Paged},
};

operation!(LastFinishedGame, "queries/lobby.graphql" => Paged<GameSummary>);

#[derive(PartialEq, Properties)]
pub struct Props {
    pub player: PlayerId,
}

#[component]
pub fn LastGame(&Props { player }: &Props) -> Html {
    let (session, agenda, task) = (use_session(), use_agenda(), use_task());
    let query =
        use_query::<LastFinishedGame>(last_finished_game::Variables { player: player.to_string() });
    let Some(game) = query.data().and_then(|it| it.page.nodes.first()) else {
        return Html::default();
    };
    let level = game.players().find_map(|player| Computer::level_of(player.id));
    let label = html! { <>{ icon("restart") }{ t!("last-game-again") }</> };
    let again = game.preset.map(|Preset(preset)| match (level, game.time_control) {
        (None, Some(control)) if control.is_live() => {
            let wish = (agenda, session, preset, control, game.rated);
            let onclick = task.on_click(wish, async |(agenda, session, preset, control, rated)| {
                agenda.seek(&session, preset, Some(control), rated).await
            });
            html! { <button type="button" class="button button-primary" {onclick}>{ label }</button> }
        }
        // Few strangers wait for a slow game, so the dialog lets the player say whom they want.
        _ => {
            let computer = level.map(|level| format!("&computer={level}")).unwrap_or_default();
            html! { <a class="button button-primary" href={format!("/?new={}{computer}", preset.slug())}>{ label }</a> }
        }
    });
    html! {
        <section class="card stack stack-tight" aria-labelledby="last-game-title">
            <div class="cluster cluster-spread"><h3 id="last-game-title">{ t!("last-game") }</h3>{ again }</div>
            <ul class="rows"><GameRow game={game.clone()} of={player} /></ul>
        </section>
    }
}
