use domain::{Refusal, reasons};
use yew::prelude::*;

use super::operations::{FindPlayer, find_player};
use crate::{
    api::{self, use_task},
    route::Route,
    t,
    ui::form,
};

/// Leads to a player's profile, where a moderator can act without a report.
#[component]
pub fn Lookup() -> Html {
    let task = use_task();
    let onsubmit = form::on_submit(&task, (), async |(), form| {
        let name = form.text("player").trim().to_owned();
        let found = api::query::<FindPlayer>(find_player::Variables { name }).await?.player;
        let name = found.ok_or_else(|| Refusal::from(reasons::PLAYER_NOT_FOUND))?.username;
        Route::Player { name }.go();
        Ok(())
    });
    html! {
        <form class="card stack" {onsubmit}>
            <h2>{ t!("lookup-title") }</h2>
            <p class="field-hint">{ t!("lookup-hint") }</p>
            <div class="field-with-button">
                <label class="field">
                    <span>{ t!("entry-name") }</span>
                    <input name="player" dir="auto" required=true autocomplete="off" autocapitalize="none" spellcheck="false" />
                </label>
                <button type="submit" class="button" aria-disabled={task.aria_disabled()}>{ t!("lookup-find") }</button>
            </div>
            { form::alert(&task) }
        </form>
    }
}
