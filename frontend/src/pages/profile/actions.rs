use yew::prelude::*;

use crate::{
    api::session::use_session,
    pages::moderation::{Sanctions, Subject, use_is_moderator},
    t,
    ui::{
        self,
        dialog_state::use_dialog,
        icon,
        safety::{BlockButton, ReportForm},
    },
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub subject: Subject,
    pub is_blocked: bool,
    pub on_change: Callback<()>,
}

/// What the viewer can do about the player of a profile.
#[component]
pub fn Actions(&Props { ref subject, is_blocked, ref on_change }: &Props) -> Html {
    let (viewer, is_moderator) = (use_session().viewer_id(), use_is_moderator());
    let (is_reporting, report, on_close) = use_dialog();
    let player = &subject.player;
    html! {
        <div class="cluster cluster-filled">
            if viewer == Some(player.id) {
                <a class="button" href="/settings">{ icon("settings") }{ t!("profile-edit") }</a>
            } else {
                if !is_blocked && !subject.is_banned {
                    <a class="button button-primary" href={player.invite_path()}>{ t!("profile-challenge") }</a>
                }
                if viewer.is_some() {
                    <BlockButton player={player.clone()} {is_blocked} {on_change} />
                    <button type="button" class="button" aria-haspopup="dialog" onclick={report}>{ icon("flag") }{ t!("report") }</button>
                }
                if is_moderator {
                    <Sanctions subject={subject.clone()} {on_change} />
                }
            }
            if is_reporting {
                <ui::Dialog title={t!("report-title", name = player.name())} on_close={&on_close}>
                    <ReportForm player={player.id} {on_close} />
                </ui::Dialog>
            }
        </div>
    }
}
