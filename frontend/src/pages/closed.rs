//! What a stranger sees of a closed site, in place of every page.

use yew::prelude::*;

use crate::{
    api::{site::use_site, wire::SiteAccess},
    t,
    ui::{
        self,
        account::{AuthButton, AuthForm},
    },
};

#[component]
pub fn ClosedSite() -> Html {
    ui::use_title(t!("closed-title"));
    let by_invitation = use_site().settings.is_some_and(|it| it.access == SiteAccess::Invited);
    let text = if by_invitation { t!("closed-invited") } else { t!("closed-members") };
    let actions = html! {
        <div class="cluster"><AuthButton kind={AuthForm::SignIn} /><a class="button" href="/game">{ t!("closed-play-here") }</a></div>
    };
    html! { <div class="closed-site">{ ui::blocked_page(t!("closed-title"), text, actions) }</div> }
}
