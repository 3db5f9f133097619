//! `/telemetry`, where the web app reports on itself. No field can hold personal data.

use std::collections::HashMap;

use axum::Extension;
use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;

use super::formats::{Format, Rejection};
use super::origin::is_own;
use super::remote::Remote;
use super::{Node, body};
use crate::app::App;
use crate::platform::metrics::browser::{self, Page, UsageEvent, Vital};
use crate::platform::monitoring::sentry;
use crate::platform::quotas::{Activity, Actor};

const REPORT_BYTES: usize = 1024;
const MAX_VITAL: f64 = 600_000.0;
const MAX_COUNT: u16 = 1_000;
const LOCATION_BYTES: usize = 120;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Report {
    page: Page,
    #[serde(default)]
    vitals: HashMap<Vital, f64>,
    #[serde(default)]
    counts: HashMap<UsageEvent, u16>,
    /// Where in the source, such as `src/line/table.rs:10:5`. A panic's message may quote a player.
    panic: Option<String>,
}

pub async fn post(
    State(node): State<Node>,
    Extension(remote): Extension<Remote>,
    headers: HeaderMap,
    body: Body,
) -> Response {
    match receive(&node.app, remote, &headers, body).await {
        Ok(()) => StatusCode::NO_CONTENT.into_response(),
        Err(rejection) => Format::Json.rejection(rejection),
    }
}

async fn receive(
    app: &App,
    remote: Remote,
    headers: &HeaderMap,
    body: Body,
) -> Result<(), Rejection> {
    if !is_own(headers, &app.platform.config) {
        return Err(Rejection::http(StatusCode::FORBIDDEN, "Only this site's pages report here."));
    }
    app.platform.quotas.spend(Activity::Telemetry, Actor::Address(remote.address))?;
    let bytes = body::read(app, remote.address, headers, body, REPORT_BYTES).await?;
    let report = Report::read(&bytes).map_err(|cause| {
        Rejection::http(StatusCode::BAD_REQUEST, format!("That is not a report: {cause}."))
    })?;
    // The app sends nothing under Global Privacy Control, but some add-ons set only the header.
    if headers.get("sec-gpc").is_none_or(|signal| signal != "1") {
        report.record();
    }
    Ok(())
}

impl Report {
    fn read(json: &[u8]) -> Result<Self, String> {
        let report: Self = serde_json::from_slice(json).map_err(|error| error.to_string())?;
        let is_location = |text: &String| {
            let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/_.:-".contains(&byte);
            (1..=LOCATION_BYTES).contains(&text.len()) && text.bytes().all(is_plain)
        };
        if !report.vitals.values().all(|value| (0.0..=MAX_VITAL).contains(value)) {
            Err(format!("a vital is from 0 to {MAX_VITAL}"))
        } else if report.counts.values().any(|&count| count > MAX_COUNT) {
            Err(format!("a count is at most {MAX_COUNT}"))
        } else if !report.panic.iter().all(is_location) {
            Err(format!("a panic is a place in the source, in at most {LOCATION_BYTES} bytes"))
        } else {
            Ok(report)
        }
    }

    fn record(self) {
        let Self { page, vitals, counts, panic } = self;
        vitals.into_iter().for_each(|(vital, value)| browser::measured(page, vital, value));
        counts.into_iter().for_each(|(event, times)| browser::counted(page, event, times));
        if let Some(place) = panic {
            browser::panicked(page);
            tracing::warn!(page = page.label(), place, "the web app panicked");
            sentry::app_panicked(page.label(), &place);
        }
    }
}
