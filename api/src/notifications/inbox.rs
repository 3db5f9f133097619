//! The `notifications` table. A player has one row for a game or a tournament, which the next
//! notification about it replaces.

use std::sync::Arc;
use std::time::Duration;

use async_stream::try_stream;
use domain::{DAY, GameId, Millis, PlayerId, Timestamp, TournamentId};
use futures_util::Stream;
use sea_orm::Value;

use super::{Kind, Notifications};
use crate::platform::bus::Hint;
use crate::platform::error::Result;
use crate::platform::paging::{Cursor, Page, PageRequest};
use crate::platform::store::bulk::{Insert, Row};
use crate::platform::store::{execute, select};

const LIFETIME: Millis = 30 * DAY;
/// Hints nearly always arrive, and every signed-in page waits here.
const POLL: Duration = Duration::from_secs(15);

const UPSERT: &Insert = &Insert {
    table: "notifications",
    columns: "id, player_id, kind, subject, created_at, is_read",
    select: "column1, column2, column3, column4, column5, false",
    rest: "ON CONFLICT (id) DO UPDATE SET kind = excluded.kind, created_at = excluded.created_at, is_read = false",
    is_first: false,
};

#[derive(Clone, Copy, PartialEq)]
pub struct Notification {
    pub id: i64,
    pub player: PlayerId,
    pub kind: Kind,
    /// The bits of a game's id, or of a tournament's.
    subject: i64,
    pub created_at: Timestamp,
    pub is_read: bool,
}

impl Notification {
    pub fn game(&self) -> Option<GameId> {
        self.tournament().is_none().then_some(GameId::from_bits(self.subject))
    }

    pub fn tournament(&self) -> Option<TournamentId> {
        (self.kind == Kind::TournamentStarting).then_some(TournamentId::from_bits(self.subject))
    }

    pub fn path(&self) -> String {
        match self.tournament() {
            Some(id) => format!("/tournament/{id}"),
            None => format!("/game/{}", GameId::from_bits(self.subject)),
        }
    }

    pub(super) fn row(&self) -> Row {
        let values = [
            self.id.into(),
            self.player.bits().into(),
            (self.kind as i32).into(),
            self.subject.into(),
            self.created_at.0.into(),
        ];
        Row(UPSERT, values.into())
    }
}

const fn hint(player: i64) -> Hint {
    Hint::new("inbox", player)
}

impl Notifications {
    pub(super) fn notification(&self, player: PlayerId, kind: Kind, subject: i64) -> Notification {
        let seed = [player.bits(), subject].map(i64::to_le_bytes);
        let id = self.platform.id_key.derive("notification", seed.as_flattened());
        Notification { id, player, kind, subject, created_at: self.platform.now(), is_read: false }
    }

    /// Wakes the inboxes that these rows, now stored, have changed.
    pub(super) fn announce(&self, rows: &[Row]) {
        for Row(_, values) in rows.iter().filter(|row| row.0.table == UPSERT.table) {
            if let Value::BigInt(Some(player)) = values[1] {
                self.platform.bus.send(hint(player));
            }
        }
    }

    pub(super) async fn find(&self, rest: &str, values: Vec<Value>) -> Result<Vec<Notification>> {
        let sql = format!("SELECT {} FROM notifications WHERE {rest}", UPSERT.columns);
        let rows =
            select::<(i64, i64, i32, i64, i64, bool)>(&self.platform.store.reads, &sql, values)
                .await?;
        let read = |(id, player, kind, subject, at, is_read)| {
            let (player, kind) = (PlayerId::from_bits(player), *Kind::ALL.get(kind as usize)?);
            Some(Notification { id, player, kind, subject, created_at: Timestamp(at), is_read })
        };
        Ok(rows.into_iter().filter_map(read).collect())
    }

    /// Newest first.
    pub async fn inbox(
        &self,
        player: PlayerId,
        request: PageRequest,
    ) -> Result<Page<Notification>> {
        let Cursor(at, id) = request.after.unwrap_or(Cursor(i64::MAX, 0));
        let rest = format!(
            "player_id = $1 AND (created_at, id) < ($2, $3) AND created_at > $4
             ORDER BY created_at DESC, id DESC LIMIT {}",
            request.limit()
        );
        let found = self
            .find(&rest, vec![player.bits().into(), at.into(), id.into(), self.oldest()])
            .await?;
        Ok(request.page(found, |it| Cursor(it.created_at.0, it.id)))
    }

    pub async fn unread_count(&self, player: PlayerId) -> Result<i64> {
        let count = "SELECT count(*) FROM notifications WHERE player_id = $1 AND created_at > $2 AND NOT is_read";
        let found =
            select(&self.platform.store.reads, count, [player.bits().into(), self.oldest()]);
        Ok(found.await?.pop().unwrap_or_default())
    }

    /// The first page now, and again whenever the inbox changes.
    pub fn watch(
        self: Arc<Self>,
        player: PlayerId,
        request: PageRequest,
    ) -> impl Stream<Item = Result<Page<Notification>>> {
        let mut hints = self.platform.bus.listen(hint(player.bits()));
        try_stream! {
            let mut sent = None;
            loop {
                let page = self.inbox(player, request).await?;
                let state = Some((page.items.clone(), self.unread_count(player).await?));
                if sent != state {
                    sent = state;
                    yield page;
                }
                hints.woken(POLL).await;
            }
        }
    }

    /// All of the player's, or only the one with this id.
    pub async fn mark_read(&self, player: PlayerId, id: Option<i64>) -> Result<()> {
        let update = "UPDATE notifications SET is_read = true WHERE player_id = $1 AND NOT is_read AND $2 IN (id, -1)";
        if execute(
            &self.platform.store.writes,
            update,
            [player.bits().into(), id.unwrap_or(-1).into()],
        )
        .await?
            > 0
        {
            self.platform.bus.send(hint(player.bits()));
        }
        Ok(())
    }

    pub(super) async fn delete_expired(&self) -> Result<()> {
        let delete = "DELETE FROM notifications WHERE id IN (SELECT id FROM notifications WHERE created_at <= $1 LIMIT 10000)";
        Ok(execute(&self.platform.store.writes, delete, [self.oldest()]).await.map(drop)?)
    }

    fn oldest(&self) -> Value {
        (self.platform.now() - LIFETIME).0.into()
    }
}
