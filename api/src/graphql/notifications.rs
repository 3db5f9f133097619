//! The inbox, and Web Push.

use async_graphql::{Context, Enum, ID, InputObject, Object, SimpleObject, Subscription};
use domain::PlayerId;
use futures_util::{Stream, TryStreamExt};

use super::caller::ContextExt;
use super::fault::{Result, converted, nullable};
use super::games::Game;
use super::list::List;
use super::paging::{PageInfo, page};
use super::payloads::{Payload, payloads};
use super::scalars::{DateTime, row_id};
use super::tournaments::Tournament;
use crate::graphql::execution::planned::Planned;
use crate::notifications::{self, PushSubscription};
use crate::platform::paging::Page;

#[derive(Default)]
pub struct NotificationQueries;

#[Object]
impl NotificationQueries {
    /// The viewer's, newest first. Each is kept for 30 days.
    async fn notifications(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "How many. 20 by default, and at most 100.")] first: Option<i32>,
        #[graphql(desc = "The `endCursor` of the page before.")] after: Option<String>,
    ) -> Result<NotificationConnection> {
        let player = ctx.player()?;
        Ok(NotificationConnection(
            player,
            ctx.app().notifications.inbox(player, page(ctx, first, after)?).await?,
        ))
    }

    /// The site's public VAPID key, for `PushManager.subscribe`.
    async fn push_key<'a>(&self, ctx: &'a Context<'_>) -> &'a str {
        &ctx.app().notifications.sender.public_key
    }

    /// What is pushed to this device. Null when it has no subscription.
    async fn pushed_kinds(&self, ctx: &Context<'_>) -> Option<Result<Vec<NotificationKind>>> {
        let kinds = async { ctx.app().notifications.pushed_kinds(ctx.session()?).await }.await;
        nullable(
            kinds.map(|kinds| kinds.map(|it| it.into_iter().map(Into::into).collect::<Vec<_>>())),
        )
    }
}

#[derive(Default)]
pub struct NotificationMutations;

#[Object]
impl NotificationMutations {
    /// A push that has not been sent yet is then dropped.
    async fn mark_notifications_read(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Only this one. All of them when left out.")] id: Option<ID>,
    ) -> Result<NotificationsPayload> {
        let id = id.map(|id| id.parse::<u64>().map_or(0, |id| id as i64));
        NotificationsPayload::done(ctx.app().notifications.mark_read(ctx.player()?, id).await)
    }

    /// Has notifications pushed to this device until it signs out. Send it again to change them.
    async fn subscribe_to_push(
        &self,
        ctx: &Context<'_>,
        input: SubscribeToPushInput,
    ) -> Result<NotificationsPayload> {
        let SubscribeToPushInput { endpoint, p256dh, auth, language, kinds } = input;
        let kinds = kinds.into_iter().map(Into::into).collect();
        let subscription = PushSubscription { endpoint, p256dh, auth, language, kinds };
        NotificationsPayload::done(
            ctx.app().notifications.subscribe(ctx.session()?, subscription).await,
        )
    }

    /// Stops the pushes to this device.
    async fn unsubscribe_from_push(&self, ctx: &Context<'_>) -> Result<NotificationsPayload> {
        NotificationsPayload::done(ctx.app().notifications.unsubscribe(ctx.session()?).await)
    }
}

#[derive(Default)]
pub struct NotificationSubscriptions;

#[Subscription]
impl NotificationSubscriptions {
    /// The viewer's newest, now and after each change.
    async fn notifications(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "How many. 20 by default, and at most 100.")] first: Option<i32>,
    ) -> Result<impl Stream<Item = Result<Planned<NotificationConnection>>> + use<>> {
        let player = ctx.player()?;
        let pages = ctx.app().notifications.clone().watch(player, page(ctx, first, None)?);
        Ok(converted(pages.map_ok(move |page| NotificationConnection(player, page))))
    }
}

/// What a notification is about.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "notifications::Kind")]
pub enum NotificationKind {
    /// The viewer is invited to a game.
    Invitation,
    /// In a game that is not live. One for a game, however many moves go by unread.
    YourTurn,
    /// In a game with a slow clock, a quarter of the time for this move is left, and at most 12 hours.
    TimeRunningOut,
    /// A game ended while the viewer was not watching it.
    GameOver,
    /// Ten minutes before a set start, or when the organiser starts it.
    TournamentStarting,
}

pub struct Notification(notifications::Notification);

/// The latest news of one game or tournament.
#[Object]
impl Notification {
    /// It stays the same when later news of the same game replaces this.
    async fn id(&self) -> ID {
        row_id(self.0.id)
    }

    /// What has happened.
    async fn kind(&self) -> NotificationKind {
        self.0.kind.into()
    }

    /// When it happened.
    async fn created_at(&self) -> DateTime {
        DateTime(self.0.created_at)
    }

    /// Whether it has been marked as read.
    async fn is_read(&self) -> bool {
        self.0.is_read
    }

    /// Null for a tournament's, and for a private game to which the viewer is no longer invited.
    async fn game(&self, ctx: &Context<'_>) -> Option<Result<Game>> {
        Game::load(ctx, self.0.game()?).await
    }

    /// Null for a game's.
    async fn tournament(&self, ctx: &Context<'_>) -> Option<Result<Tournament>> {
        Tournament::load(ctx, self.0.tournament()?).await
    }
}

pub struct NotificationConnection(PlayerId, Page<notifications::Notification>);

/// A page of the viewer's notifications.
#[Object]
impl NotificationConnection {
    /// The items, in the list's order.
    async fn nodes(&self) -> List<Notification> {
        self.1.items.iter().copied().map(Notification).collect()
    }

    /// How to get the next page.
    async fn page_info(&self) -> PageInfo {
        (&self.1).into()
    }

    /// On all pages.
    async fn unread_count(&self, ctx: &Context<'_>) -> Result<i64> {
        Ok(ctx.app().notifications.unread_count(self.0).await?)
    }
}

/// A browser's `PushSubscription`, and what to send to it.
#[derive(InputObject)]
pub struct SubscribeToPushInput {
    /// At the push service of a browser's maker, or one that the operator has added.
    endpoint: String,
    /// The browser's public key, in base64url.
    #[graphql(name = "p256dh")]
    p256dh: String,
    /// Its secret, in base64url.
    auth: String,
    /// The language of the texts, such as `fr-FR`.
    language: String,
    /// The kinds to push.
    kinds: Vec<NotificationKind>,
}

payloads! {
    /// Why a change to the viewer's notifications was refused, if it was.
    NotificationsPayload {}
}
