//! What the agenda shows over any page.

use domain::GameId;
use yew::prelude::*;
use yew_router::hooks::use_route;

use super::{state::Seek, use_agenda};
use crate::{
    api::{GameSummary, use_task},
    i18n,
    play::online::{JoinButton, commands},
    route::Route,
    t,
    ui::{
        Player, icon,
        sound::{self, Sound},
        words,
    },
};

/// The seek, and one invitation at a time, over whatever page is open.
#[component]
pub fn Notices() -> Html {
    let (agenda, route) = (use_agenda(), use_route::<Route>());
    let dismissed = use_state(Vec::<GameId>::new);
    let invitation = agenda
        .invitations()
        .iter()
        .find(|game| !dismissed.contains(&game.id) && route != Some(Route::game(game.id)));
    let on_dismiss = move |id| dismissed.set([&dismissed[..], &[id]].concat());
    html! {
        <div class="notices" aria-live="polite">
            if let Some(seek) = agenda.state.open_seek() {
                <SeekNotice {seek} />
            }
            if let Some(game) = invitation {
                <Invitation key={game.id.bits()} game={game.clone()} {on_dismiss} />
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct SeekNoticeProps {
    pub seek: Seek,
}

#[component]
fn SeekNotice(SeekNoticeProps { seek }: &SeekNoticeProps) -> Html {
    let task = use_task();
    let onclick = task.on_click(use_agenda(), async |agenda| agenda.cancel_seek().await);
    html! {
        <div class="agenda-notice">
            <span class="spinner" />
            <div class="agenda-notice-words">
                <strong>{ t!("seeking") }</strong>
                <p class="small muted">{ words::terms(words::preset(seek.preset.into()), seek.time_control, seek.rated) }</p>
            </div>
            <button type="button" class="button" aria-disabled={task.aria_disabled()} {onclick}>{ t!("cancel") }</button>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct InvitationProps {
    pub game: GameSummary,
    /// Hides the notice. The invitation stays among the viewer's games.
    pub on_dismiss: Callback<GameId>,
}

#[component]
fn Invitation(InvitationProps { game, on_dismiss }: &InvitationProps) -> Html {
    let (task, id, host) = (use_task(), game.id, game.players().next());
    use_effect_with((), |()| sound::play(Sound::Notice));
    html! {
        <div class="agenda-notice" role="group" aria-label={t!("invitation")}>
            { host.map(Player::avatar) }
            <div class="agenda-notice-words">
                <strong>{ t!("invitation-from", name = host.map(Player::name).unwrap_or_default()) }</strong>
                { host.map(Player::label) }
                <p class="small muted">{ game.terms() }</p>
            </div>
            <button type="button" class="button button-quiet button-icon" aria-label={t!("invitation-later")} onclick={on_dismiss.reform(move |_| id)}>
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

/// Counts the other games that wait for the viewer, and leads to each in turn, the most urgent first.
#[component]
pub fn NextTurn() -> Html {
    let (agenda, route) = (use_agenda(), use_route::<Route>());
    let mut waiting: Vec<_> = agenda.games().iter().filter(|game| game.is_viewers_turn).collect();
    waiting.sort_by_key(|game| game.urgency());
    if let Some(open) = waiting.iter().position(|game| route == Some(Route::game(game.id))) {
        waiting.rotate_left(open + 1);
        waiting.pop();
    }
    let (Some(next), count) = (waiting.first(), waiting.len()) else { return Html::default() };
    let label = t!("turns-waiting", count = count);
    html! {
        <a class="button next-turn" href={Route::game(next.id).path()} aria-label={label.clone()} title={label}>
            { icon("play") }{ i18n::number(count) }
        </a>
    }
}
