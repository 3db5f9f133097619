//! Sends errors to Sentry, once the operator has given a DSN.
//!
//! An event holds what its line in the log holds, and nothing of the request or of the player.

use std::fmt::{Debug, Display};
use std::num::NonZeroU32;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::Context;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use sentry::protocol::{Event, Level};
use sentry::transports::UreqHttpTransportOptions;
use sentry::types::Dsn;
use sentry::{Client, ClientOptions, TransportOptions};
use tracing::field::{Field, Visit};
use tracing_subscriber::layer::{self, Layer};
use ureq::SendBody;
use ureq::http::Request;
use ureq::middleware::MiddlewareNext;

const RELEASE: &str = concat!("gridfold@", env!("CARGO_PKG_VERSION"));
/// An outage fails every request with the same error, and a few reports of it are enough.
const PER_MINUTE: NonZeroU32 = NonZeroU32::new(20).expect("it is above zero");
const QUEUE: usize = 64;
const SEND_TIMEOUT: Duration = Duration::from_secs(5);

static REPORTER: OnceLock<Reporter> = OnceLock::new();

pub struct Reporter {
    client: Client,
    server_limit: DefaultDirectRateLimiter,
    /// Anyone can report a panic of the web app, so those have a rate limit of their own.
    app_limit: DefaultDirectRateLimiter,
}

/// Unlike `sentry::init`, it adds no integration and reads no environment variable.
pub fn start(dsn: &str) -> anyhow::Result<&'static Reporter> {
    dsn.parse::<Dsn>().context("the Sentry DSN must be like https://KEY@HOST/PROJECT")?;
    #[expect(deprecated, reason = "the database driver uses ring, and one provider is enough")]
    let provider = rustls::crypto::ring::default_provider();
    _ = provider.install_default();
    let options = ClientOptions::new().dsn(dsn).release(RELEASE).transport_channel_capacity(QUEUE);
    let transport = TransportOptions::try_from_client_options(&options).context("no DSN is set")?;
    let transport = UreqHttpTransportOptions::from(transport).with_agent(agent()).build();
    let client = Client::with_options(options.transport(Arc::new(transport)));
    let limit = || RateLimiter::direct(Quota::per_minute(PER_MINUTE));
    Ok(REPORTER.get_or_init(|| Reporter { client, server_limit: limit(), app_limit: limit() }))
}

/// The SDK's own HTTP client has no timeout, and drops an event without a word in the log.
fn agent() -> ureq::Agent {
    // A warning, since an error would itself be sent to Sentry.
    let warn = |cause: &dyn Display| tracing::warn!("cannot report to Sentry: {cause}");
    let log_failure = move |request: Request<SendBody>, next: MiddlewareNext| {
        let response = next.handle(request).inspect_err(|error| warn(error))?;
        if !response.status().is_success() {
            warn(&response.status());
        }
        Ok(response)
    };
    let config = ureq::Agent::config_builder().timeout_global(Some(SEND_TIMEOUT));
    config.middleware(log_failure).build().into()
}

impl Reporter {
    /// Waits up to two seconds for the queued events to be sent.
    pub async fn finish(&'static self) {
        _ = tokio::task::spawn_blocking(|| self.client.flush(None)).await;
    }
}

pub fn app_panicked(page: &str, place: &str) {
    let Some(reporter) = REPORTER.get().filter(|it| it.app_limit.check().is_ok()) else { return };
    let event = Event {
        level: Level::Fatal,
        logger: Some("web-app".into()),
        message: Some(format!("The web app panicked at {place}")),
        fingerprint: vec![place.to_owned().into()].into(),
        tags: [("page".into(), page.into())].into(),
        ..Event::default()
    };
    reporter.client.capture_event(event, None);
}

/// A tracing layer that sends each log line that passes its filter to Sentry.
pub struct Forwarder;

impl<S: tracing::Subscriber> Layer<S> for Forwarder {
    fn on_event(&self, line: &tracing::Event<'_>, _: layer::Context<'_, S>) {
        let Some(reporter) = REPORTER.get().filter(|it| it.server_limit.check().is_ok()) else {
            return;
        };
        let logger = Some(line.metadata().target().into());
        let mut fields = Fields(Event { logger, ..Event::default() });
        line.record(&mut fields);
        reporter.client.capture_event(fields.0, None);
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
