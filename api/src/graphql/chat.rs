//! Chat in the lobby, at a game and in a tournament.

use async_graphql::{Context, ID, InputObject, Object, SimpleObject, Subscription};
use domain::{Refusal, reasons};
use futures_util::Stream;

use super::accounts::Player;
use super::caller::ContextExt;
use super::execution::sharing::Shared;
use super::fault::{Result, converted};
use super::loaders::{each, loader};
use super::paging::{connections, page};
use super::payloads::{Payload, payloads};
use super::scalars::{DateTime, parse_id, row_id};
use crate::accounts;
use crate::chat::{Line, Room, message};
use crate::graphql::execution::planned::Planned;
use crate::platform::limits;
use crate::platform::paging::page_size;

#[derive(Default)]
pub struct ChatQueries;

#[Object]
impl ChatQueries {
    /// A room's history, newest first, without deleted messages or those of blocked players. A
    /// room that is closed to the viewer is empty.
    async fn chat(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Which room.")] room: RoomInput,
        #[graphql(desc = "How many. 20 by default, and at most 100.")] first: Option<i32>,
        #[graphql(desc = "The `endCursor` of the page before.")] after: Option<String>,
    ) -> Result<ChatMessageConnection> {
        Ok(ctx
            .app()
            .chat
            .chat_history(room.room()?, ctx.viewer(), page(ctx, first, after)?)
            .await?
            .into())
    }
}

#[derive(Default)]
pub struct ChatMutations;

#[Object]
impl ChatMutations {
    /// Says something in the lobby, a game or a tournament.
    async fn send_message(
        &self,
        ctx: &Context<'_>,
        input: SendMessageInput,
    ) -> Result<MessagePayload> {
        let author = ctx.player_in(accounts::Scope::Chat)?;
        let result = async {
            ctx.app()
                .chat
                .send_message(
                    author,
                    input.room.room()?,
                    &input.text,
                    input.idempotency_key.as_deref(),
                )
                .await
        };
        MessagePayload::of(result.await, MessagePayload::new)
    }
}

#[derive(Default)]
pub struct ChatSubscriptions;

#[Subscription]
impl ChatSubscriptions {
    /// A room's latest messages, oldest first, then each new one. A deleted message comes again,
    /// without its text. While the room is closed to the viewer, its messages are held back.
    async fn chat_messages(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Which room.")] room: RoomInput,
        #[graphql(desc = "How many earlier messages to start with. At most 100.", default = 50)]
        backlog: i32,
    ) -> Result<impl Stream<Item = Result<Planned<Shared<ChatMessage>>>> + use<>> {
        let backlog = page_size(backlog, limits::PAGE)? as usize;
        let opening =
            Box::pin(ctx.app().chat.clone().watch_chat(room.room()?, ctx.viewer(), backlog));
        Ok(converted(opening.await?))
    }
}

/// A chat room. With no fields it is the lobby's.
#[derive(InputObject)]
pub struct RoomInput {
    /// The game whose room it is.
    game_id: Option<ID>,
    /// The game's room for spectators, which its players cannot read until the end. Otherwise the
    /// players' room, which spectators can only read.
    #[graphql(default = false)]
    spectators: bool,
    /// The tournament whose room it is, in place of a game.
    tournament_id: Option<ID>,
}

impl RoomInput {
    pub fn room(&self) -> Result<Room, Refusal> {
        if let Some(id) = &self.tournament_id {
            return parse_id(id, reasons::TOURNAMENT_NOT_FOUND).map(Room::Tournament);
        }
        let Some(id) = &self.game_id else { return Ok(Room::Lobby) };
        let game = parse_id(id, reasons::GAME_NOT_FOUND)?;
        Ok(if self.spectators { Room::Spectators(game) } else { Room::Players(game) })
    }
}

/// A line of chat.
#[derive(InputObject)]
pub struct SendMessageInput {
    /// Where to say it.
    pub room: RoomInput,
    /// One line of at most 400 characters.
    pub text: String,
    /// Sending the same message under the same key again succeeds, and adds no second message.
    pub idempotency_key: Option<String>,
}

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

impl From<Line> for Shared<ChatMessage> {
    fn from(Line { message, renderings, .. }: Line) -> Self {
        Self {
            renderings: Some(renderings),
            make: Box::new(move |_| message::Model::clone(&message).into()),
        }
    }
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

connections! {
    /// A page of a room's messages.
    ChatMessageConnection of ChatMessage;
}

payloads! {
    /// The result of sending a message.
    MessagePayload {
        /// Null when it was refused.
        message: ChatMessage,
    }
}

impl MessagePayload {
    pub fn new(message: impl Into<ChatMessage>) -> Self {
        Self { message: Some(message.into()), ..Self::default() }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct MessageId(pub i64);

loader!(MessageId => message::Model, |app, keys| {
    let messages = app.chat.table.messages(&each(keys, |key| key.0)).await?;
    messages.into_iter().map(|message| (MessageId(message.id), message)).collect()
});
