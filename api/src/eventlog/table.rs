//! The table that holds one kind of stream: its rows, and the queries that read them.

use std::sync::Arc;

use domain::{Recorded, Timestamp, Version};
use sea_orm::{ConnectionTrait, DbBackend, Value};

use super::idempotency::IdempotencyRecord;
use super::large_setups::LARGE_TEXT;
use super::{Log, State};
use crate::platform::error::Result;
use crate::platform::store::{IDS_PER_STATEMENT, bulk, select};

/// A stream may have no end, and an event takes several times the memory on its way out of the
/// database that it does when folded. So streams are read in pages of this many events.
const PAGE: i32 = 512;

/// The [`State::TABLE`] with this name and this column for the stream's id. Its other columns are
/// `version`, `at`, `receipt` and `data`. Its primary key, the id and the version, decides between
/// two writers.
macro_rules! log_table {
    ($table:literal, $id:literal) => {
        &$crate::platform::store::bulk::Insert {
            table: $table,
            columns: concat!($id, ", version, at, receipt, data"),
            // `column6` is the time of the event that this one was decided from. If the table has
            // another event there, as after a fail-over, `at` is NULL and the row is refused.
            select: concat!(
                "column1, column2, CASE WHEN column6 < 0 OR column6 = (SELECT at FROM ",
                $table,
                " WHERE ",
                $id,
                " = column1 AND version = column2 - 1) THEN column3 END, ",
                "CASE WHEN length(column4) > 0 THEN column4 END, column5"
            ),
            rest: "",
            is_first: true,
        }
    };
}
pub(crate) use log_table;

pub(super) fn id_column<S: State>() -> &'static str {
    S::TABLE.columns.split(',').next().unwrap_or_default()
}

/// The newest event that someone knows of a stream. After a rollback the database gives a version
/// out again, and the time tells the two events apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Head {
    pub version: Version,
    pub at: Timestamp,
}

impl Head {
    pub const fn at<E>(event: &Recorded<E>) -> Self {
        Self { version: event.version, at: event.at }
    }

    /// Whether a page starts with this very event, and has no hole.
    pub(super) fn is_continued_by<S: State>(self, page: &[Entry<S>]) -> bool {
        page.first().is_some_and(|first| Self::at(&first.recorded) == self)
            && before_hole(self.version, &page[1..]) == page.len() - 1
    }
}

/// How many of these entries follow version `after` without a hole.
pub fn before_hole<S: State>(after: Version, entries: &[Entry<S>]) -> usize {
    entries.iter().zip(after.0 + 1..).take_while(|(it, due)| it.recorded.version.0 == *due).count()
}

/// Half a page counts as full, so that a hole at the end of one is not taken for the stream's end.
pub(super) fn is_full_page<T>(page: &[T]) -> bool {
    page.len() > PAGE as usize / 2
}

/// One row of the log.
#[derive(Clone)]
pub struct Entry<S: State> {
    pub recorded: Recorded<S::Event>,
    /// On the first event of a command that had an idempotency key.
    pub idempotency: Option<IdempotencyRecord>,
}

/// `version`, `at`, `receipt` and `data`.
type Stored = (i32, i64, Option<Vec<u8>>, String);

impl<S: State> Entry<S> {
    pub fn json(&self) -> String {
        serde_json::to_string(&self.recorded.event).expect("an event is plain data")
    }

    /// `follows` is the time of the stored event that this one must follow, if there is one.
    pub fn to_row(&self, id: S::Id, follows: Option<Timestamp>) -> bulk::Row {
        let Recorded { version: Version(version), at: Timestamp(at), .. } = self.recorded;
        let receipt = self.idempotency.map(IdempotencyRecord::to_bytes).unwrap_or_default();
        let (id, follows) = (S::id_bits(id), follows.map_or(-1, |it| it.0));
        let values = [
            id.into(),
            version.into(),
            at.into(),
            receipt.into(),
            self.json().into(),
            follows.into(),
        ];
        bulk::Row(S::TABLE, values.into())
    }

    fn new((version, at, receipt, _): &Stored, event: S::Event) -> Self {
        Self {
            recorded: Recorded { version: Version(*version), at: Timestamp(*at), event },
            idempotency: receipt.as_deref().and_then(IdempotencyRecord::from_bytes),
        }
    }

    fn parse(id: S::Id, row: &Stored) -> Result<Self> {
        // Only the place is reported: serde's message can quote the event, which may be secret.
        let event = serde_json::from_str(&row.3).map_err(|error| {
            S::unreadable(id, format!("event {} has a bad shape at byte {}", row.0, error.column()))
        })?;
        Ok(Self::new(row, event))
    }
}

/// The events of a stream with versions above `after`, up to and including `until`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Span<Id> {
    pub id: Id,
    pub after: Version,
    pub until: Version,
}

impl<Id: Copy + PartialEq> Span<Id> {
    pub const fn whole(id: Id) -> Self {
        Self::after(id, Version::NONE)
    }

    pub const fn after(id: Id, after: Version) -> Self {
        Self { id, after, until: Version(i32::MAX) }
    }

    pub const fn until(id: Id, until: Version) -> Self {
        Self { id, after: Version::NONE, until }
    }

    /// The event of this version, and all after it.
    pub fn starting_at(id: Id, version: Version) -> Self {
        Self::after(id, Version::NONE.max(Version(version.0 - 1)))
    }

    pub fn first_page(self) -> Self {
        Self { until: self.until.min(Version(self.after.0.saturating_add(PAGE))), ..self }
    }

    pub fn is_one_page(self) -> bool {
        self.first_page() == self
    }
}

/// The events of one span. A damaged stream fails without failing the others.
pub type Entries<S> = Result<Vec<Entry<S>>>;

impl<S: State> Log<S> {
    /// Reads many spans with one query, and answers in their order. A large first event takes
    /// another query, and fails its span if the node has no memory to spare for it.
    pub async fn read_spans(&self, spans: &[Span<S::Id>]) -> Result<Vec<Entries<S>>> {
        let store = &self.platform.store;
        let permit = if spans.len() > 1 { store.long_reads.acquire().await.ok() } else { None };
        let found = read_rows::<S>(&store.reads, spans, LARGE_TEXT).await?;
        drop(permit);
        let mut streams = Vec::with_capacity(spans.len());
        for (&Span { id, .. }, rows) in spans.iter().zip(found) {
            streams.push(match rows.first() {
                Some((1, _, _, data)) if data.is_empty() => {
                    Box::pin(self.with_large_setup(id, rows)).await
                }
                _ => parse_all(id, &rows),
            });
        }
        Ok(streams)
    }

    pub async fn read_span(&self, span: Span<S::Id>) -> Entries<S> {
        self.read_spans(&[span]).await?.swap_remove(0)
    }

    pub async fn read_pages(
        &self,
        mut span: Span<S::Id>,
        mut take: impl FnMut(Vec<Entry<S>>) -> Result<()>,
    ) -> Result<()> {
        loop {
            let page = self.read_span(span.first_page()).await?;
            let last = page.last().map(|entry| entry.recorded.version);
            let next = last.filter(|&last| last < span.until && is_full_page(&page));
            take(page)?;
            let Some(after) = next else { return Ok(()) };
            span.after = after;
        }
    }

    async fn with_large_setup(&self, id: S::Id, rows: Vec<Stored>) -> Entries<S> {
        let setup = self.large_setups.get_or_read(id, self.read_setup(id)).await?;
        let mut entries = parse_all(id, &rows[1..])?;
        entries.insert(0, Entry::new(&rows[0], S::first_event(setup)));
        Ok(entries)
    }

    async fn read_setup(&self, id: S::Id) -> Result<Arc<S::Setup>> {
        let span = [Span::until(id, Version::FIRST)];
        let rows =
            read_rows::<S>(&self.platform.store.reads, &span, i32::MAX).await?.swap_remove(0);
        let entries = tokio::task::spawn_blocking(move || parse_all::<S>(id, &rows)).await??;
        let setup = entries.first().and_then(|first| S::setup_in(&first.recorded.event));
        setup.cloned().ok_or_else(|| S::unreadable(id, "its first event does not create it"))
    }
}

/// Reads with no limit on memory, for the operator's commands and for repairs.
pub async fn read_unbounded<S: State>(
    db: &impl ConnectionTrait,
    spans: &[Span<S::Id>],
) -> Result<Vec<Entries<S>>> {
    let found = read_rows::<S>(db, spans, i32::MAX).await?;
    Ok(spans.iter().zip(found).map(|(span, rows)| parse_all(span.id, &rows)).collect())
}

fn parse_all<S: State>(id: S::Id, rows: &[Stored]) -> Entries<S> {
    rows.iter().map(|row| Entry::parse(id, row)).collect()
}

/// A first event with more than `longest` bytes comes with empty `data`.
async fn read_rows<S: State>(
    db: &impl ConnectionTrait,
    spans: &[Span<S::Id>],
    longest: i32,
) -> Result<Vec<Vec<Stored>>> {
    let mut streams = vec![Vec::new(); spans.len()];
    for (spans, rows) in spans.chunks(IDS_PER_STATEMENT).zip(streams.chunks_mut(IDS_PER_STATEMENT))
    {
        let (sql, values) = select_spans::<S>(db.get_database_backend(), spans, longest);
        for (span, version, at, receipt, data) in
            select::<(i32, _, _, _, _)>(db, &sql, values).await?
        {
            rows[span as usize].push((version, at, receipt, data));
        }
    }
    streams.iter_mut().for_each(|rows| rows.sort_unstable_by_key(|row: &Stored| row.0));
    Ok(streams)
}

/// The spans travel in a few parameters, so that the statement stays prepared whatever their number.
fn select_spans<S: State>(
    backend: DbBackend,
    spans: &[Span<S::Id>],
    longest: i32,
) -> (String, Vec<Value>) {
    let (table, id) = (S::TABLE.table, id_column::<S>());
    let columns = "version, at, receipt, CASE WHEN version = 1 AND octet_length(data) > $1 THEN '' ELSE data END";
    let spans = spans.iter().map(|span| (S::id_bits(span.id), span.after.0, span.until.0));
    if backend == DbBackend::Postgres {
        // OFFSET 0 keeps the planner from trading the primary key for a scan of the whole log. The
        // subqueries hide the arrays' length, for which it would plan each call anew.
        let sql = format!("SELECT (place - 1)::integer, {columns}
            FROM unnest((SELECT $2), (SELECT $3), (SELECT $4)) WITH ORDINALITY AS spans (id, low, high, place),
            LATERAL (SELECT * FROM {table} WHERE {id} = spans.id AND version > low AND version <= high OFFSET 0) AS found");
        let (ids, lows, highs): (Vec<_>, Vec<_>, Vec<_>) = spans.collect();
        return (sql, vec![longest.into(), ids.into(), lows.into(), highs.into()]);
    }
    // CROSS JOIN makes SQLite start from the spans and use the primary key.
    let sql = format!("SELECT spans.key, {columns} FROM json_each($2) AS spans CROSS JOIN {table}
        WHERE {id} = spans.value ->> 0 AND version > spans.value ->> 1 AND version <= spans.value ->> 2");
    (sql, vec![longest.into(), serde_json::json!(spans.collect::<Vec<_>>()).to_string().into()])
}
