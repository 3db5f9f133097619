use yew::prelude::*;

use super::{
    avatar_field::AvatarField, blocked_players::BlockedPlayers, name_form::NameForm,
    password_form::PasswordForm, sign_up_offer::SignUpOffer, your_data::YourData,
};
use crate::{
    api::{Failure, session::use_session, use_connection},
    pages::{
        moderation::use_is_moderator,
        programs::{ApiTokens, BotAccount},
    },
    t, ui,
};

#[component]
pub fn AccountSettings() -> Html {
    let (session, is_moderator, connection) = (use_session(), use_is_moderator(), use_connection());
    // A new password revokes the tokens, so their list starts afresh.
    let passwords = use_state(|| 0_u32);
    let Some(viewer) = session.viewer() else {
        return html! {
            if session.is_known() {
                <SignUpOffer />
            } else if connection.is_down() {
                <div class="card"><ui::Failed title={t!("account-unknown")} message={Failure::Unreachable.to_text()} /></div>
            } else {
                <div class="card"><ui::Loading /></div>
            }
        };
    };
    let on_change = {
        let session = session.clone();
        Callback::from(move |()| session.refresh())
    };
    let on_password = {
        let passwords = passwords.clone();
        move |()| passwords.set(*passwords + 1)
    };
    html! {
        // Nothing that one player typed is left for the next.
        <key={viewer.id.bits()}>
            if viewer.is_guest {
                <SignUpOffer />
            } else {
                <section class="card stack" aria-labelledby="account-title">
                    <div class="cluster cluster-spread">
                        <h2 id="account-title">{ t!("account-title") }</h2>
                        <a href={viewer.profile_path()}>{ t!("account-profile") }</a>
                    </div>
                    <AvatarField url={viewer.avatar_url.clone()} on_change={&on_change} />
                    <NameForm name={viewer.username.clone()} on_change={&on_change} />
                </section>
                <PasswordForm name={viewer.username.clone()} on_change={on_password} />
                <ApiTokens key={*passwords} />
                <BotAccount viewer={viewer.clone()} on_change={&on_change} />
            }
            if is_moderator {
                <div class="notice">
                    <p>{ t!("moderation-you") }</p>
                    <a class="button" href="/moderation">{ t!("moderation-title") }</a>
                </div>
            }
            <BlockedPlayers />
            <YourData is_guest={viewer.is_guest} on_deleted={on_change} />
        </>
    }
}
