//! Webhooks, and how their deliveries went.

use async_graphql::{Context, ID, InputObject, Object, SimpleObject};

use super::administrator;
use crate::graphql::caller::ContextExt;
use crate::graphql::fault::Result;
use crate::graphql::moderation::ModerationPayload;
use crate::graphql::payloads::{Payload, payloads};
use crate::graphql::scalars::{DateTime, row_id};
use crate::moderation::Action;
use crate::webhooks;

#[derive(Default)]
pub struct WebhookQueries;

#[Object]
impl WebhookQueries {
    /// Oldest first. For administrators.
    async fn webhooks(&self, ctx: &Context<'_>) -> Result<Vec<Webhook>> {
        administrator(ctx).await?;
        let (service, mut all) = (&ctx.app().webhooks, Vec::new());
        for webhook in service.all().await? {
            ctx.spend(200)?;
            let deliveries =
                service.recent_deliveries(webhook.id).await?.into_iter().map(Into::into).collect();
            all.push(Webhook { id: row_id(webhook.id), url: webhook.url, deliveries });
        }
        Ok(all)
    }
}

#[derive(Default)]
pub struct WebhookMutations;

#[Object]
impl WebhookMutations {
    /// Within two seconds, each public game and tournament that finishes is posted there. For
    /// administrators.
    async fn create_webhook(
        &self,
        ctx: &Context<'_>,
        input: CreateWebhookInput,
    ) -> Result<WebhookPayload> {
        let admin = administrator(ctx).await?;
        let create = async {
            let secret = ctx.app().webhooks.create(&input.url).await?;
            admin.record(Action::CreateWebhook, None).await.map(|()| secret)
        };
        WebhookPayload::of(create.await, |secret| WebhookPayload {
            secret: Some(secret),
            ..Default::default()
        })
    }

    /// Drops what it has not been sent yet, too. For administrators.
    async fn delete_webhook(
        &self,
        ctx: &Context<'_>,
        input: DeleteWebhookInput,
    ) -> Result<ModerationPayload> {
        let admin = administrator(ctx).await?;
        ctx.app().webhooks.delete(input.webhook_id.parse().unwrap_or(-1)).await?;
        ModerationPayload::done(admin.record(Action::DeleteWebhook, None).await)
    }
}

/// A new webhook.
#[derive(InputObject)]
pub struct CreateWebhookInput {
    /// Where to post.
    url: String,
}

/// Names a webhook.
#[derive(InputObject)]
pub struct DeleteWebhookInput {
    /// The webhook.
    webhook_id: ID,
}

payloads! {
    /// The result of making a webhook.
    WebhookPayload {
        /// What verifies its signatures. It is shown only here.
        secret: String,
    }
}

/// An address that is told of finished games and tournaments.
#[derive(SimpleObject)]
pub struct Webhook {
    /// For `deleteWebhook`.
    id: ID,
    /// Where it posts.
    url: String,
    /// The latest ten, newest first.
    deliveries: Vec<WebhookDelivery>,
}

/// One message to a webhook.
#[derive(SimpleObject)]
pub struct WebhookDelivery {
    /// When it was queued.
    created_at: DateTime,
    /// The page of the game or the tournament.
    path: String,
    /// How often it has been sent.
    attempts: i32,
    /// The HTTP status of the last reply. Null if there was none.
    status: Option<i32>,
    /// Whether it will be sent, or sent again.
    is_pending: bool,
}

impl From<webhooks::Delivery> for WebhookDelivery {
    fn from(it: webhooks::Delivery) -> Self {
        Self {
            created_at: DateTime(it.created_at),
            path: it.path,
            attempts: it.attempts,
            status: it.status,
            is_pending: it.due_at.is_some(),
        }
    }
}
