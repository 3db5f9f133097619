use yew::prelude::*;

use super::operations::{BecomeBot, become_bot};
use crate::{
    api::use_task,
    t,
    ui::{self, Player, command::Command, dialog_state::use_dialog, form},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub viewer: Player,
    pub on_change: Callback<()>,
}

#[component]
pub fn BotAccount(Props { viewer, on_change }: &Props) -> Html {
    let (task, (is_asking, ask, on_close)) = (use_task(), use_dialog());
    let command =
        Command::new::<BecomeBot>(become_bot::Variables, t!("bot-become-done"), on_change);
    let onsubmit = form::on_submit(&task, command, async |command, _| command.run().await);
    html! {
        <section class="card stack" aria-labelledby="bot-title">
            <h2 id="bot-title">{ t!("bot-title") }</h2>
            if viewer.is_bot {
                <p>{ t!("bot-is") }</p>
            } else {
                <p class="field-hint">{ t!("bot-hint") }</p>
                <div class="cluster">
                    <button type="button" class="button" aria-haspopup="dialog" onclick={ask}>{ ui::icon("bot") }{ t!("bot-become") }</button>
                </div>
                if is_asking {
                    <ui::Dialog title={t!("bot-become-title")} on_close={&on_close}>
                        <form class="stack" {onsubmit}>
                            <p>{ t!("bot-become-text", name = viewer.name()) }</p>
                            <p class="notice notice-warning">{ t!("delete-warning") }</p>
                            { form::dialog_actions(&task, "button-primary", t!("bot-become-confirm"), &on_close) }
                        </form>
                    </ui::Dialog>
                }
            }
        </section>
    }
}
