//! The part of `/settings` that belongs to an account.

use serde::Deserialize;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{
    avatar::AvatarField,
    data::YourData,
    devices::DeviceList,
    email::EmailAddress,
    push::PushChoices,
    tokens::{ApiTokens, BotAccount},
};
use crate::{
    api::{Failure, operation, session::use_session, use_connection, use_query, use_task},
    t,
    ui::{
        self, Player, PlayerName,
        account::{AuthButton, AuthForm},
        form::{self, Command},
        icon,
        moderation::use_is_moderator,
        safety::BlockButton,
    },
};

#[derive(Deserialize)]
pub struct Blocked {
    pub players: Vec<Player>,
}

operation!(BlockList, "queries/settings.graphql" => Blocked);
operation!(ChangeName, "queries/settings.graphql");
operation!(ChangePassword, "queries/settings.graphql");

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
            <PushChoices />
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
                <EmailAddress />
                <>
                    <DeviceList key={format!("devices-{}", *passwords)} />
                    <ApiTokens key={format!("tokens-{}", *passwords)} />
                </>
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

/// Tells guests and visitors what signing up adds.
#[component]
fn SignUpOffer() -> Html {
    let benefits = [
        ("user", t!("offer-name")),
        ("trophy", t!("offer-rated")),
        ("device", t!("offer-devices")),
    ];
    html! {
        <section class="card stack" aria-labelledby="offer-title">
            <h2 id="offer-title">{ t!("offer-title") }</h2>
            <ul class="rows benefits">
                for (picture, words) in benefits { <li>{ icon(picture) }{ words }</li> }
            </ul>
            <div class="cluster"><AuthButton kind={AuthForm::SignUp} /><AuthButton kind={AuthForm::SignIn} /></div>
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct NameFormProps {
    pub name: String,
    pub on_change: Callback<()>,
}

#[component]
fn NameForm(NameFormProps { name, on_change }: &NameFormProps) -> Html {
    let (task, field) = (use_task(), use_node_ref());
    // A `value` attribute would overwrite the typed text at every drawing.
    use_effect_with((name.clone(), field.clone()), |(name, field)| {
        _ = field.cast::<HtmlInputElement>().map(|field| field.set_value(name));
    });
    let onsubmit = form::on_submit(&task, on_change.clone(), async |on_change, form| {
        let name = form.text("username").trim().to_owned();
        let confirmation = t!("name-changed", name = name);
        Command::new::<ChangeName>(change_name::Variables { name }, confirmation, &on_change)
            .run()
            .await
    });
    html! {
        <form class="stack stack-tight" {onsubmit}>
            <div class="field-with-button">
                <label class="field">
                    <span>{ t!("entry-name") }</span>
                    <input
                        ref={field}
                        name="username"
                        dir="auto"
                        required=true
                        autocomplete="off"
                        autocapitalize="none"
                        spellcheck="false"
                        aria-invalid={form::invalid(&task, "username")}
                        aria-describedby="name-hint"
                    />
                </label>
                <button type="submit" class="button" aria-disabled={task.aria_disabled()}>{ t!("name-change") }</button>
            </div>
            <p id="name-hint" class="field-hint">{ t!("name-hint") }</p>
            { form::alert(&task) }
        </form>
    }
}

#[derive(PartialEq, Properties)]
struct PasswordFormProps {
    pub name: AttrValue,
    pub on_change: Callback<()>,
}

#[component]
fn PasswordForm(PasswordFormProps { name, on_change }: &PasswordFormProps) -> Html {
    let task = use_task();
    let onsubmit = form::on_submit(&task, on_change.clone(), async |on_change, form| {
        let variables = change_password::Variables {
            current: form.text("currentPassword"),
            new: form.text("newPassword"),
        };
        let on_done = on_change.reform(move |()| form.clear());
        Command::new::<ChangePassword>(variables, t!("password-changed"), &on_done).run().await
    });
    html! {
        <form class="card stack" aria-labelledby="password-title" {onsubmit}>
            <h2 id="password-title">{ t!("entry-password") }</h2>
            // Tells a password manager which of its entries to update.
            <input autocomplete="username" value={name} hidden=true />
            { form::password(&task, "currentPassword", t!("password-current"), "current-password") }
            { form::password(&task, "newPassword", t!("password-new"), "new-password") }
            <p class="field-hint">{ t!("password-hint") }</p>
            { form::alert(&task) }
            <div class="cluster">
                <button type="submit" class="button" aria-disabled={task.aria_disabled()}>{ t!("password-change") }</button>
            </div>
        </form>
    }
}

#[component]
fn BlockedPlayers() -> Html {
    let query = use_query::<BlockList>(block_list::Variables);
    let list = query.view(|blocked| {
        html! {
            if blocked.players.is_empty() {
                <p>{ t!("blocked-empty") }</p>
            } else {
                <ul class="rows">
                    for player in &blocked.players {
                        <li key={player.id.bits()} class="cluster-spread">
                            <PlayerName player={player.clone()} avatar=true />
                            <BlockButton player={player.clone()} is_blocked=true on_change={&query.reload} />
                        </li>
                    }
                </ul>
            }
        }
    });
    html! {
        <section class="card stack" aria-labelledby="blocked-title">
            <h2 id="blocked-title">{ t!("blocked-title") }</h2>
            <p class="field-hint">{ t!("block-hint") }</p>
            { list }
        </section>
    }
}
