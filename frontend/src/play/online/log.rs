//! Reads a game's log: by pages up to the present, then event by event.

use domain::{GameId, InvalidEvent, PlayerId, Recorded, Version, reasons};
use futures_util::{StreamExt, stream};
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

use super::state::OptimisticGame;
use crate::api::{self, Failure, Request, operation, server_time::Sounding, socket, wire::*};
use crate::host;

/// The most that the server gives at once.
const PAGE: i64 = 1000;
const PAGES_AT_ONCE: usize = 4;

operation!(GameLog, "queries/game-log.graphql");
operation!(GameSnapshot, "queries/game-log.graphql");
operation!(GameEvents, "queries/game-events.graphql");
operation!(GameVersion, "queries/game-version.graphql");

impl From<InvalidEvent> for Failure {
    fn from(misfit: InvalidEvent) -> Self {
        Self::Unexpected(misfit.to_string())
    }
}

/// `None` when there is no such game for this viewer. A long log is skipped, unless the address
/// asks for its replay.
pub async fn load(id: GameId) -> Result<Option<OptimisticGame>, Failure> {
    let Some(LogPage { viewer, version, events }) = page(id, 0).await? else { return Ok(None) };
    let first = events.first().ok_or(InvalidEvent(Version::FIRST))?;
    let mut game = OptimisticGame::begin(viewer, first.clone())?;
    if version > PAGE * PAGES_AT_ONCE as i64 && host::query("move").is_none() {
        let variables = game_snapshot::Variables { id: id.to_string() };
        let found = api::query::<GameSnapshot>(variables).await?.game;
        if found.and_then(|it| it.snapshot).is_some_and(|it| game.resume(&it)) {
            return Ok(Some(game));
        }
    }
    game.receive(events)?;
    let starts = (PAGE..version).step_by(PAGE as usize);
    let mut pages = stream::iter(starts).map(|after| page(id, after)).buffered(PAGES_AT_ONCE);
    while let Some(page) = pages.next().await {
        let Some(LogPage { events, .. }) = page? else { return Ok(None) };
        game.receive(events)?;
    }
    Ok(Some(game))
}

/// The events from `version()` on, which is asked again at each reconnection. The first one repeats
/// the caller's last, so that the caller can tell whether it has been replaced. A log that no longer
/// reaches that version gives the failure `VERSION_UNKNOWN`.
pub fn follow(
    id: GameId,
    version: impl Fn() -> Version + 'static,
    on_event: impl Fn(Result<Recorded, Failure>) + 'static,
) -> socket::Handle {
    let on_event = Callback::from(on_event);
    let on_failure = on_event.reform(Err);
    socket::subscribe(
        move || {
            let held = version();
            spawn_local(check_reaches(id, held, on_failure.clone()));
            let after = i64::from(held.0) - 1;
            Request::new::<GameEvents>(game_events::Variables { id: id.to_string(), after })
        },
        move |message: Result<game_events::ResponseData, _>| {
            on_event.emit(message.and_then(|data| read(&data.game_events.record)));
        },
    )
}

/// A log that has lost just its last event accepts the subscription, and sends nothing.
async fn check_reaches(id: GameId, held: Version, on_failure: Callback<Failure>) {
    let request = Request::new::<GameVersion>(game_version::Variables { id: id.to_string() });
    let reply = socket::call(request, None, Failure::is_passing).await;
    if let Ok(game_version::ResponseData { game: Some(game) }) = reply
        && let Err(refusal) = reasons::VERSION_UNKNOWN.unless_in(held.0.into(), 0..=game.version)
    {
        on_failure.emit(refusal.into());
    }
}

struct LogPage {
    /// Whose view the events are.
    viewer: Option<PlayerId>,
    /// Of the whole game.
    version: i64,
    events: Vec<Recorded>,
}

async fn page(id: GameId, after: i64) -> Result<Option<LogPage>, Failure> {
    let sounding = Sounding::begin();
    let variables = game_log::Variables { id: id.to_string(), after, first: PAGE };
    let data = api::query::<GameLog>(variables).await?;
    sounding.end(&data.server_time);
    let Some(game) = data.game else { return Ok(None) };
    let events: Result<_, _> = game.events.iter().map(|event| read(&event.record)).collect();
    let viewer = data.viewer.and_then(|viewer| viewer.id.parse().ok());
    Ok(Some(LogPage { viewer, version: game.version, events: events? }))
}

fn read(record: &str) -> Result<Recorded, Failure> {
    serde_json::from_str(record).map_err(|error| Failure::Unexpected(error.to_string()))
}
