//! What any player can do about another: block them, and report them.

use domain::PlayerId;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::{
    Player,
    form::{self, Command},
    icon,
};
use crate::{
    api::{operation, use_task},
    t,
};

operation!(Block, "queries/moderation.graphql");
operation!(Unblock, "queries/moderation.graphql");
operation!(FileReport, "queries/moderation.graphql");

#[derive(PartialEq, Properties)]
pub struct BlockButtonProps {
    pub player: Player,
    pub is_blocked: bool,
    pub on_change: Callback<()>,
}

/// Blocks a player, or lifts the block.
#[component]
pub fn BlockButton(BlockButtonProps { player, is_blocked, on_change }: &BlockButtonProps) -> Html {
    let task = use_task();
    let (id, name) = (player.id.to_string(), player.name());
    if *is_blocked {
        Command::new::<Unblock>(
            unblock::Variables { id },
            t!("unblock-done", name = name),
            on_change,
        )
        .button(&task, "", t!("unblock"))
    } else {
        Command::new::<Block>(block::Variables { id }, t!("block-done", name = name), on_change)
            .button(&task, "", html! { <>{ icon("block") }{ t!("block") }</> })
    }
}

#[derive(PartialEq, Properties)]
pub struct ReportFormProps {
    pub player: PlayerId,
    /// The id of the message that the report is about.
    #[prop_or_default]
    pub message: Option<String>,
    pub on_close: Callback<()>,
}

/// The body of a dialog that tells the moderators about a player.
#[component]
pub fn ReportForm(ReportFormProps { player, message, on_close }: &ReportFormProps) -> Html {
    let (task, note) = (use_task(), use_node_ref());
    use_effect_with(note.clone(), |note| _ = note.cast::<HtmlElement>().map(|note| note.focus()));
    let input = (player.to_string(), message.clone(), on_close.clone());
    let onsubmit = form::on_submit(&task, input, async |(id, message, on_close), form| {
        let note = form.text("note").trim().to_owned();
        let report = file_report::Variables { id, message, note };
        Command::new::<FileReport>(report, t!("report-done"), &on_close).run().await
    });
    html! {
        <form class="stack" {onsubmit}>
            <label class="field">
                <span>{ t!("report-note") }</span>
                <textarea ref={note} name="note" rows="4" dir="auto" required=true aria-invalid={form::invalid(&task, "note")} />
            </label>
            <p class="field-hint">{ t!("report-hint") }</p>
            { form::dialog_actions(&task, "button-primary", t!("report-send"), on_close) }
        </form>
    }
}
