//! Finding a player, and all that can be done about one.

use serde::Deserialize;
use yew::prelude::*;

use super::link::LinkButton;
use crate::{
    api::{operation, use_query, use_task},
    t,
    ui::{
        self, PlayerName,
        form::{self, Command},
        moderation::{ModeratedPlayer, Sanctions},
    },
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Reply {
    find_players: Vec<Found>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Found {
    #[serde(flatten)]
    subject: ModeratedPlayer,
    is_administrator: bool,
}

operation!(FindPlayers, "queries/admin.graphql" => Reply);
operation!(RenamePlayer, "queries/admin.graphql");
operation!(RemoveAvatar, "queries/admin.graphql");
operation!(SetModerator, "queries/admin.graphql");

#[derive(PartialEq, Properties)]
pub struct Props {
    pub on_change: Callback<()>,
}

#[component]
pub fn Players(Props { on_change }: &Props) -> Html {
    let (task, (letters, search)) = (use_task(), ui::use_value(|| None::<String>));
    let onsubmit = form::on_submit(&task, search, async |search, form| {
        search.emit(Some(form.text("letters").trim().into()));
        Ok(())
    });
    html! {
        <section class="card stack stack-tight" aria-labelledby="players-title">
            <h2 id="players-title">{ t!("admin-players") }</h2>
            <form class="admin-line" role="search" {onsubmit}>
                <label class="field"><span>{ t!("admin-find-label") }</span><input name="letters" dir="auto" autocomplete="off" /></label>
                <button class="button">{ t!("admin-find") }</button>
            </form>
            if let Some(letters) = letters {
                <Results {letters} {on_change} />
            }
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct ResultsProps {
    letters: String,
    on_change: Callback<()>,
}

#[component]
fn Results(ResultsProps { letters, on_change }: &ResultsProps) -> Html {
    let query = use_query::<FindPlayers>(find_players::Variables { letters: letters.clone() });
    let steps = [query.reload.clone(), on_change.clone()];
    let on_change = Callback::from(move |()| steps.iter().for_each(|step| step.emit(())));
    query.view(|Reply { find_players }| {
        html! {
            if find_players.is_empty() {
                <p class="muted" role="status">{ t!("admin-find-nobody") }</p>
            } else {
                <ul class="rows admin-players">
                    for Found { subject, is_administrator } in find_players {
                        <li key={subject.player.id.bits()}>
                            <div class="cluster"><PlayerName player={subject.player.clone()} avatar=true presence=true />{ subject.badges() }</div>
                            if !is_administrator {
                                <Tools subject={subject.clone()} on_change={&on_change} />
                            }
                        </li>
                    }
                </ul>
            }
        }
    })
}

#[derive(PartialEq, Properties)]
struct ToolsProps {
    subject: ModeratedPlayer,
    on_change: Callback<()>,
}

#[component]
fn Tools(ToolsProps { subject, on_change }: &ToolsProps) -> Html {
    let (task, renaming, (is_renaming, onclick, on_close)) =
        (use_task(), use_task(), ui::use_dialog());
    let (player, id) = (&subject.player, || subject.player.id.to_string());
    let onsubmit = form::on_submit(
        &renaming,
        (id(), on_change.clone(), on_close.clone()),
        async |(id, on_change, on_close), form| {
            let variables =
                rename_player::Variables { id, name: form.text("username").trim().into() };
            Command::new::<RenamePlayer>(variables, t!("admin-renamed"), &on_change)
                .run()
                .await
                .map(|()| on_close.emit(()))
        },
    );
    let remove = Command::new::<RemoveAvatar>(
        remove_avatar::Variables { id: id() },
        t!("admin-picture-removed"),
        on_change,
    );
    let role = Command::new::<SetModerator>(
        set_moderator::Variables { id: id(), has_role: !subject.is_moderator },
        t!("admin-saved"),
        on_change,
    );
    html! {
        <div class="cluster">
            <button type="button" class="button" aria-haspopup="dialog" {onclick}>{ t!("admin-rename") }</button>
            if player.avatar_url.contains(".png") {
                { remove.button(&task, "", t!("admin-remove-picture")) }
            }
            if !player.is_guest {
                <LinkButton player={id()} label={t!("admin-reset-link")} text={t!("admin-reset-link-text", name = player.name())} {on_change} />
                { role.button(&task, "", if subject.is_moderator { t!("admin-revoke") } else { t!("admin-grant") }) }
            }
            <Sanctions subject={subject.clone()} {on_change} />
            if is_renaming {
                <ui::Dialog title={t!("admin-rename-title", name = player.name())} on_close={&on_close}>
                    <form class="stack" {onsubmit}>
                        <label class="field">
                            <span>{ t!("admin-new-name") }</span>
                            <input name="username" dir="auto" required=true autocomplete="off" aria-invalid={form::invalid(&renaming, "username")} />
                        </label>
                        <p class="field-hint">{ t!("admin-rename-text") }</p>
                        { form::dialog_actions(&renaming, "button-primary", t!("admin-rename"), &on_close) }
                    </form>
                </ui::Dialog>
            }
        </div>
    }
}
