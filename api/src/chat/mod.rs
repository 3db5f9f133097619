//! Chat: sending and reading messages.

mod live;
mod room;
mod table;

use std::sync::Arc;

use domain::{MINUTE, PlayerId, Timestamp, reasons, text};

pub use live::Line;
pub use room::Room;
use sea_orm::prelude::async_trait::async_trait;
use serde_json::json;
use table::MessageTable;
pub use table::message;

use crate::accounts::{Accounts, Export, PlayerData};
use crate::eventlog::idempotency::IdempotencyRecord;
use crate::games::Games;
use crate::platform::Platform;
use crate::platform::error::{Error, Result};
use crate::platform::paging::{Page, PageRequest};
use crate::platform::quotas::{Activity, Actor};
use crate::platform::secret::random_id;
use crate::platform::store::{Transaction, execute};
use crate::tournaments::Tournaments;

pub struct Chat {
    platform: Arc<Platform>,
    accounts: Arc<Accounts>,
    games: Arc<Games>,
    tournaments: Arc<Tournaments>,
    pub table: MessageTable,
    feeds: live::Feeds,
}

#[async_trait]
impl PlayerData for Chat {
    async fn export(&self, player: PlayerId, export: &mut Export) -> Result<()> {
        let messages = self.table.messages_by(player).await?.into_iter();
        let messages =
            messages.map(|it| json!({ "room": it.room, "text": it.text, "sentAt": it.sent_at }));
        export.set("messages", &messages.collect::<Vec<_>>());
        Ok(())
    }

    async fn before_erase(&self, player: PlayerId) -> Result<()> {
        self.table.erase_messages_by(player).await
    }

    /// Any that were sent meanwhile. The rows stay, because each room counts its revisions by them.
    async fn erase(&self, db: &Transaction, player: PlayerId) -> Result<()> {
        let erase = "UPDATE messages SET author = NULL, text = NULL WHERE author = $1";
        execute(db, erase, [player.bits().into()]).await?;
        Ok(())
    }
}

impl Chat {
    pub fn new(
        platform: &Arc<Platform>,
        accounts: &Arc<Accounts>,
        games: &Arc<Games>,
        tournaments: &Arc<Tournaments>,
    ) -> Arc<Self> {
        let table = MessageTable(platform.store.clone());
        Arc::new(Self {
            platform: platform.clone(),
            accounts: accounts.clone(),
            games: games.clone(),
            tournaments: tournaments.clone(),
            table,
            feeds: live::Feeds::default(),
        })
    }

    pub async fn delete_message(&self, id: i64) -> Result<()> {
        let message = self.table.messages(&[id]).await?.pop().ok_or(reasons::MESSAGE_NOT_FOUND)?;
        self.table.erase_message(&message).await?;
        self.platform.store.note_erasure();
        Room::named(&message.room).into_iter().for_each(|room| self.platform.bus.send(room.hint()));
        Ok(())
    }

    pub async fn send_message(
        &self,
        author: PlayerId,
        room: Room,
        text: &str,
        key: Option<&str>,
    ) -> Result<message::Model> {
        text::check_visible_line(text, text::MAX_MESSAGE)
            .map_err(|refusal| refusal.within("text"))?;
        // The same key gives the same id, so the primary key settles a retry.
        let record = IdempotencyRecord::new(author, key, &())?;
        let id =
            record.map_or_else(random_id, |it| self.platform.id_key.derive("message", &it.key));
        let mut stored = if key.is_some() { self.table.messages(&[id]).await?.pop() } else { None };
        if stored.is_none() {
            self.insert_message(id, author, room, text).await?;
            stored = self.table.messages(&[id]).await?.pop();
        }
        let message = stored.ok_or(Error::InvalidToken)?;
        let is_other =
            message.room != room.to_string() || message.text.as_ref().is_some_and(|it| it != text);
        reasons::KEY_REUSED.when(is_other).map_err(|refusal| refusal.within("idempotencyKey"))?;
        Ok(message)
    }

    async fn insert_message(
        &self,
        id: i64,
        author: PlayerId,
        room: Room,
        text: &str,
    ) -> Result<()> {
        self.platform.quotas.spend(Activity::Message, Actor::Player(author))?;
        let muted_until =
            Timestamp(self.accounts.account(author).await?.muted_until.unwrap_or_default());
        if muted_until > self.platform.now() {
            let minutes = (muted_until.since(self.platform.now()) + MINUTE - 1) / MINUTE;
            return Err(reasons::MUTED.with("minutes", minutes).into());
        }
        reasons::CHAT_OFF.when(!self.platform.settings.get().has_chat)?;
        reasons::ROOM_CLOSED.when(!self.access(room, Some(author)).await?.can_write)?;
        self.table.insert_message(id, &room.to_string(), author, text, self.platform.now()).await?;
        self.platform.bus.send(room.hint());
        Ok(())
    }

    /// Newest first, without the messages of players whom the viewer has blocked. A room that is
    /// closed to the viewer is empty.
    pub async fn chat_history(
        &self,
        room: Room,
        viewer: Option<PlayerId>,
        request: PageRequest,
    ) -> Result<Page<message::Model>> {
        if !self.access(room, viewer).await?.can_read {
            return Ok(Page::empty());
        }
        let mut page = self.table.room_history(&room.to_string(), request).await?;
        self.drop_blocked(&mut page.items, viewer).await?;
        Ok(page)
    }

    async fn drop_blocked(
        &self,
        messages: &mut Vec<message::Model>,
        viewer: Option<PlayerId>,
    ) -> Result<()> {
        if let Some(viewer) = viewer {
            let blocked = self.accounts.blocks.blocked_by(viewer).await?;
            messages.retain(|message| {
                blocked.iter().all(|player| message.author != Some(player.bits()))
            });
        }
        Ok(())
    }
}
