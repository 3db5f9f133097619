//! The moderators' controls, which profiles, chat and `/moderation` show.

use serde::Deserialize;
use yew::prelude::*;

use super::{
    Player,
    dialog::use_dialog,
    form::{self, Command},
    words,
};
use crate::{
    api::{operation, use_query, use_task},
    t, ui,
};

operation!(ViewerRole, "queries/viewer-role.graphql");
operation!(DeleteMessage, "queries/moderation.graphql");
operation!(Mute, "queries/moderation.graphql");
operation!(Ban, "queries/moderation.graphql");
operation!(Unban, "queries/moderation.graphql");

/// A player with their role and sanctions.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ModeratedPlayer {
    #[serde(flatten)]
    pub player: Player,
    pub is_moderator: bool,
    pub is_banned: bool,
    pub is_muted: bool,
}

impl ModeratedPlayer {
    pub fn badges(&self) -> Html {
        html! {
            <>
                if self.is_moderator { <span class="badge badge-accent">{ t!("badge-moderator") }</span> }
                if self.is_banned { <span class="badge badge-danger">{ t!("badge-banned") }</span> }
            </>
        }
    }
}

/// False until the server has answered.
#[hook]
pub fn use_is_moderator() -> bool {
    use_query::<ViewerRole>(viewer_role::Variables).data().is_some_and(is_moderator)
}

#[hook]
pub fn use_is_administrator() -> bool {
    use_query::<ViewerRole>(viewer_role::Variables).data().is_some_and(is_administrator)
}

pub fn is_administrator(role: &viewer_role::ResponseData) -> bool {
    role.viewer.as_ref().is_some_and(|viewer| viewer.is_administrator)
}

pub fn is_moderator(role: &viewer_role::ResponseData) -> bool {
    role.viewer.as_ref().is_some_and(|viewer| viewer.is_moderator)
}

const MUTE_MINUTES: [i32; 4] = [10, 60, 24 * 60, 7 * 24 * 60];

#[derive(PartialEq, Properties)]
pub struct SanctionsProps {
    pub subject: ModeratedPlayer,
    pub on_change: Callback<()>,
}

/// The buttons that mute and ban a player, or undo that.
#[component]
pub fn Sanctions(SanctionsProps { subject, on_change }: &SanctionsProps) -> Html {
    let task = use_task();
    let (is_muting, open_mute, close_mute) = use_dialog();
    let (is_banning, open_ban, close_ban) = use_dialog();
    if subject.is_moderator || subject.player.is_deleted {
        return Html::default();
    }
    let (id, name) = (|| subject.player.id.to_string(), subject.player.name());
    let on_done = {
        let steps = [close_mute.clone(), on_change.clone()];
        Callback::from(move |()| steps.iter().for_each(|step| step.emit(())))
    };

    let mute_for = |minutes: i32, confirmation: String, label: String| {
        Command::new::<Mute>(
            mute::Variables { id: id(), minutes: minutes.into() },
            confirmation,
            &on_done,
        )
        .button(&task, "", label)
    };
    let ban =
        Command::new::<Ban>(ban::Variables { id: id() }, t!("ban-done", name = name), &on_done);
    let unban = Command::new::<Unban>(
        unban::Variables { id: id() },
        t!("unban-done", name = name),
        &on_done,
    );
    html! {
        <>
            if subject.is_muted {
                { mute_for(0, t!("unmute-done", name = name), t!("unmute")) }
            } else {
                <button type="button" class="button" aria-haspopup="dialog" onclick={open_mute}>{ t!("mute") }</button>
            }
            if subject.is_banned {
                { unban.button(&task, "", t!("unban")) }
            } else {
                <button type="button" class="button button-danger" aria-haspopup="dialog" onclick={open_ban}>{ t!("ban") }</button>
            }
            if is_muting {
                <ui::Dialog title={t!("mute-title", name = name)} on_close={close_mute}>
                    <p>{ t!("mute-text") }</p>
                    <div class="game-actions">
                        { for MUTE_MINUTES.map(|minutes| mute_for(minutes, t!("mute-done", name = name), words::duration(minutes * 60))) }
                    </div>
                </ui::Dialog>
            }
            if is_banning {
                <form::ConfirmDialog command={ban} title={t!("ban-title", name = name)} action={t!("ban")} on_close={close_ban}>
                    <p>{ t!("ban-text") }</p>
                </form::ConfirmDialog>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct DeleteButtonProps {
    /// Its id.
    pub message: String,
    pub on_deleted: Callback<()>,
}

#[component]
pub fn DeleteButton(DeleteButtonProps { message, on_deleted }: &DeleteButtonProps) -> Html {
    let (task, variables) = (use_task(), delete_message::Variables { id: message.clone() });
    Command::new::<DeleteMessage>(variables, t!("message-deleted"), on_deleted).button(
        &task,
        "button-danger",
        t!("message-delete"),
    )
}
