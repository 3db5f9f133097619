use yew::prelude::*;

use crate::{
    api::{
        session::{Entry, EntryButton, use_session},
        use_task,
    },
    t,
};

/// The ways in, for a visitor who is not signed in.
#[component]
pub fn Welcome() -> Html {
    let (session, task) = (use_session(), use_task());
    if !session.is_known() || session.viewer().is_some() {
        return Html::default();
    }
    let onclick = task.on_click(session, async |session| session.ensure_player().await);
    html! {
        <div class="notice">
            <p>{ t!("welcome") }</p>
            <div class="cluster">
                <button type="button" class="button button-primary" aria-disabled={task.aria_disabled()} {onclick}>{ t!("play-as-guest") }</button>
                <EntryButton entry={Entry::SignUp} />
            </div>
        </div>
    }
}
