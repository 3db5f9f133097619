use yew::prelude::*;

use super::{
    lookup::Lookup,
    operations::{ViewerRole, viewer_role},
    reports::Reports,
    role::is_moderator,
};
use crate::{api::use_query, t, ui};

#[component]
pub fn Moderation() -> Html {
    ui::use_title(t!("moderation-title"));
    let desk = use_query::<ViewerRole>(viewer_role::Variables).view(|role| {
        html! {
            if is_moderator(role) {
                <Reports />
                <Lookup />
            } else {
                <div class="card">
                    <ui::Empty title={t!("moderation-closed")} icon="lock">
                        <p>{ t!("moderation-closed-text") }</p>
                        <a class="button" href="/">{ t!("go-home") }</a>
                    </ui::Empty>
                </div>
            }
        }
    });
    html! { <div class="narrow stack"><h1>{ t!("moderation-title") }</h1>{ desk }</div> }
}
