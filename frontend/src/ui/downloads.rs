use yew::prelude::*;

use crate::{t, ui::icon};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: AttrValue,
    /// Below `/export/`, and without an extension.
    pub path: AttrValue,
}

/// Links to a game, or to all of a player's games, in each format.
#[component]
pub fn Downloads(Props { label, path }: &Props) -> Html {
    let link = |extension: &str, words: String| {
        html! { <a href={format!("/export/{path}.{extension}")} download="">{ words }</a> }
    };
    html! {
        <div class="downloads small" role="group" aria-label={label}>
            <span class="muted">{ icon("download") }{ label }</span>
            { link("txt", t!("export-moves")) }
            { link("jsonl", t!("export-events")) }
        </div>
    }
}
