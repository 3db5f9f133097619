//! Messages and reports.

use async_graphql::{ComplexObject, Context, ID, SimpleObject};

use super::{DateTime, Player, row_id};
use crate::graphql::caller::Surroundings;
use crate::graphql::fault::Result;
use crate::graphql::loaders::MessageId;
use crate::store::entities::{message, report};

/// A line of chat.
#[derive(SimpleObject)]
pub struct ChatMessage {
    /// Stays the same when the message is deleted.
    id: ID,
    /// Null once the message is deleted.
    author: Option<Player>,
    /// Plain text, never markup. Null once the message is deleted.
    text: Option<String>,
    /// When the server accepted it.
    sent_at: DateTime,
}

impl From<message::Model> for ChatMessage {
    fn from(message: message::Model) -> Self {
        Self {
            id: row_id(message.id),
            author: message.author.map(Player::from_bits),
            text: message.text,
            sent_at: message.sent_at.into(),
        }
    }
}

/// A complaint about a player, for moderators to read.
#[derive(SimpleObject)]
#[graphql(complex)]
pub struct Report {
    /// To close it by.
    id: ID,
    /// Who complained.
    reporter: Player,
    /// Who it is about.
    player: Player,
    /// In the reporter's words.
    note: String,
    /// When it was filed.
    created_at: DateTime,
    #[graphql(skip)]
    message_id: Option<i64>,
}

impl From<report::Model> for Report {
    fn from(report: report::Model) -> Self {
        Self {
            id: row_id(report.id),
            reporter: Player::from_bits(report.reporter),
            player: Player::from_bits(report.subject),
            note: report.note,
            created_at: report.created_at.into(),
            message_id: report.message_id,
        }
    }
}

#[ComplexObject]
impl Report {
    /// The message that it is about, if any.
    async fn message(&self, ctx: &Context<'_>) -> Option<Result<ChatMessage>> {
        let message = ctx.loaders().load(MessageId(self.message_id?)).await.transpose()?;
        Some(message.map(Into::into).map_err(Into::into))
    }
}
