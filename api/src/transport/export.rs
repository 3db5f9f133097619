//! `/export/games/ID.jsonl` and `/export/players/NAME.jsonl`, the same as `.txt` and `.csv`, and a
//! tournament's files under `/export/tournaments/ID/`.

use axum::body::Body;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Extension, Path, Query, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_TYPE, RETRY_AFTER, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use domain::{Code, PlayerId, Preset, Timestamp, reasons};
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use serde::Deserialize;

use super::Node;
use super::credentials::Credential;
use super::remote::Remote;
use crate::app::App;
use crate::downloads::{Notation, Selection};
use crate::graphql::server_error;
use crate::platform::error::{Error, Result};
use crate::platform::quotas::{Activity, Actor};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Filter {
    preset: Option<String>,
    since: Option<String>,
    max: Option<usize>,
}

pub async fn game(
    State(Node { app, .. }): State<Node>,
    Extension(remote): Extension<Remote>,
    Path(file): Path<String>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let (id, notation) = parse(&file)?;
    let viewer = admit(&app, Activity::GameExport, remote, &headers).await?;
    let id = id.parse().map_err(|_| Error::from(reasons::GAME_NOT_FOUND))?;
    let view = app.games.game(id, viewer).await?.ok_or(Error::from(reasons::GAME_NOT_FOUND))?;
    Ok(games(&id.to_string(), notation, app.downloads.clone().game(view, notation)))
}

pub async fn player(
    State(Node { app, .. }): State<Node>,
    Extension(remote): Extension<Remote>,
    Path(file): Path<String>,
    filter: Result<Query<Filter>, QueryRejection>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let (name, notation) = parse(&file)?;
    let Query(Filter { preset, since, max }) =
        filter.map_err(|rejection| Failure::BadRequest(rejection.body_text()))?;
    let (preset, since) =
        (preset.map(read_preset).transpose()?, since.map(read_instant).transpose()?);
    let viewer = admit(&app, Activity::PlayerExport, remote, &headers).await?;
    let player =
        app.accounts.player_named(name).await?.ok_or(Error::from(reasons::PLAYER_NOT_FOUND))?;
    let selection = Selection {
        player: player.player_id(),
        preset,
        since: since.unwrap_or(Timestamp(i64::MIN)),
        max: max.unwrap_or(usize::MAX),
    };
    Ok(games(name, notation, app.downloads.clone().games_of(selection, viewer, notation)))
}

pub async fn tournament(
    State(Node { app, .. }): State<Node>,
    Extension(remote): Extension<Remote>,
    Path((id, file)): Path<(String, String)>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let activity = if file == "games.txt" { Activity::PlayerExport } else { Activity::GameExport };
    admit(&app, activity, remote, &headers).await?;
    let unknown = || Error::from(reasons::TOURNAMENT_NOT_FOUND);
    let found = app.tournaments.tournament(id.parse().map_err(|_| unknown())?).await?;
    let (found, downloads) = (found.ok_or_else(unknown)?, app.downloads.clone());
    let stem = |part| format!("{id}_{part}");
    Ok(match &*file {
        "standings.csv" => {
            let text = downloads.standings(&found, &app.tournaments.standings(&found)).await;
            download(&stem("standings"), CSV, stream::iter([Ok(text?)]))
        }
        "pairings.csv" => download(&stem("pairings"), CSV, downloads.pairings(found).await?),
        "games.txt" => {
            download(&stem("games"), file_type(Notation::Moves), downloads.tournament_games(found))
        }
        _ => {
            let files = "The files are standings.csv, pairings.csv and games.txt.";
            return Err(Failure::BadRequest(files.into()));
        }
    })
}

/// A name may have dots of its own.
fn parse(file: &str) -> Result<(&str, Notation), Failure> {
    match file.rsplit_once('.') {
        Some((stem, "jsonl")) => Ok((stem, Notation::Events)),
        Some((stem, "txt")) => Ok((stem, Notation::Moves)),
        Some((stem, "csv")) => Ok((stem, Notation::Table)),
        _ => Err(Failure::BadRequest(
            "End the path in .jsonl for events, .txt for moves or .csv for a table.".into(),
        )),
    }
}

/// As the API prints it, `CONNECT_FOUR`, or as links do, `connect-four`.
fn read_preset(name: String) -> Result<Preset, Failure> {
    Preset::from_slug(&name.to_lowercase().replace('_', "-")).ok_or_else(|| {
        Failure::BadRequest(format!(
            "The presets are {}.",
            Preset::ALL.map(Preset::slug).join(", ")
        ))
    })
}

fn read_instant(text: String) -> Result<Timestamp, Failure> {
    // In a query, the plus of an offset that was not escaped arrives as a space.
    let instant = chrono::DateTime::parse_from_rfc3339(&text.replace(' ', "+"))
        .map(|it| it.timestamp_millis());
    let date = text
        .parse::<chrono::NaiveDate>()
        .map(|it| it.and_time(chrono::NaiveTime::MIN).and_utc().timestamp_millis());
    instant.or(date).ok().or(text.parse().ok()).map(Timestamp).ok_or_else(|| {
        Failure::BadRequest("`since` is a date such as 2026-12-30, an instant such as 2026-12-30T18:00:00Z, or milliseconds since 1970.".into())
    })
}

fn games(
    stem: &str,
    notation: Notation,
    games: impl Stream<Item = Result<String>> + Send + 'static,
) -> Response {
    download(stem, file_type(notation), stream::iter(notation.preamble().map(Ok)).chain(games))
}

/// Counts the download against its quota, and returns the viewer.
async fn admit(
    app: &App,
    activity: Activity,
    remote: Remote,
    headers: &HeaderMap,
) -> Result<Option<PlayerId>> {
    app.platform.quotas.spend(activity, Actor::Address(remote.address))?;
    let session = Credential::of(headers, app, true).session(app).await?;
    let viewer = session.map(|session| session.player);
    app.accounts.check_admitted(viewer).await.map(|()| viewer)
}

/// A media type and its extension.
type FileType = (&'static str, &'static str);

const CSV: FileType = ("text/csv; charset=utf-8", "csv");

const fn file_type(notation: Notation) -> FileType {
    match notation {
        Notation::Events => ("application/x-ndjson", "jsonl"),
        Notation::Table => CSV,
        Notation::Moves => ("text/plain; charset=utf-8", "txt"),
    }
}

/// A failure half-way breaks the connection, so that the file does not look complete.
fn download(
    stem: &str,
    (media_type, extension): FileType,
    pieces: impl Stream<Item = Result<String>> + Send + 'static,
) -> Response {
    let stem = stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let disposition = format!("attachment; filename=\"gridfold-{stem}.{extension}\"");
    let headers = [
        (CONTENT_TYPE, media_type),
        (CONTENT_DISPOSITION, &disposition),
        (CACHE_CONTROL, "no-store"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    let pieces = pieces.inspect_err(|error| tracing::error!("a download broke off: {error}"));
    (headers, Body::from_stream(pieces)).into_response()
}

pub enum Failure {
    BadRequest(String),
    Other(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

/// A status, and a sentence for whoever reads the output of `curl`.
impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let error = match self {
            Self::BadRequest(cause) => {
                return (StatusCode::BAD_REQUEST, cause + "\n").into_response();
            }
            Self::Other(error) => error,
        };
        let (status, wait) = match &error {
            Error::Refused(it) if it.reason.code == Code::NotFound => (StatusCode::NOT_FOUND, None),
            Error::Refused(it) if it.reason.code == Code::NotAllowed => {
                (StatusCode::FORBIDDEN, None)
            }
            Error::RateLimited { retry_after, .. } => {
                (StatusCode::TOO_MANY_REQUESTS, Some([(RETRY_AFTER, retry_after.as_secs() + 1)]))
            }
            error if error.is_bad_credential() => (StatusCode::UNAUTHORIZED, None),
            _ => (StatusCode::SERVICE_UNAVAILABLE, None),
        };
        (status, wait, server_error(error).message + "\n").into_response()
    }
}
