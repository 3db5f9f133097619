//! The two tables that are derived from the log, to find tournaments by. `tournaments` has a row
//! for each, and `entrants` one for each player who has ever entered it.

use domain::tournament::{Event, Status, Tournament};
use domain::{PlayerId, Timestamp, TournamentId};
use sea_orm::Value;

use crate::platform::error::Result;
use crate::platform::paging::{Cursor, Page, PageRequest};
use crate::platform::store::bulk::{Insert, Row};
use crate::platform::store::{Store, select};

/// Stands for no time at all, and sorts last.
const NEVER: i64 = i64::MAX;

pub const SUMMARY: &Insert = &Insert {
    table: "tournaments",
    columns: "id, organiser, is_listed, status, created_at, starts_at, due_at",
    select: "column1, column2, column3, column4, column5, column6, column7",
    rest: "ON CONFLICT (id) DO UPDATE SET status = excluded.status, due_at = excluded.due_at",
    is_first: false,
};

const ENTRANT: &Insert = &Insert {
    table: "entrants",
    columns: "player_id, tournament_id",
    select: "column1, column2",
    rest: "ON CONFLICT DO NOTHING",
    is_first: false,
};

/// The columns of [`SUMMARY`].
pub type Summary = (i64, i64, bool, i32, i64, i64, i64);

const fn code(status: Status) -> i32 {
    match status {
        Status::Open => 0,
        Status::Running => 1,
        Status::Finished => 2,
        Status::Cancelled => 3,
    }
}

pub fn summary(id: TournamentId, state: &Tournament) -> Summary {
    let (settings, instant) =
        (state.settings(), |at: Option<Timestamp>| at.map_or(NEVER, |it| it.0));
    let (status, created_at) = (code(state.status()), state.created_at().0);
    let (starts_at, due_at) = (instant(settings.starts_at), instant(state.due_at()));
    (
        id.bits(),
        settings.organiser.bits(),
        settings.is_listed,
        status,
        created_at,
        starts_at,
        due_at,
    )
}

pub fn summary_row(it: Summary) -> Row {
    let values =
        [it.0.into(), it.1.into(), it.2.into(), it.3.into(), it.4.into(), it.5.into(), it.6.into()];
    Row(SUMMARY, values.into())
}

pub fn entrant_row(id: TournamentId, player: PlayerId) -> Row {
    Row(ENTRANT, vec![player.bits().into(), id.bits().into()])
}

pub const fn entrant_in(event: &Event) -> Option<PlayerId> {
    let Event::Entered { player } = *event else { return None };
    Some(player)
}

#[derive(Clone, Copy, Default)]
pub struct TournamentFilter {
    pub status: Option<Status>,
    pub entrant: Option<PlayerId>,
}

const ENTERED_BY: &str = "id IN (SELECT tournament_id FROM entrants WHERE player_id = $1)";

async fn ids(store: &Store, condition: &str, value: i64) -> Result<Vec<TournamentId>> {
    let sql = format!("SELECT id FROM tournaments WHERE {condition} ORDER BY created_at, id");
    let found = select(&store.reads, &sql, [value.into()]).await?;
    Ok(found.into_iter().map(TournamentId::from_bits).collect())
}

pub async fn due(store: &Store, now: Timestamp) -> Result<Vec<TournamentId>> {
    ids(store, "due_at <= $1", now.0).await
}

/// Those that a player has organised or entered, oldest first.
pub async fn of_player(
    store: &Store,
    player: PlayerId,
    unfinished: bool,
) -> Result<Vec<TournamentId>> {
    let status = if unfinished { "AND status < 2" } else { "" };
    let either = "SELECT id FROM tournaments WHERE organiser = $1
        UNION SELECT tournament_id FROM entrants WHERE player_id = $1";
    ids(store, &format!("id IN ({either}) {status}"), player.bits()).await
}

pub async fn organised_by(
    store: &Store,
    player: PlayerId,
    unfinished: bool,
) -> Result<Vec<TournamentId>> {
    let status = if unfinished { "AND status < 2" } else { "" };
    ids(store, &format!("organiser = $1 {status}"), player.bits()).await
}

/// The listed ones and the viewer's own. Open ones come by their start, and others newest first.
pub async fn find(
    store: &Store,
    filter: TournamentFilter,
    viewer: Option<PlayerId>,
    request: PageRequest,
) -> Result<Page<TournamentId>> {
    let (key, after, order) = match filter.status {
        Some(Status::Open) => ("starts_at", ">", "ASC"),
        _ => ("created_at", "<", "DESC"),
    };
    let mut values: Vec<Value> = vec![viewer.map_or(-1, PlayerId::bits).into()];
    let mut bind = |value: i64| {
        values.push(value.into());
        format!("${}", values.len())
    };
    let mut conditions = vec![format!("(is_listed OR organiser = $1 OR {ENTERED_BY})")];
    conditions.extend(filter.status.map(|status| format!("status = {}", code(status))));
    conditions.extend(filter.entrant.map(|it| ENTERED_BY.replace("$1", &bind(it.bits()))));
    let from = |Cursor(at, id)| format!("({key}, id) {after} ({}, {})", bind(at), bind(id));
    conditions.extend(request.after.map(from));
    let sql = format!(
        "SELECT {key}, id FROM tournaments WHERE {} ORDER BY {key} {order}, id {order} LIMIT {}",
        conditions.join(" AND "),
        request.limit()
    );
    let rows = select::<(i64, i64)>(&store.reads, &sql, values).await?;
    let page = request.page(rows, |&(at, id)| Cursor(at, id));
    Ok(page.with_items(page.items.iter().map(|row| TournamentId::from_bits(row.1)).collect()))
}
