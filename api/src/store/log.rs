//! Reads the event log, and converts between its rows and the domain's events.

use domain::{GameId, Recorded, Timestamp, Version};
use sea_orm::{ConnectionTrait, DbBackend, FromQueryResult, Statement, Value};

use super::bulk::{Insert, Rows};
use super::entities::event;
use super::{IDS_PER_STATEMENT, Store};
use crate::error::{Error, Result};

const INSERT: Insert = Insert {
    table: "events",
    columns: &[
        ("game_id", "bigint"),
        ("version", "integer"),
        ("at", "bigint"),
        ("receipt", "bytea"),
        ("data", "text"),
    ],
    on_conflict: "",
};

pub(super) fn rows<'a>(events: impl Iterator<Item = &'a event::Model>) -> Rows {
    INSERT.rows(events.cloned().map(|event::Model { game_id, version, at, receipt, data }| {
        [game_id.into(), version.into(), at.into(), receipt.into(), data.into()]
    }))
}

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
        read_spans(&self.reads, spans).await
    }

    pub async fn read_span(&self, span: Span) -> Stream {
        self.read_spans(&[span]).await?.swap_remove(0)
    }

    pub async fn has_events_after(&self, game: GameId, version: Version) -> Result<bool> {
        Ok(!self.read_span(Span { game, after: version, until: version.next() }).await?.is_empty())
    }

    /// The next games in id order that have a stream, a summary, or both.
    pub async fn game_ids_after(&self, after: i64, limit: u64) -> Result<Vec<GameId>> {
        game_ids_after(&self.reads, after, limit).await
    }
}

pub(super) async fn read_spans(db: &impl ConnectionTrait, spans: &[Span]) -> Result<Vec<Stream>> {
    let mut streams = Vec::with_capacity(spans.len());
    for spans in spans.chunks(IDS_PER_STATEMENT) {
        let mut rows = vec![Vec::new(); spans.len()];
        for row in db.query_all_raw(select_spans(db.get_database_backend(), spans)).await? {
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

pub(super) async fn game_ids_after(
    db: &impl ConnectionTrait,
    after: i64,
    limit: u64,
) -> Result<Vec<GameId>> {
    let select = Statement::from_sql_and_values(
        db.get_database_backend(),
        "SELECT id FROM (SELECT DISTINCT game_id AS id FROM events WHERE game_id > $1 ORDER BY 1 LIMIT $2) AS streams
         UNION SELECT id FROM (SELECT id FROM games WHERE id > $1 ORDER BY 1 LIMIT $2) AS summaries
         ORDER BY id LIMIT $2",
        [after.into(), (limit as i64).into()],
    );
    let rows = db.query_all_raw(select).await?;
    rows.iter().map(|row| Ok(GameId::from_bits(row.try_get_by_index(0)?))).collect()
}

/// The spans travel in a few parameters, so that the statement stays prepared whatever their number.
fn select_spans(backend: DbBackend, spans: &[Span]) -> Statement {
    let list = |part: fn(&Span) -> String| spans.iter().map(part).collect::<Vec<_>>().join(",");
    if backend == DbBackend::Postgres {
        // OFFSET 0 keeps the planner from trading the primary key for a scan of the whole log.
        let sql = "SELECT (place - 1)::integer AS span, found.*
            FROM unnest($1::bigint[], $2::integer[], $3::integer[]) WITH ORDINALITY AS spans (id, low, high, place),
            LATERAL (SELECT * FROM events WHERE game_id = id AND version > low AND version <= high OFFSET 0) AS found";
        let array = |part| Value::from(format!("{{{}}}", list(part)));
        let arrays = [
            array(|span| span.game.bits().to_string()),
            array(|span| span.after.to_string()),
            array(|span| span.until.to_string()),
        ];
        return Statement::from_sql_and_values(backend, sql, arrays);
    }
    // CROSS JOIN makes SQLite start from the spans and use the primary key.
    let sql = "SELECT spans.key AS span, events.* FROM json_each($1) AS spans CROSS JOIN events
        WHERE game_id = spans.value ->> 0 AND version > spans.value ->> 1 AND version <= spans.value ->> 2";
    let json = list(|span| format!("[{},{},{}]", span.game.bits(), span.after, span.until));
    Statement::from_sql_and_values(backend, sql, [format!("[{json}]").into()])
}
