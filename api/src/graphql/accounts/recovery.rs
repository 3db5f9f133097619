//! Keeping hold of an account: its e-mail address, its devices, and a forgotten password.

use async_graphql::{Context, ID, InputObject, Object, SimpleObject};

use super::{SessionPayload, session};
use crate::graphql::caller::ContextExt;
use crate::graphql::fault::{Result, nullable};
use crate::graphql::payloads::{Payload, payloads};
use crate::graphql::scalars::{DateTime, row_id};

#[derive(Default)]
pub struct RecoveryQueries;

#[Object]
impl RecoveryQueries {
    /// The viewer's confirmed address. Nobody else can read it.
    async fn viewer_email(&self, ctx: &Context<'_>) -> Option<Result<String>> {
        nullable(async { ctx.app().email.address_of(ctx.player()?).await }.await)
    }

    /// Where the viewer is signed in: the 100 most recently used.
    async fn devices(&self, ctx: &Context<'_>) -> Result<Vec<Device>> {
        let current = ctx.session()?;
        let devices = ctx.app().accounts.devices(current.player).await?.into_iter();
        let device = |it: crate::accounts::Device| Device {
            id: row_id(it.id),
            is_current: it.id == current.id,
            user_agent: it.user_agent,
            last_used_at: DateTime(it.last_used_at),
        };
        Ok(devices.map(device).collect())
    }
}

#[derive(Default)]
pub struct RecoveryMutations;

#[Object]
impl RecoveryMutations {
    /// Sends a link to the address, which counts once that is opened. Without an address, it removes
    /// the present one.
    async fn change_email(
        &self,
        ctx: &Context<'_>,
        input: ChangeEmailInput,
    ) -> Result<RecoveryPayload> {
        let caller = (ctx.player()?, ctx.caller().address);
        let changed = ctx.app().email.change(
            caller,
            &input.password,
            input.address.as_deref(),
            &input.language,
        );
        RecoveryPayload::done(changed.await)
    }

    /// Uses the link that `changeEmail` sent.
    async fn confirm_email(
        &self,
        ctx: &Context<'_>,
        input: ConfirmEmailInput,
    ) -> Result<RecoveryPayload> {
        RecoveryPayload::done(ctx.app().email.confirm(&input.token).await)
    }

    /// Sends a link for each account with this address. The reply is the same if there is none.
    async fn request_password_reset(
        &self,
        ctx: &Context<'_>,
        input: RequestPasswordResetInput,
    ) -> Result<RecoveryPayload> {
        let from = ctx.caller().address;
        RecoveryPayload::done(
            ctx.app().email.request_reset(from, &input.address, &input.language).await,
        )
    }

    /// Uses a reset link. It ends every session and API token of the account, and starts a new session.
    async fn reset_password(
        &self,
        ctx: &Context<'_>,
        input: ResetPasswordInput,
    ) -> Result<SessionPayload> {
        let arrival = ctx.caller().arrival(None);
        session(
            ctx,
            ctx.app().accounts.reset_password(arrival, &input.token, &input.password).await,
        )
    }

    /// Ends one of the viewer's sessions. One that has ended already is no error.
    async fn sign_out_device(
        &self,
        ctx: &Context<'_>,
        input: SignOutDeviceInput,
    ) -> Result<RecoveryPayload> {
        let id = input.device_id.parse().unwrap_or(-1);
        RecoveryPayload::done(ctx.app().accounts.sign_out_device(ctx.player()?, id).await)
    }
}

/// One of the viewer's sessions.
#[derive(SimpleObject)]
pub struct Device {
    /// Names it to `signOutDevice`.
    id: ID,
    /// Whether this request came from it.
    is_current: bool,
    /// As it was sent on signing in.
    user_agent: Option<String>,
    /// To within a day.
    last_used_at: DateTime,
}

/// A new address, or none.
#[derive(InputObject)]
pub struct ChangeEmailInput {
    /// Null removes the address.
    address: Option<String>,
    /// The account's password.
    password: String,
    /// The language of the e-mail, such as `fr-FR`.
    #[graphql(default = "en-US")]
    language: String,
}

/// The secret of a link.
#[derive(InputObject)]
pub struct ConfirmEmailInput {
    /// What follows the `#` in the link.
    token: String,
}

/// Where to send a reset link.
#[derive(InputObject)]
pub struct RequestPasswordResetInput {
    /// In any letter case.
    address: String,
    /// The language of the e-mail, such as `fr-FR`.
    #[graphql(default = "en-US")]
    language: String,
}

/// The secret of a link, and a password.
#[derive(InputObject)]
pub struct ResetPasswordInput {
    /// What follows the `#` in the link.
    token: String,
    /// The new one.
    password: String,
}

/// Names a device.
#[derive(InputObject)]
pub struct SignOutDeviceInput {
    /// From `devices`.
    device_id: ID,
}

payloads! {
    /// Why a change to an account's address or devices was refused, if it was.
    RecoveryPayload {}
}
