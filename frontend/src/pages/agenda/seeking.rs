use yew::prelude::*;

use super::{reducer::Seek, use_agenda};
use crate::{api::use_task, t, ui::words};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub seek: Seek,
}

#[component]
pub fn Seeking(Props { seek }: &Props) -> Html {
    let task = use_task();
    let onclick = task.on_click(use_agenda(), async |agenda| agenda.cancel_seek().await);
    html! {
        <div class="summons">
            <span class="spinner" />
            <div class="summons-words">
                <strong>{ t!("seeking") }</strong>
                <p class="small muted">{ words::terms(words::preset(seek.preset.into()), seek.time_control, seek.rated) }</p>
            </div>
            <button type="button" class="button" aria-disabled={task.aria_disabled()} {onclick}>{ t!("cancel") }</button>
        </div>
    }
}
