//! Sending and reading messages.

use std::sync::Arc;
use std::time::Duration;

use async_stream::try_stream;
use domain::{MINUTE, PlayerId, Timestamp, reasons, text};
use futures_util::Stream;

use super::Room;
use crate::app::App;
use crate::error::{Error, Result};
use crate::games::receipts;
use crate::live::Hint;
use crate::paging::{Page, PageRequest};
use crate::quotas::{Activity, Actor};
use crate::secret::random_id;
use crate::store::entities::message;

const POLL: Duration = Duration::from_secs(3);
const BATCH: u64 = 100;

impl App {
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
        let receipt = receipts::receipt(author, key, &())?;
        let id =
            receipt.map_or_else(random_id, |it| self.id_key.game_id("message", &it.key).bits());
        let mut stored = if key.is_some() { self.store.messages(&[id]).await?.pop() } else { None };
        if stored.is_none() {
            self.insert_message(id, author, room, text).await?;
            stored = self.store.messages(&[id]).await?.pop();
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
        self.quotas.spend(Activity::Message, Actor::Player(author))?;
        let muted_until = Timestamp(self.account(author).await?.muted_until.unwrap_or_default());
        if muted_until > self.now() {
            let minutes = (muted_until.since(self.now()) + MINUTE - 1) / MINUTE;
            return Err(reasons::MUTED.with("minutes", minutes).into());
        }
        reasons::ROOM_CLOSED.when(!self.access(room, Some(author)).await?.can_write)?;
        self.store.insert_message(id, &room.to_string(), author, text, self.now()).await?;
        self.hint(Hint::Room(room));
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
        let mut page = self.store.room_history(&room.to_string(), request).await?;
        self.drop_blocked(&mut page.items, viewer).await?;
        Ok(page)
    }

    /// The `backlog` newest messages, oldest first, then each one that is sent or deleted. While
    /// the room is closed to the viewer, its messages are held back.
    pub async fn watch_chat(
        self: Arc<Self>,
        room: Room,
        viewer: Option<PlayerId>,
        backlog: usize,
    ) -> Result<impl Stream<Item = Result<message::Model>> + use<>> {
        let mut hints = self.bus.rooms.listen(room);
        self.access(room, viewer).await?;
        let name = room.to_string();
        let mut seen = self.store.room_revision(&name).await?;
        let mut pending =
            self.store.room_history(&name, PageRequest { size: backlog, after: None }).await?.items;
        pending.retain(|message| message.revision <= seen);
        pending.reverse();
        Ok(try_stream! {
            loop {
                if pending.is_empty() {
                    pending = self.store.room_changes(&name, seen, BATCH).await?;
                    seen = pending.last().map_or(seen, |message| message.revision);
                }
                if pending.is_empty() || !self.access(room, viewer).await?.can_read {
                    hints.woken(POLL).await;
                    continue;
                }
                self.drop_blocked(&mut pending, viewer).await?;
                for message in std::mem::take(&mut pending) {
                    yield message;
                }
            }
        })
    }

    async fn drop_blocked(
        &self,
        messages: &mut Vec<message::Model>,
        viewer: Option<PlayerId>,
    ) -> Result<()> {
        if let Some(viewer) = viewer {
            let blocked = self.store.blocked_by(viewer).await?;
            messages.retain(|message| {
                blocked.iter().all(|player| message.author != Some(player.bits()))
            });
        }
        Ok(())
    }
}
