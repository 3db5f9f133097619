//! The site's settings, and what its administrators do and see.

mod inputs;
mod reports;
mod site;
mod webhooks;

use async_graphql::{Context, Object, SimpleObject, Subscription};
use domain::reasons;
use futures_util::Stream;
use inputs::{RenameGameInput, RenamePlayerInput, RenameTournamentInput, SetModeratorInput, tidy};
use reports::{ActivityDay, StaffActionConnection};
use site::{Site, SiteSettingsInput};
pub use webhooks::{WebhookMutations, WebhookQueries};

use super::accounts::{Player, PlayerPayload};
use super::caller::ContextExt;
use super::fault::{Result, converted};
use super::list::List;
use super::moderation::{ModerationPayload, PlayerInput};
use super::paging::page;
use super::payloads::{Payload, payloads};
use super::scalars::parse_id;
use crate::graphql::execution::planned::Planned;
use crate::moderation::Administrator;
use crate::platform::error::Error;

async fn administrator<'a>(ctx: &'a Context<'_>) -> Result<Administrator<'a>, Error> {
    ctx.app().moderation.administrator(ctx.player()?).await
}

#[derive(Default)]
pub struct AdministrationQueries;

#[Object]
impl AdministrationQueries {
    /// This site's settings. Anyone can read them, on a closed site too.
    async fn site(&self, ctx: &Context<'_>) -> Site {
        Site::of(ctx.app())
    }

    /// The first 20 players whose names begin so. For administrators.
    async fn find_players(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "In any letter case.")] starting_with: String,
    ) -> Result<List<Player>> {
        Ok(administrator(ctx)
            .await?
            .find_players(&starting_with)
            .await?
            .into_iter()
            .map(Into::into)
            .collect())
    }

    /// The last 30 days, oldest first. For administrators.
    async fn activity(&self, ctx: &Context<'_>) -> Result<Vec<ActivityDay>> {
        Ok(administrator(ctx).await?.activity().await?.into_iter().map(Into::into).collect())
    }

    /// What moderators and administrators have done, newest first. For administrators.
    async fn staff_actions(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "How many. 20 by default, and at most 100.")] first: Option<i32>,
        #[graphql(desc = "The `endCursor` of the page before.")] after: Option<String>,
    ) -> Result<StaffActionConnection> {
        Ok(administrator(ctx).await?.staff_actions(page(ctx, first, after)?).await?.into())
    }
}

#[derive(Default)]
pub struct AdministrationMutations;

#[Object]
impl AdministrationMutations {
    /// They reach every node within two seconds. For administrators.
    async fn change_site_settings(
        &self,
        ctx: &Context<'_>,
        input: SiteSettingsInput,
    ) -> Result<ModerationPayload> {
        ModerationPayload::done(administrator(ctx).await?.change_settings(input.into()).await)
    }

    /// A link by which any number of people can join for 30 days. It ends the one before. For
    /// administrators.
    async fn create_invitation(&self, ctx: &Context<'_>) -> Result<LinkPayload> {
        link(administrator(ctx).await?.create_invitation().await)
    }

    /// A link that sets a player's password once, within a day. For administrators.
    async fn create_reset_link(
        &self,
        ctx: &Context<'_>,
        input: PlayerInput,
    ) -> Result<LinkPayload> {
        let admin = administrator(ctx).await?;
        link(async { admin.create_reset_link(input.id()?).await }.await)
    }

    /// Nobody can take the old name for a year. For administrators.
    async fn rename_player(
        &self,
        ctx: &Context<'_>,
        input: RenamePlayerInput,
    ) -> Result<PlayerPayload> {
        let (admin, id) =
            (administrator(ctx).await?, parse_id(&input.player_id, reasons::PLAYER_NOT_FOUND));
        PlayerPayload::of(
            async { admin.rename_player(id?, &input.username).await }.await,
            PlayerPayload::new,
        )
    }

    /// Puts back the generated picture. For administrators.
    async fn remove_avatar(&self, ctx: &Context<'_>, input: PlayerInput) -> Result<PlayerPayload> {
        let admin = administrator(ctx).await?;
        PlayerPayload::of(
            async { admin.remove_avatar(input.id()?).await }.await,
            PlayerPayload::new,
        )
    }

    /// Gives or takes the moderator's role. For administrators.
    async fn set_moderator(
        &self,
        ctx: &Context<'_>,
        input: SetModeratorInput,
    ) -> Result<PlayerPayload> {
        let (admin, id) =
            (administrator(ctx).await?, parse_id(&input.player_id, reasons::PLAYER_NOT_FOUND));
        PlayerPayload::of(
            async { admin.set_moderator(id?, input.is_moderator).await }.await,
            PlayerPayload::new,
        )
    }

    /// Takes the old name out of the game's log, and out of its rematches'. For administrators.
    async fn rename_game(
        &self,
        ctx: &Context<'_>,
        input: RenameGameInput,
    ) -> Result<ModerationPayload> {
        let (admin, id) =
            (administrator(ctx).await?, parse_id(&input.game_id, reasons::GAME_NOT_FOUND));
        ModerationPayload::done(async { admin.rename_game(id?, tidy(input.name)).await }.await)
    }

    /// Takes the old name out of the tournament's log. For administrators.
    async fn rename_tournament(
        &self,
        ctx: &Context<'_>,
        input: RenameTournamentInput,
    ) -> Result<ModerationPayload> {
        let (admin, id) = (
            administrator(ctx).await?,
            parse_id(&input.tournament_id, reasons::TOURNAMENT_NOT_FOUND),
        );
        ModerationPayload::done(
            async { admin.rename_tournament(id?, tidy(input.name).as_deref()).await }.await,
        )
    }
}

#[derive(Default)]
pub struct AdministrationSubscriptions;

#[Subscription]
impl AdministrationSubscriptions {
    /// How many reports are open, now and after each change. For moderators.
    async fn open_report_count(
        &self,
        ctx: &Context<'_>,
    ) -> Result<impl Stream<Item = Result<Planned<i64>>> + use<>> {
        Ok(converted(ctx.app().moderation.clone().watch_reports(ctx.player()?)))
    }
}

payloads! {
    /// A link to hand over, or why there is none.
    LinkPayload {
        /// On this site. It has a secret in it, and is not shown again.
        path: String,
    }
}

fn link(path: Result<String, Error>) -> Result<LinkPayload> {
    LinkPayload::of(path, |path| LinkPayload { path: Some(path), ..Default::default() })
}
