//! A button that makes a link with a secret in it, and shows it once.

use serde::Deserialize;
use yew::prelude::*;

use crate::{
    api::{self, Failure, operation, use_task},
    host, t, ui,
};

#[derive(Deserialize)]
pub struct Reply {
    link: Link,
}

#[derive(Deserialize)]
struct Link {
    path: Option<String>,
}

operation!(CreateInvitation, "queries/admin.graphql" => Reply);
operation!(CreateResetLink, "queries/admin.graphql" => Reply);

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Whose password it resets. Without a player it is an invitation.
    #[prop_or_default]
    pub player: Option<String>,
    pub label: AttrValue,
    /// How it is used.
    pub text: AttrValue,
    pub on_change: Callback<()>,
}

#[component]
pub fn LinkButton(Props { player, label, text, on_change }: &Props) -> Html {
    let (task, (path, show)) = (use_task(), ui::use_value(|| None::<String>));
    let onclick = task.on_click(
        (player.clone(), show.clone(), on_change.clone()),
        async |(player, show, on_change)| {
            let reply = match player {
                Some(id) => {
                    api::mutate::<CreateResetLink>(create_reset_link::Variables { id }).await?
                }
                None => api::mutate::<CreateInvitation>(create_invitation::Variables).await?,
            };
            show.emit(Some(reply.link.path.ok_or(Failure::Unavailable)?));
            on_change.emit(());
            Ok(())
        },
    );
    html! {
        <>
            <button type="button" class="button" aria-disabled={task.aria_disabled()} {onclick}>{ ui::icon("link") }{ label }</button>
            if let Some(path) = path {
                <ui::Dialog title={label} on_close={show.reform(|()| None)}>
                    <label class="field"><span>{ text }</span><input readonly=true dir="ltr" value={host::absolute(&path)} /></label>
                    { ui::button("link", t!("tournament-copy"), Callback::from(move |()| ui::copy_link(&path))) }
                </ui::Dialog>
            }
        </>
    }
}
