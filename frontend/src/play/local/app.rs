use yew::prelude::*;

use super::{keeping, reducer::Obstacle, sitting::Sitting};
use crate::{games::line::link::Flaw, host, i18n, t, ui::icon};

/// Opens the linked or the saved game, or says why it cannot.
#[component]
pub fn App() -> Html {
    let opened = use_state(keeping::open);
    let obstacle = match &*opened {
        Ok(series) => return html! { <Sitting start={series.clone()} /> },
        Err(obstacle) => obstacle.clone(),
    };

    let (title, detail, way_out) = match &obstacle {
        Obstacle::BadLink(flaw) => (t!("bad-link-title"), flaw.to_text(), t!("bad-link-leave")),
        Obstacle::Damaged(_, Flaw::Impossible(refusal)) => (
            t!("damaged-title"),
            t!("damaged-impossible", reason = i18n::refused(refusal)),
            t!("damaged-reset"),
        ),
        Obstacle::Damaged(..) => {
            (t!("damaged-title"), t!("damaged-unreadable"), t!("damaged-reset"))
        }
    };
    let onclick = move |_| {
        keeping::clear(&obstacle);
        opened.set(keeping::open());
        host::focus_main();
    };
    html! {
        <section class="state state-page" role="alert">
            <span class="state-mark state-mark-error">{ icon("warning") }</span>
            <h1>{ title }</h1>
            <p>{ detail }</p>
            <button type="button" class="button button-primary" {onclick}>{ way_out }</button>
        </section>
    }
}
