//! Messages as they come. A node reads each room once, however many watch it there.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use async_stream::try_stream;
use domain::PlayerId;
use futures_util::Stream;
use parking_lot::Mutex;
use tokio::sync::watch;

use super::{Chat, Room, message};
use crate::platform::crowd::Crowd;
use crate::platform::error::Result;
use crate::platform::paging::PageRequest;
use crate::platform::renderings::Renderings;

const POLL: Duration = Duration::from_secs(3);
/// How many changes are read at once, and how many a room's feed keeps.
const BATCH: usize = 100;

/// A message that was sent or deleted.
#[derive(Clone)]
pub struct Line {
    pub message: Arc<message::Model>,
    pub renderings: Arc<Renderings>,
    /// Who has blocked its author.
    blockers: Arc<HashSet<PlayerId>>,
}

/// Every change of a room since the revision `after`, oldest first.
struct Recent {
    after: i64,
    lines: VecDeque<Line>,
    crowd: Arc<Crowd>,
}

/// A room has a feed while someone watches it.
#[derive(Default)]
pub(super) struct Feeds(Mutex<HashMap<Room, watch::Sender<Recent>>>);

impl Chat {
    /// The `backlog` newest messages, oldest first, then each one that is sent or deleted. While
    /// the room is closed to the viewer, its messages are held back.
    pub async fn watch_chat(
        self: Arc<Self>,
        room: Room,
        viewer: Option<PlayerId>,
        backlog: usize,
    ) -> Result<impl Stream<Item = Result<Line>> + use<>> {
        self.access(room, viewer).await?;
        let name = room.to_string();
        let mut seen = self.table.room_revision(&name).await?;
        let feed = self.feed(room, seen);
        let crowd = feed.borrow().crowd.clone();
        let mut backlog =
            self.table.room_history(&name, PageRequest { size: backlog, after: None }).await?.items;
        backlog.retain(|message| message.revision <= seen);
        backlog.reverse();
        let mut pending = self.lines(backlog).await?;
        Ok(try_stream! {
            loop {
                crowd.wait_until(|| !pending.is_empty() || feed.borrow().revision() > seen).await;
                // Boxed, like the other rare steps, since every open page holds this stream.
                if !Box::pin(self.access(room, viewer)).await?.can_read {
                    Box::pin(tokio::time::sleep(POLL)).await;
                    continue;
                }
                if pending.is_empty() {
                    let (recent, revision) = {
                        let feed = feed.borrow();
                        (feed.since(seen), feed.revision())
                    };
                    pending = match recent {
                        Some(lines) => lines,
                        None => Box::pin(self.changes(room, seen)).await?,
                    };
                    seen = pending.last().map_or(revision, |line| line.message.revision);
                }
                for line in std::mem::take(&mut pending) {
                    if !viewer.is_some_and(|viewer| line.blockers.contains(&viewer)) {
                        yield line;
                    }
                }
            }
        })
    }

    /// `revision` is where a new feed starts.
    fn feed(self: &Arc<Self>, room: Room, revision: i64) -> watch::Receiver<Recent> {
        let mut feeds = self.feeds.0.lock();
        let start = || {
            let feed = watch::Sender::new(Recent {
                after: revision,
                lines: VecDeque::new(),
                crowd: Arc::default(),
            });
            tokio::spawn(self.clone().keep_reading(room, feed.clone()));
            feed
        };
        feeds.entry(room).or_insert_with(start).subscribe()
    }

    async fn keep_reading(self: Arc<Self>, room: Room, feed: watch::Sender<Recent>) {
        let mut hints = self.platform.bus.listen(room.hint());
        while !self.remove_if_unwatched(room, &feed) {
            // After a failure, the next poll asks for the same changes.
            if !self.refresh(room, &feed).await.unwrap_or_default() {
                tokio::select! {
                    () = hints.woken(POLL) => {}
                    () = feed.closed() => {}
                }
            }
        }
    }

    /// Whether there was anything new.
    async fn refresh(&self, room: Room, feed: &watch::Sender<Recent>) -> Result<bool> {
        let known = feed.borrow().revision();
        let stored = self.table.room_revision(&room.to_string()).await?;
        if stored > known {
            let lines = self.changes(room, known).await?;
            feed.send_modify(|recent| recent.add(lines));
            feed.borrow().crowd.wake(feed.receiver_count());
        } else if stored < known {
            // The database has gone back.
            feed.send_modify(|recent| (recent.after, recent.lines) = (stored, VecDeque::new()));
        }
        Ok(stored > known)
    }

    fn remove_if_unwatched(&self, room: Room, feed: &watch::Sender<Recent>) -> bool {
        let mut feeds = self.feeds.0.lock();
        feed.is_closed() && feeds.remove(&room).is_some()
    }

    async fn changes(&self, room: Room, after: i64) -> Result<Vec<Line>> {
        self.lines(self.table.room_changes(&room.to_string(), after, BATCH as u64).await?).await
    }

    async fn lines(&self, messages: Vec<message::Model>) -> Result<Vec<Line>> {
        let author = |message: &message::Model| message.author.map(PlayerId::from_bits);
        let blocks = self
            .accounts
            .blocks
            .blocks_of(&messages.iter().filter_map(author).collect::<Vec<_>>())
            .await?;
        let line = |message| {
            let blockers = blocks.iter().filter(|it| Some(it.1) == author(&message)).map(|it| it.0);
            Line {
                blockers: Arc::new(blockers.collect()),
                message: Arc::new(message),
                renderings: Arc::default(),
            }
        };
        Ok(messages.into_iter().map(line).collect())
    }
}

impl Recent {
    fn revision(&self) -> i64 {
        self.lines.back().map_or(self.after, |line| line.message.revision)
    }

    /// `None` if the feed does not reach back that far.
    fn since(&self, seen: i64) -> Option<Vec<Line>> {
        let newer = self.lines.iter().filter(|line| line.message.revision > seen);
        (seen >= self.after).then(|| newer.cloned().collect())
    }

    /// A deletion takes the place of its message, so that nobody who lags is sent the text.
    fn add(&mut self, lines: Vec<Line>) {
        self.lines.retain(|old| lines.iter().all(|new| new.message.id != old.message.id));
        self.lines.extend(lines);
        while self.lines.len() > BATCH
            && let Some(oldest) = self.lines.pop_front()
        {
            self.after = oldest.message.revision;
        }
    }
}
