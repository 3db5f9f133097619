use domain::GameId;
use yew::prelude::*;

use crate::{
    api::{GameSummary, use_task},
    play::online::{JoinButton, commands},
    t,
    ui::{
        Player, icon,
        sound::{self, Sound},
    },
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub game: GameSummary,
    /// Hides the notice. The invitation stays among the viewer's games.
    pub on_later: Callback<GameId>,
}

#[component]
pub fn Invitation(Props { game, on_later }: &Props) -> Html {
    let (task, id, host) = (use_task(), game.id, game.players().next());
    use_effect_with((), |()| sound::play(Sound::Notice));
    html! {
        <div class="summons" role="group" aria-label={t!("invitation")}>
            { host.map(Player::avatar) }
            <div class="summons-words">
                <strong>{ t!("invitation-from", name = host.map(Player::name).unwrap_or_default()) }</strong>
                { host.map(Player::label) }
                <p class="small muted">{ game.terms() }</p>
            </div>
            <button type="button" class="button button-quiet button-icon" aria-label={t!("invitation-later")} onclick={on_later.reform(move |_| id)}>
                { icon("close") }
            </button>
            <div class="game-actions">
                <JoinButton {id} rated={game.rated} label={t!("accept")} />
                <button type="button" class="button" aria-disabled={task.aria_disabled()} onclick={task.on_click(id, commands::decline)}>
                    { t!("decline") }
                </button>
            </div>
        </div>
    }
}
