use yew::prelude::*;

use super::operations::{DeleteMessage, delete_message};
use crate::{api::use_task, t, ui::command::Command};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Its id.
    pub message: String,
    pub on_deleted: Callback<()>,
}

#[component]
pub fn DeleteButton(Props { message, on_deleted }: &Props) -> Html {
    let (task, variables) = (use_task(), delete_message::Variables { id: message.clone() });
    Command::new::<DeleteMessage>(variables, t!("message-deleted"), on_deleted).button(
        &task,
        "button-danger",
        t!("message-delete"),
    )
}
