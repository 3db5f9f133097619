use yew::prelude::*;

use super::{actions::Actions, operations::Profile};
use crate::{i18n, t};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub profile: Profile,
    pub on_change: Callback<()>,
}

#[component]
pub fn Header(Props { profile, on_change }: &Props) -> Html {
    let player = &profile.subject.player;
    let presence = match player.is_online {
        true => t!("player-online"),
        false => t!("profile-seen", when = i18n::ago(&profile.last_active_at)),
    };
    html! {
        <div class="profile-header">
            <img class="avatar avatar-large" src={player.avatar_url.clone()} alt="" width="88" height="88" />
            <div class="profile-identity">
                <div class="cluster">
                    <h1><bdi>{ player.name() }</bdi></h1>
                    if player.is_guest { <span class="badge">{ t!("badge-guest") }</span> }
                    { player.label() }
                    { profile.subject.badges() }
                </div>
                <p class="profile-facts small muted">
                    <span><span class={classes!("presence", player.is_online.then_some("presence-online"))} />{ presence }</span>
                    <span>{ t!("profile-since", date = i18n::date(&profile.created_at)) }</span>
                </p>
            </div>
            <Actions subject={profile.subject.clone()} is_blocked={profile.viewer_has_blocked} {on_change} />
        </div>
    }
}
