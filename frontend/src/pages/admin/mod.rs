//! `/admin`: running the site.

mod activity;
mod link;
mod players;
mod record;
mod settings;
mod titles;
mod webhooks;

use yew::prelude::*;

use self::{
    activity::Charts, players::Players, record::Record, settings::SettingsForm, titles::RenameForm,
    webhooks::WebhookCard,
};
use crate::{
    api::{session::use_session, site::use_site, use_query},
    t,
    ui::{
        self,
        account::{AuthButton, AuthForm},
        moderation::{ViewerRole, is_administrator, viewer_role},
    },
};

#[component]
pub fn Admin() -> Html {
    ui::use_title(t!("admin-title"));
    let (role, site, session) =
        (use_query::<ViewerRole>(viewer_role::Variables), use_site(), use_session());
    // Counts this page's own actions, so that the record shows them.
    let (actions, set_actions) = ui::use_value(|| 0_u32);
    let on_change = set_actions.reform(move |()| actions + 1);
    if role.data().is_some_and(|role| !is_administrator(role)) {
        let sign_in =
            html! { if session.viewer().is_none() { <AuthButton kind={AuthForm::SignIn} /> } };
        let help =
            html! { <><p><code dir="ltr">{ "gridfold grant-admin NAME" }</code></p>{ sign_in }</> };
        return ui::blocked_page(t!("admin-title"), t!("admin-needs-role"), help);
    }
    let page = role.view(|_| {
        html! {
            <>
                <Charts />
                <div class="admin-columns">
                    <div class="stack">
                        if let Some(settings) = &site.settings {
                            <SettingsForm settings={settings.clone()} on_change={&on_change} />
                        }
                        <RenameForm on_change={&on_change} />
                        <WebhookCard on_change={&on_change} />
                    </div>
                    <div class="stack">
                        <Players on_change={&on_change} />
                        <div><Record key={actions} /></div>
                    </div>
                </div>
            </>
        }
    });
    html! {
        <div class="stack">
            <div class="cluster cluster-spread">
                <h1>{ t!("admin-title") }</h1>
                <a class="button" href="/moderation">{ ui::icon("flag") }{ t!("moderation-title") }</a>
            </div>
            { page }
        </div>
    }
}
