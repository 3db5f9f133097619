use yew::prelude::*;

use super::operations::{Ban, Mute, Subject, Unban, ban, mute, unban};
use crate::{
    api::use_task,
    t,
    ui::{self, command::Command, dialog_state::use_dialog, form, words},
};

const MUTE_MINUTES: [i32; 4] = [10, 60, 24 * 60, 7 * 24 * 60];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub subject: Subject,
    pub on_change: Callback<()>,
}

/// The buttons that mute and ban a player, or undo that.
#[component]
pub fn Sanctions(Props { subject, on_change }: &Props) -> Html {
    let task = use_task();
    let (is_muting, open_mute, close_mute) = use_dialog();
    let (is_banning, open_ban, close_ban) = use_dialog();
    if subject.is_moderator || subject.player.is_deleted {
        return Html::default();
    }
    let (id, name) = (|| subject.player.id.to_string(), subject.player.name());
    let on_done = {
        let steps = [close_mute.clone(), close_ban.clone(), on_change.clone()];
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
                <ui::Dialog title={t!("ban-title", name = name)} on_close={&close_ban}>
                    <form class="stack" onsubmit={form::on_submit(&task, ban, async |ban, _| ban.run().await)}>
                        <p>{ t!("ban-text") }</p>
                        { form::dialog_actions(&task, "button-danger", t!("ban"), &close_ban) }
                    </form>
                </ui::Dialog>
            }
        </>
    }
}
