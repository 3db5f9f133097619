//! Renaming a game or a tournament, by its link.

use yew::prelude::*;

use crate::{
    api::{operation, use_task},
    t,
    ui::form::{self, Command},
};

operation!(RenameGame, "queries/admin.graphql");
operation!(RenameTournament, "queries/admin.graphql");

#[derive(PartialEq, Properties)]
pub struct Props {
    pub on_change: Callback<()>,
}

#[component]
pub fn RenameForm(Props { on_change }: &Props) -> Html {
    let task = use_task();
    let onsubmit = form::on_submit(&task, on_change.clone(), async |on_change, form| {
        let (link, name) = (form.text("link"), form.text("name"));
        let path = link.trim().split(['?', '#']).next().unwrap_or_default().trim_end_matches('/');
        let (id, done) = (path.rsplit('/').next().unwrap_or_default().into(), t!("admin-renamed"));
        let command = match path.contains("/tournament/") {
            true => Command::new::<RenameTournament>(
                rename_tournament::Variables { id, name },
                done,
                &on_change,
            ),
            false => {
                Command::new::<RenameGame>(rename_game::Variables { id, name }, done, &on_change)
            }
        };
        command.run().await.map(|()| form.clear())
    });
    html! {
        <form class="card stack" aria-labelledby="titles-title" {onsubmit}>
            <h2 id="titles-title">{ t!("admin-titles") }</h2>
            <label class="field"><span>{ t!("admin-titles-link") }</span><input name="link" dir="ltr" required=true autocomplete="off" /></label>
            <label class="field">
                <span>{ t!("admin-new-name") }</span>
                <input name="name" dir="auto" autocomplete="off" placeholder={t!("admin-titles-default")} aria-invalid={form::invalid(&task, "name")} />
            </label>
            { form::alert(&task) }
            <div class="cluster"><button class="button" aria-disabled={task.aria_disabled()}>{ t!("admin-rename") }</button></div>
        </form>
    }
}
