//! What moderators and administrators have done.

use serde::Deserialize;
use yew::prelude::*;

use self::staff_actions::StaffActionKind as Kind;
use crate::{
    api::{operation, wire::*},
    i18n, t,
    ui::{
        Player, PlayerName,
        paging::{Paged, use_pages},
    },
};

#[derive(Deserialize)]
pub struct Line {
    at: DateTime,
    kind: Kind,
    actor: Player,
    subject: Option<Player>,
}

operation!(StaffActions, "queries/admin.graphql" => Paged<Line>);

#[component]
pub fn Record() -> Html {
    let pages = use_pages::<StaffActions, _, _>(|after| staff_actions::Variables { after });
    let row = |line: &Line| {
        html! {
            <li class="game-row">
                <div class="game-row-words">
                    <p>{ words(&line.kind) }{ " " }if let Some(subject) = &line.subject { <PlayerName player={subject.clone()} /> }</p>
                    <p class="small muted"><bdi>{ line.actor.name() }</bdi>{ " · " }<time datetime={line.at.clone()}>{ i18n::date_time(&line.at) }</time></p>
                </div>
            </li>
        }
    };
    let list = pages.view(html! { <p class="muted">{ t!("admin-record-empty") }</p> }, |lines| {
        html! { <ul class="rows">{ for lines.into_iter().map(row) }</ul> }
    });
    html! { <section class="card stack stack-tight" aria-labelledby="record-title"><h2 id="record-title">{ t!("admin-record") }</h2>{ list }</section> }
}

fn words(kind: &Kind) -> String {
    match kind {
        Kind::CLOSE_REPORT => t!("staff-close-report"),
        Kind::DELETE_MESSAGE => t!("staff-delete-message"),
        Kind::MUTE => t!("staff-mute"),
        Kind::UNMUTE => t!("staff-unmute"),
        Kind::BAN => t!("staff-ban"),
        Kind::UNBAN => t!("staff-unban"),
        Kind::CANCEL_TOURNAMENT => t!("staff-cancel-tournament"),
        Kind::REMOVE_ENTRANT => t!("staff-remove-entrant"),
        Kind::CHANGE_SETTINGS => t!("staff-change-settings"),
        Kind::CREATE_INVITATION => t!("staff-create-invitation"),
        Kind::RENAME_PLAYER => t!("staff-rename-player"),
        Kind::REMOVE_AVATAR => t!("staff-remove-avatar"),
        Kind::CREATE_RESET_LINK => t!("staff-create-reset-link"),
        Kind::GRANT_MODERATOR => t!("staff-grant-moderator"),
        Kind::REVOKE_MODERATOR => t!("staff-revoke-moderator"),
        Kind::RENAME_GAME => t!("staff-rename-game"),
        Kind::RENAME_TOURNAMENT => t!("staff-rename-tournament"),
        Kind::CREATE_WEBHOOK => t!("staff-create-webhook"),
        Kind::DELETE_WEBHOOK => t!("staff-delete-webhook"),
        Kind::Other(name) => name.clone(),
    }
}
