//! The `messages` table. A unique `(room, revision)` orders each room across nodes, with no gap
//! that a reader could skip over.

use domain::{PlayerId, Timestamp};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, Order, QueryFilter, QueryOrder, QuerySelect,
    Statement,
};

use self::message::{Column, Entity, Model};
use crate::platform::error::{Error, Result};
use crate::platform::paging::{Cursor, Page, PageRequest};
use crate::platform::store::{Keyset, Store, entity, unless_duplicate};

entity! {
    message "messages" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub id: i64,
        pub room: String,
        /// The revision that it was sent at.
        pub position: i64,
        /// Counts the room's changes. A message takes the next one when it is sent or deleted.
        pub revision: i64,
        /// `None`, like the text, once it is deleted.
        pub author: Option<i64>,
        pub text: Option<String>,
        pub sent_at: i64,
    }
}

const NEXT_REVISION: &str = "(SELECT coalesce(max(revision), 0) + 1 FROM messages WHERE room = $2)";

pub struct MessageTable(pub Store);

impl MessageTable {
    /// Stores nothing for an author whose account has just been deleted, or if the id is taken.
    pub async fn insert_message(
        &self,
        id: i64,
        room: &str,
        author: PlayerId,
        text: &str,
        now: Timestamp,
    ) -> Result<()> {
        let lock = if self.0.is_postgres() { "FOR SHARE" } else { "" };
        let insert = format!(
            "INSERT INTO messages (id, room, position, revision, author, text, sent_at)
             SELECT $1, $2, {NEXT_REVISION}, {NEXT_REVISION}, id, $4, $5 FROM players
             WHERE id = $3 AND name IS NOT NULL {lock} ON CONFLICT (id) DO NOTHING"
        );
        let values = [id.into(), room.into(), author.bits().into(), text.into(), now.0.into()];
        self.revise(self.0.sql(insert, values)).await
    }

    pub async fn erase_message(&self, message: &Model) -> Result<()> {
        let update = format!(
            "UPDATE messages SET author = NULL, text = NULL, revision = {NEXT_REVISION} WHERE id = $1"
        );
        self.revise(self.0.sql(update, [message.id.into(), message.room.as_str().into()])).await
    }

    /// Gives each message a new revision, so that it also leaves the chats that are open.
    pub async fn erase_messages_by(&self, author: PlayerId) -> Result<()> {
        let update = "UPDATE messages SET author = NULL, text = NULL, revision = erased.revision
            FROM (SELECT id, (SELECT max(revision) FROM messages WHERE room = own.room)
                    + row_number() OVER (PARTITION BY room ORDER BY position) AS revision
                FROM messages AS own WHERE author = $1) AS erased
            WHERE messages.id = erased.id";
        self.revise(self.0.sql(update, [author.bits().into()])).await
    }

    async fn revise(&self, statement: Statement) -> Result<()> {
        for _ in 0..50 {
            if unless_duplicate(self.0.writes.execute_raw(statement.clone()).await)? {
                return Ok(());
            }
        }
        Err(Error::Unavailable("the chat room is too busy"))
    }

    pub async fn messages(&self, ids: &[i64]) -> Result<Vec<Model>> {
        Ok(Entity::find().filter(Column::Id.is_in(ids.iter().copied())).all(&self.0.reads).await?)
    }

    /// Newest first, without deleted messages.
    pub async fn room_history(&self, room: &str, request: PageRequest) -> Result<Page<Model>> {
        let messages =
            Entity::find().filter(Column::Room.eq(room)).filter(Column::Text.is_not_null());
        let cursor = |message: &Model| Cursor(message.position, message.id);
        self.0
            .page(
                messages,
                Keyset::new([Column::Position, Column::Id], Order::Desc, cursor),
                request,
            )
            .await
    }

    /// The messages that were sent or deleted after a revision, in that order.
    pub async fn room_changes(&self, room: &str, after: i64, limit: u64) -> Result<Vec<Model>> {
        let changes =
            Entity::find().filter(Column::Room.eq(room)).filter(Column::Revision.gt(after));
        Ok(changes.order_by_asc(Column::Revision).limit(limit).all(&self.0.reads).await?)
    }

    pub async fn room_revision(&self, room: &str) -> Result<i64> {
        let newest = Entity::find().filter(Column::Room.eq(room)).order_by_desc(Column::Revision);
        Ok(newest.one(&self.0.reads).await?.map_or(0, |message| message.revision))
    }

    pub async fn messages_by(&self, author: PlayerId) -> Result<Vec<Model>> {
        let messages = Entity::find().filter(Column::Author.eq(author.bits()));
        Ok(messages.order_by_asc(Column::SentAt).all(&self.0.reads).await?)
    }
}
