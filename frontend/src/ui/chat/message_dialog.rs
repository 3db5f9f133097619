use std::rc::Rc;

use yew::prelude::*;

use super::reducer::Message;
use crate::{
    pages::moderation::{DeleteButton, use_is_moderator},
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
    pub message: Rc<Message>,
    pub on_close: Callback<()>,
    /// The message was deleted, or its author blocked.
    pub on_removed: Callback<()>,
}

/// What can be done about someone else's message.
#[component]
pub fn MessageDialog(Props { message, on_close, on_removed }: &Props) -> Html {
    let ((is_reporting, report, _), is_moderator) = (use_dialog(), use_is_moderator());
    let Some(author) = message.author.clone() else { return Html::default() };
    let name = author.name();
    let title =
        if is_reporting { t!("report-title", name = name) } else { t!("chat-from", name = name) };
    html! {
        <ui::Dialog {title} {on_close}>
            <blockquote class="quoted" dir="auto">{ message.text.clone() }</blockquote>
            if is_reporting {
                <ReportForm player={author.id} message={message.id.clone()} {on_close} />
            } else {
                <p class="field-hint">{ t!("block-hint") }</p>
                <div class="cluster cluster-filled">
                    <button type="button" class="button" onclick={report}>{ icon("flag") }{ t!("report") }</button>
                    <BlockButton player={author} is_blocked=false on_change={on_removed} />
                    if is_moderator {
                        <DeleteButton message={message.id.clone()} on_deleted={on_removed} />
                    }
                </div>
            }
        </ui::Dialog>
    }
}
