//! What an entrant and an organiser can do.

use domain::TournamentId;
use yew::prelude::*;

use super::data::*;
use crate::{
    api::{
        session::use_session,
        use_task,
        wire::{Admission, TournamentFormat, TournamentStatus},
    },
    games::Shared,
    route::Route,
    t,
    ui::{
        self, Player,
        account::{AuthButton, AuthForm},
        form::{Command, ConfirmDialog},
        icon,
    },
};

#[derive(PartialEq, Properties)]
pub struct ParticipationProps {
    pub tournament: Shared<Tournament>,
}

/// Where the viewer stands, and the way in or out.
#[component]
pub fn Participation(ParticipationProps { tournament }: &ParticipationProps) -> Html {
    let (session, task, (is_leaving, ask, on_close)) =
        (use_session(), use_task(), ui::use_dialog());
    let (terms, entrant) = (&tournament.terms, tournament.viewer_entrant.as_ref());
    let (id, is_running) = (terms.id.to_string(), terms.status == TournamentStatus::Running);
    let is_in = !terms.is_over() && entrant.is_some_and(|it| !it.has_withdrawn && !it.is_paused);
    let state = entrant.map(|it| match terms.status {
        TournamentStatus::Open => t!("tournament-you-are-in"),
        TournamentStatus::Running if it.is_paused => t!("tournament-you-are-paused"),
        TournamentStatus::Running if it.has_withdrawn => t!("tournament-you-withdrew"),
        TournamentStatus::Running if tournament.viewer_game.is_none() => {
            t!("tournament-you-wait", rank = it.rank)
        }
        _ => t!("tournament-your-rank", rank = it.rank),
    });
    let join = Command::new::<JoinTournament>(
        join_tournament::Variables { id: id.clone() },
        t!("tournament-joined"),
        &Callback::noop(),
    );
    let onclick = task.on_click((session.clone(), join), async |(session, join)| {
        session.ensure_player().await?;
        join.run().await
    });
    let withdraw = Command::new::<WithdrawFromTournament>(
        withdraw_from_tournament::Variables { id },
        t!("tournament-you-withdrew"),
        &Callback::noop(),
    );
    let is_final = is_running && terms.format == TournamentFormat::RoundRobin;
    let needs_account = terms.rated
        && !terms.is_over()
        && !is_final
        && !session.has_account()
        && tournament.admission != Admission::Bots;

    html! {
        <div class="cluster">
            if let Some(game) = &tournament.viewer_game {
                <a class="button button-primary" href={Route::game(game.id).path()}>{ icon("play") }{ t!("tournament-to-game") }</a>
            }
            if tournament.viewer_can_join {
                <button type="button" class="button button-primary" aria-disabled={task.aria_disabled()} {onclick}>
                    { if entrant.is_some() { t!("tournament-rejoin") } else { t!("join") } }
                </button>
            } else if is_in {
                <button type="button" class="button" onclick={ask}>{ icon("leave") }{ t!("tournament-withdraw") }</button>
            } else if needs_account {
                <AuthButton kind={AuthForm::SignUp} label={t!("join-needs-account")} />
            }
            <p role="status">{ state }</p>
            if is_leaving {
                <ConfirmDialog command={withdraw} title={t!("tournament-withdraw")} action={t!("tournament-withdraw")} {on_close}>
                    <p>{ if is_final { t!("tournament-withdraw-final") } else { t!("tournament-withdraw-text") } }</p>
                </ConfirmDialog>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct ManagementProps {
    pub tournament: Shared<Tournament>,
    /// Otherwise the viewer is a moderator.
    pub is_organiser: bool,
}

#[component]
pub fn Management(ManagementProps { tournament, is_organiser }: &ManagementProps) -> Html {
    let (task, (is_cancelling, onclick, on_close)) = (use_task(), ui::use_dialog());
    let (id, done) = (tournament.terms.id.to_string(), Callback::noop());
    let start = Command::new::<StartTournament>(
        start_tournament::Variables { id: id.clone() },
        t!("tournament-started"),
        &done,
    );
    let command = Command::new::<CancelTournament>(
        cancel_tournament::Variables { id },
        t!("tournament-cancelled"),
        &done,
    );
    html! {
        <div class="cluster">
            if *is_organiser && tournament.terms.status == TournamentStatus::Open {
                { start.button(&task, "button-primary", html! { <>{ icon("play") }{ t!("tournament-start") }</> }) }
            }
            <button type="button" class="button" {onclick}>{ t!("tournament-cancel") }</button>
            if is_cancelling {
                <ConfirmDialog {command} title={t!("tournament-cancel")} action={t!("tournament-cancel")} {on_close}>
                    <p>{ t!("tournament-cancel-text") }</p>
                </ConfirmDialog>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct RemoveProps {
    pub tournament: TournamentId,
    pub player: Player,
}

#[component]
pub fn RemoveButton(RemoveProps { tournament, player }: &RemoveProps) -> Html {
    let (is_asking, onclick, on_close) = ui::use_dialog();
    let variables =
        remove_entrant::Variables { id: tournament.to_string(), player: player.id.to_string() };
    let command = Command::new::<RemoveEntrant>(
        variables,
        t!("tournament-removed", name = player.name()),
        &Callback::noop(),
    );
    let title = t!("tournament-remove", name = player.name());
    html! {
        <>
            <button type="button" class="button button-quiet button-icon" aria-label={title.clone()} title={title.clone()} {onclick}>{ icon("close") }</button>
            if is_asking {
                <ConfirmDialog {command} title={title.clone()} action={title} {on_close}>
                    <p>{ t!("tournament-remove-text") }</p>
                </ConfirmDialog>
            }
        </>
    }
}
