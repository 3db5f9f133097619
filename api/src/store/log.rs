//! Reads the event log, and converts between its rows and the domain's events.

use std::sync::Arc;

use domain::{Event, Game, GameId, Recorded, Settings, Timestamp, Version};
use sea_orm::{ConnectionTrait, DbBackend, FromQueryResult, Statement, Value};

use super::bulk::{Insert, Rows};
use super::entities::event;
use super::large_boards::LARGE_TEXT;
use super::{IDS_PER_STATEMENT, Receipt, Store};
use crate::error::{Error, Result};

const INSERT: Insert = Insert {
    table: "events",
    columns: &[
        ("game_id", "bigint"),
        ("version", "integer"),
        ("at", "bigint"),
        ("receipt", "bytea"),
        ("data", "text"),
        ("", "bigint"),
    ],
    // Unless the event before is the one that was decided from, `at` is NULL and the table refuses.
    select: "column1, column2, CASE WHEN column6 IS NULL OR column6 =
        (SELECT at FROM events WHERE game_id = column1 AND version = column2 - 1) THEN column3 END,
        column4, column5",
    on_conflict: "",
};

/// A row to append, with the time of the stored event that it must follow, if there is one.
pub(super) type Appended = (event::Model, Option<Timestamp>);

pub(super) fn rows<'a>(events: impl Iterator<Item = &'a Appended>) -> Rows {
    INSERT.rows(events.cloned().map(
        |(event::Model { game_id, version, at, receipt, data }, follows)| {
            [
                game_id.into(),
                version.into(),
                at.into(),
                receipt.into(),
                data.into(),
                follows.map(|it| it.0).into(),
            ]
        },
    ))
}

/// The newest event that someone knows of a stream. A database that has gone back gives a version
/// out again, and the time tells the two events apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Head {
    pub version: Version,
    pub at: Timestamp,
}

impl Head {
    pub const fn of(game: &Game) -> Self {
        Self { version: game.version(), at: game.updated_at() }
    }

    pub const fn at(event: &Recorded) -> Self {
        Self { version: event.version, at: event.at }
    }

    /// This event, and all after it.
    pub const fn onwards(self, game: GameId) -> Span {
        Span::after(game, Version(self.version.0 - 1))
    }

    /// Whether a page of [`Self::onwards`] starts with this very event, and has no hole.
    pub fn is_continued_by(self, page: &[Entry]) -> bool {
        page.first().is_some_and(|first| Self::at(&first.recorded) == self)
            && before_hole(self.version, &page[1..]) == page.len() - 1
    }
}

/// How many of these entries follow version `after` without a hole.
pub fn before_hole(after: Version, entries: &[Entry]) -> usize {
    entries.iter().zip(after.0 + 1..).take_while(|(it, due)| it.recorded.version.0 == *due).count()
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
            receipt: self.receipt.map(Receipt::to_bytes),
            data: serde_json::to_string(&self.recorded.event).expect("an event is plain data"),
        }
    }

    fn from_row(row: event::Model) -> Result<Self> {
        Ok(Self::with_event(&row, parse(&row)?))
    }

    fn with_event(row: &event::Model, event: Event) -> Self {
        Self {
            recorded: Recorded { version: Version(row.version), at: Timestamp(row.at), event },
            receipt: row.receipt.as_deref().and_then(Receipt::from_bytes),
        }
    }
}

fn parse(row: &event::Model) -> Result<Event> {
    // Only the place is reported: serde's message can quote the event, and so a fleet.
    serde_json::from_str(&row.data).map_err(|error| {
        let cause = format!("event {} has a bad shape at byte {}", row.version, error.column());
        Error::unreadable(GameId::from_bits(row.game_id), cause)
    })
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
    /// Reads many spans with one query, and answers in their order. One that starts with a large
    /// board takes another, and fails by itself if the node has no room for that.
    pub async fn read_spans(&self, spans: &[Span]) -> Result<Vec<Stream>> {
        let turn = if spans.len() > 1 { self.reading_many.acquire().await.ok() } else { None };
        let found = read_rows(&self.reads, spans, LARGE_TEXT).await?;
        drop(turn);
        let mut streams = Vec::with_capacity(spans.len());
        for rows in found {
            streams.push(match rows.first() {
                Some(first) if first.version == 1 && first.data.is_empty() => {
                    Box::pin(self.with_large_board(rows)).await
                }
                _ => entries(rows),
            });
        }
        Ok(streams)
    }

    /// The same with no limit on memory, for the operator's commands.
    pub async fn read_spans_whole(&self, spans: &[Span]) -> Result<Vec<Stream>> {
        read_spans(&self.reads, spans).await
    }

    async fn with_large_board(&self, mut rows: Vec<event::Model>) -> Stream {
        let first = rows.remove(0);
        let id = GameId::from_bits(first.game_id);
        let settings = self.large_boards.get_or_read(id, self.read_settings(id)).await?;
        let first = Ok(Entry::with_event(&first, Event::GameCreated(settings)));
        [first].into_iter().chain(rows.into_iter().map(Entry::from_row)).collect()
    }

    async fn read_settings(&self, game: GameId) -> Result<Arc<Settings>> {
        let span = Span { game, after: Version::NONE, until: Version::FIRST };
        let row = read_rows(&self.reads, &[span], i32::MAX).await?.swap_remove(0).pop();
        match tokio::task::spawn_blocking(move || row.as_ref().map(parse).transpose()).await?? {
            Some(Event::GameCreated(settings)) => Ok(settings),
            _ => Err(Error::unreadable(game, "its first event does not create it")),
        }
    }

    pub async fn read_span(&self, span: Span) -> Stream {
        self.read_spans(&[span]).await?.swap_remove(0)
    }

    pub async fn has_events_after(&self, game: GameId, version: Version) -> Result<bool> {
        let next = Span { game, after: version, until: version.next() };
        Ok(!read_rows(&self.reads, &[next], 0).await?[0].is_empty())
    }

    /// The next games in id order that have a stream, a summary, or both.
    pub async fn game_ids_after(&self, after: i64, limit: u64) -> Result<Vec<GameId>> {
        game_ids_after(&self.reads, after, limit).await
    }
}

pub(super) async fn read_spans(db: &impl ConnectionTrait, spans: &[Span]) -> Result<Vec<Stream>> {
    Ok(read_rows(db, spans, i32::MAX).await?.into_iter().map(entries).collect())
}

fn entries(rows: Vec<event::Model>) -> Stream {
    rows.into_iter().map(Entry::from_row).collect()
}

/// A first event with more than `longest` bytes comes with empty `data`.
async fn read_rows(
    db: &impl ConnectionTrait,
    spans: &[Span],
    longest: i32,
) -> Result<Vec<Vec<event::Model>>> {
    let mut streams = vec![Vec::new(); spans.len()];
    let chunks = spans.chunks(IDS_PER_STATEMENT).zip(streams.chunks_mut(IDS_PER_STATEMENT));
    for (spans, rows) in chunks {
        let select = select_spans(db.get_database_backend(), spans, longest);
        for row in db.query_all_raw(select).await? {
            let span: i32 = row.try_get("", "span")?;
            rows[span as usize].push(event::Model::from_query_result(&row, "")?);
        }
    }
    streams.iter_mut().for_each(|rows| rows.sort_unstable_by_key(|row| row.version));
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
fn select_spans(backend: DbBackend, spans: &[Span], longest: i32) -> Statement {
    let list = |part: fn(&Span) -> String| spans.iter().map(part).collect::<Vec<_>>().join(",");
    if backend == DbBackend::Postgres {
        // OFFSET 0 keeps the planner from trading the primary key for a scan of the whole log.
        let sql = "SELECT (place - 1)::integer AS span, game_id, version, at, receipt,
                CASE WHEN version = 1 AND octet_length(data) > $4 THEN '' ELSE data END AS data
            FROM unnest($1::bigint[], $2::integer[], $3::integer[]) WITH ORDINALITY AS spans (id, low, high, place),
            LATERAL (SELECT * FROM events WHERE game_id = id AND version > low AND version <= high OFFSET 0) AS found";
        let array = |part| Value::from(format!("{{{}}}", list(part)));
        let values = [
            array(|span| span.game.bits().to_string()),
            array(|span| span.after.to_string()),
            array(|span| span.until.to_string()),
            longest.into(),
        ];
        return Statement::from_sql_and_values(backend, sql, values);
    }
    // CROSS JOIN makes SQLite start from the spans and use the primary key.
    let sql = "SELECT spans.key AS span, game_id, version, at, receipt,
            CASE WHEN version = 1 AND octet_length(data) > $2 THEN '' ELSE data END AS data
        FROM json_each($1) AS spans CROSS JOIN events
        WHERE game_id = spans.value ->> 0 AND version > spans.value ->> 1 AND version <= spans.value ->> 2";
    let json = list(|span| format!("[{},{},{}]", span.game.bits(), span.after, span.until));
    Statement::from_sql_and_values(backend, sql, [format!("[{json}]").into(), longest.into()])
}
