use domain::PlayerId;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::operations::{FileReport, file_report};
use crate::{
    api::use_task,
    t,
    ui::{command::Command, form},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub player: PlayerId,
    /// The id of the message that the report is about.
    #[prop_or_default]
    pub message: Option<String>,
    pub on_close: Callback<()>,
}

/// The body of a dialog that tells the moderators about a player.
#[component]
pub fn ReportForm(Props { player, message, on_close }: &Props) -> Html {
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
