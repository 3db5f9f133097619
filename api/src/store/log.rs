//! Reads the event log, and converts between its rows and the domain's events.

use domain::{GameId, Recorded, Timestamp, Version};
use sea_orm::{ConnectionTrait, FromQueryResult, Value};

use super::entities::event;
use super::{IDS_PER_STATEMENT, Store};
use crate::error::{Error, Result};

/// Proof that a command was carried out under an idempotency key. It holds only hashes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Receipt {
    /// Of the player and the key.
    pub key: [u8; 16],
    pub command: [u8; 16],
}

impl Receipt {
    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (key, command) = bytes.split_first_chunk()?;
        Some(Self { key: *key, command: command.try_into().ok()? })
    }
}

#[derive(Debug, Clone)]
pub struct Entry {
    pub recorded: Recorded,
    pub receipt: Option<Receipt>,
}

impl Entry {
    pub(super) fn to_row(&self, game: GameId) -> event::Model {
        event::Model {
            game_id: game.bits(),
            version: self.recorded.version.0,
            at: self.recorded.at.0,
            receipt: self.receipt.map(|receipt| [receipt.key, receipt.command].concat()),
            data: serde_json::to_string(&self.recorded.event).expect("an event is plain data"),
        }
    }

    fn from_row(row: event::Model) -> Result<Self> {
        // Only the place is reported: serde's message can quote the event, and so a fleet.
        let event = serde_json::from_str(&row.data).map_err(|error| {
            let cause = format!("event {} has a bad shape at byte {}", row.version, error.column());
            Error::unreadable(GameId::from_bits(row.game_id), cause)
        })?;
        Ok(Self {
            recorded: Recorded { version: Version(row.version), at: Timestamp(row.at), event },
            receipt: row.receipt.as_deref().and_then(Receipt::from_bytes),
        })
    }
}

/// The events of a game with versions above `after`, up to and including `until`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Span {
    pub game: GameId,
    pub after: Version,
    pub until: Version,
}

impl Span {
    pub const fn after(game: GameId, after: Version) -> Self {
        Self { game, after, until: Version(i32::MAX) }
    }
}

/// The events of one span. A damaged stream fails by itself.
pub type Stream = Result<Vec<Entry>>;

impl Store {
    /// Reads many spans with one query, and answers in their order.
    pub async fn read_spans(&self, spans: &[Span]) -> Result<Vec<Stream>> {
        let mut streams = Vec::with_capacity(spans.len());
        for spans in spans.chunks(IDS_PER_STATEMENT) {
            let mut rows = vec![Vec::new(); spans.len()];
            for row in self.reads.query_all_raw(self.select_spans(spans)).await? {
                let span: i32 = row.try_get("", "span")?;
                rows[span as usize].push(event::Model::from_query_result(&row, "")?);
            }
            streams.extend(rows.into_iter().map(|mut rows| {
                rows.sort_unstable_by_key(|row| row.version);
                rows.into_iter().map(Entry::from_row).collect()
            }));
        }
        Ok(streams)
    }

    pub async fn read_span(&self, span: Span) -> Stream {
        self.read_spans(&[span]).await?.swap_remove(0)
    }

    pub async fn has_events_after(&self, game: GameId, version: Version) -> Result<bool> {
        Ok(!self.read_span(Span { game, after: version, until: version.next() }).await?.is_empty())
    }

    /// The next games in id order that have a stream, a summary, or both.
    pub async fn game_ids_after(&self, after: i64, limit: u64) -> Result<Vec<GameId>> {
        let select = self.sql(
            "SELECT id FROM (SELECT DISTINCT game_id AS id FROM events WHERE game_id > $1 ORDER BY 1 LIMIT $2) AS streams
             UNION SELECT id FROM (SELECT id FROM games WHERE id > $1 ORDER BY 1 LIMIT $2) AS summaries
             ORDER BY id LIMIT $2",
            [after.into(), (limit as i64).into()],
        );
        let rows = self.reads.query_all_raw(select).await?;
        rows.iter().map(|row| Ok(GameId::from_bits(row.try_get_by_index(0)?))).collect()
    }

    fn select_spans(&self, spans: &[Span]) -> sea_orm::Statement {
        let rows: Vec<_> = (0..spans.len())
            .map(|index| {
                format!("({index}, ${}, ${}, ${})", 3 * index + 1, 3 * index + 2, 3 * index + 3)
            })
            .collect();
        let values = spans.iter().flat_map(|span| -> [Value; 3] {
            [span.game.bits().into(), span.after.0.into(), span.until.0.into()]
        });
        // CROSS JOIN makes SQLite start from the spans and use the primary key.
        let sql = format!(
            "WITH spans (span, id, low, high) AS (VALUES {})
             SELECT span, events.* FROM spans CROSS JOIN events
             WHERE game_id = id AND version > low AND version <= high",
            rows.join(", ")
        );
        self.sql(sql, values)
    }
}
