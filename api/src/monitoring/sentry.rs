//! Sends errors to Sentry, once the operator has given a DSN.
//!
//! An event holds what its line in the log holds, and nothing of the request or of the player.

use std::fmt::Debug;
use std::num::NonZeroU32;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use reqwest::StatusCode;
use reqwest::header::{CONTENT_TYPE, RETRY_AFTER};
use sentry_types::Dsn;
use sentry_types::protocol::v7::{Envelope, Event, Level};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tracing::field::{Field, Visit};
use tracing_subscriber::layer::{self, Layer};

const CLIENT: &str = concat!("gridfold/", env!("CARGO_PKG_VERSION"));
const RELEASE: &str = concat!("gridfold@", env!("CARGO_PKG_VERSION"));
/// An outage fails every request alike, and need not be told a thousand times.
const PER_MINUTE: NonZeroU32 = NonZeroU32::new(20).expect("it is above zero");
const QUEUE: usize = 64;
const PATIENCE: Duration = Duration::from_secs(5);
const PARTING: Duration = Duration::from_secs(2);
const DEFAULT_PAUSE_SECONDS: u64 = 60;

static OUTLET: OnceLock<Outlet> = OnceLock::new();

struct Outlet {
    /// `None` ends the reporter.
    queue: mpsc::Sender<Option<Event<'static>>>,
    server: DefaultDirectRateLimiter,
    /// Anyone can send these, so they must not use up the server's allowance.
    app: DefaultDirectRateLimiter,
}

pub struct Reporter(JoinHandle<()>);

pub fn start(dsn: &str) -> anyhow::Result<Reporter> {
    let dsn: Dsn = dsn.parse().context("the Sentry DSN must be like https://KEY@HOST/PROJECT")?;
    let client = reqwest::Client::builder().timeout(PATIENCE).user_agent(CLIENT).build()?;
    let (queue, events) = mpsc::channel(QUEUE);
    let allowance = || RateLimiter::direct(Quota::per_minute(PER_MINUTE));
    let outlet = Outlet { queue, server: allowance(), app: allowance() };
    OUTLET.set(outlet).map_err(|_| anyhow!("Sentry is set up already"))?;
    Ok(Reporter(tokio::spawn(report(client, dsn, events))))
}

impl Reporter {
    /// Gives the events that are still queued a moment to leave.
    pub async fn finish(self) {
        let drain = async {
            _ = OUTLET.get()?.queue.send(None).await;
            self.0.await.ok()
        };
        _ = tokio::time::timeout(PARTING, drain).await;
    }
}

async fn report(
    client: reqwest::Client,
    dsn: Dsn,
    mut events: mpsc::Receiver<Option<Event<'static>>>,
) {
    let mut paused_until = Instant::now();
    while let Some(Some(event)) = events.recv().await {
        if Instant::now() < paused_until {
            continue;
        }
        match send(&client, &dsn, event).await {
            Ok(pause) => paused_until = Instant::now() + pause,
            // As an error, this would itself be sent.
            Err(error) => tracing::warn!("cannot report to Sentry: {error:#}"),
        }
    }
}

/// Returns how long Sentry wants to be left alone.
async fn send(
    client: &reqwest::Client,
    dsn: &Dsn,
    event: Event<'static>,
) -> anyhow::Result<Duration> {
    let mut body = Vec::new();
    Envelope::from(Event { release: Some(RELEASE.into()), ..event }).to_writer(&mut body)?;
    let request = client
        .post(dsn.envelope_api_url())
        .header("x-sentry-auth", dsn.to_auth(Some(CLIENT)).to_string())
        .header(CONTENT_TYPE, "application/x-sentry-envelope");
    let response = request.body(body).send().await?;
    if response.status() == StatusCode::TOO_MANY_REQUESTS {
        let seconds = response.headers().get(RETRY_AFTER).and_then(|it| it.to_str().ok());
        let seconds = seconds.and_then(|it| it.parse::<u32>().ok());
        return Ok(Duration::from_secs(seconds.map_or(DEFAULT_PAUSE_SECONDS, u64::from)));
    }
    response.error_for_status()?;
    Ok(Duration::ZERO)
}

pub fn app_panicked(page: &str, place: &str) {
    let Some(outlet) = OUTLET.get().filter(|outlet| outlet.app.check().is_ok()) else { return };
    _ = outlet.queue.try_send(Some(Event {
        level: Level::Fatal,
        logger: Some("web-app".into()),
        message: Some(format!("The web app panicked at {place}")),
        fingerprint: vec![place.to_owned().into()].into(),
        tags: [("page".into(), page.into())].into(),
        ..Event::default()
    }));
}

/// Makes an event of each line of the log that it is shown.
pub struct Forwarder;

impl<S: tracing::Subscriber> Layer<S> for Forwarder {
    fn on_event(&self, line: &tracing::Event<'_>, _: layer::Context<'_, S>) {
        let Some(outlet) = OUTLET.get().filter(|it| it.server.check().is_ok()) else { return };
        let logger = Some(line.metadata().target().into());
        let mut fields = Fields(Event { logger, ..Event::default() });
        line.record(&mut fields);
        _ = outlet.queue.try_send(Some(fields.0));
    }
}

struct Fields(Event<'static>);

impl Visit for Fields {
    fn record_str(&mut self, field: &Field, value: &str) {
        match field.name() {
            "message" => self.0.message = Some(value.into()),
            "place" => self.0.culprit = Some(value.into()),
            name @ "request_id" => _ = self.0.tags.insert(name.into(), value.into()),
            name => _ = self.0.extra.insert(name.into(), value.into()),
        }
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        self.record_str(field, &format!("{value:?}"));
    }
}
