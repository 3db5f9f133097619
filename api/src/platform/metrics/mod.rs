//! What the process counts for Prometheus. `docs/operations.md` lists it for operators.

pub mod browser;
mod process;

use std::sync::LazyLock;
use std::time::Duration;

use axum::http::StatusCode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::metrics::info::Info;
use prometheus_client::registry::{Metric, Registry};

pub const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

const SECONDS: [f64; 14] =
    [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0];
const BATCH_SIZES: [f64; 11] = [1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0, 256.0, 512.0, 1024.0];
const STATUS_CLASSES: [&str; 5] = ["1xx", "2xx", "3xx", "4xx", "5xx"];
/// Served as zero from the start, since Prometheus sees no increase in a series that starts at one.
const FAULTS: [&str; 5] =
    ["UNAUTHENTICATED", "FORBIDDEN", "RATE_LIMITED", "TOO_COMPLEX", "UNAVAILABLE"];

static METRICS: LazyLock<Metrics> = LazyLock::new(Metrics::new);

struct Metrics {
    registry: Registry,
    moves: Counter,
    commit_time: Histogram,
    batch_size: Histogram,
    commit_failures: Counter,
    outbox_failures: Counter,
    delivery_time: Histogram,
    connections: [Gauge; 2],
    refusals: Family<[(&'static str, String); 1], Counter>,
    responses: [Counter; STATUS_CLASSES.len()],
    response_time: Histogram,
    panics: Counter,
    database_up: Gauge,
    browser: browser::Metrics,
}

impl Metrics {
    fn new() -> Self {
        let mut registry = Registry::default();
        registry.register_collector(Box::new(process::Process::new()));
        let own = registry.sub_registry_with_prefix("gridfold");
        let version = Info::new([("version", env!("CARGO_PKG_VERSION"))]);
        own.register("build", "The release that is running", version);

        let seconds = || Histogram::new(SECONDS);
        let metrics = Self {
            moves: add(own, "moves", "Moves committed", Counter::default()),
            commit_time: add(own, "commit_seconds", "Time to commit one batch", seconds()),
            batch_size: add(own, "batch_size", "Commands in a batch", Histogram::new(BATCH_SIZES)),
            commit_failures: add(own, "commit_failures", "Batches that failed", Counter::default()),
            outbox_failures: add(own, "outbox_failures", "Failed handlings", Counter::default()),
            delivery_time: add(own, "delivery_seconds", "From commit to watcher", seconds()),
            connections: labelled(
                own,
                "connections",
                "Open sockets and event streams",
                ("transport", ["websocket", "event_stream"]),
            ),
            refusals: add(own, "refusals", "Refusals and faults, by code", Family::default()),
            responses: labelled(
                own,
                "http_responses",
                "HTTP responses",
                ("status", STATUS_CLASSES),
            ),
            response_time: add(own, "http_seconds", "Time to a response's headers", seconds()),
            panics: add(own, "panics", "Panics in the server", Counter::default()),
            database_up: add(own, "database_up", "Whether the database answers", Gauge::default()),
            browser: browser::Metrics::new(own.sub_registry_with_prefix("web")),
            registry,
        };
        for code in FAULTS {
            drop(metrics.refusals.get_or_create(&[("code", code.into())]));
        }
        metrics
    }
}

fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}

/// One metric for each value of a label, so that recording looks nothing up.
fn labelled<M, const N: usize>(
    registry: &mut Registry,
    name: &str,
    help: &str,
    (label, values): (&'static str, [&'static str; N]),
) -> [M; N]
where
    M: Default + Clone,
    Family<[(&'static str, &'static str); 1], M>: Metric,
{
    let family = add(registry, name, help, Family::<_, M>::default());
    values.map(|value| family.get_or_create_owned(&[(label, value)]))
}

/// Everything, in the OpenMetrics text format.
pub fn exposition(database_is_up: bool) -> String {
    METRICS.database_up.set(database_is_up.into());
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &METRICS.registry)
        .expect("a string takes any text");
    text
}

/// Records `process_start_time_seconds`.
pub fn start() {
    LazyLock::force(&METRICS);
}

pub fn moved() {
    METRICS.moves.inc();
}

/// One transaction of the writer.
pub fn committed(commands: usize, took: Duration) {
    METRICS.batch_size.observe(commands as f64);
    METRICS.commit_time.observe(took.as_secs_f64());
}

/// A transaction that the database failed. A conflict between writers is not one.
pub fn commit_failed() {
    METRICS.commit_failures.inc();
}

/// The handler of a message in the outbox failed. The message is tried again later.
pub fn outbox_failed() {
    METRICS.outbox_failures.inc();
}

/// A live event was handed to one watcher's connection.
pub fn delivered(since_commit: Duration) {
    METRICS.delivery_time.observe(since_commit.as_secs_f64());
}

/// `code` is one of the API's error codes.
pub fn refused(code: &str) {
    METRICS.refusals.get_or_create(&[("code", code.into())]).inc();
}

pub fn responded(status: StatusCode, took: Duration) {
    METRICS.responses[usize::from(status.as_u16() / 100).clamp(1, 5) - 1].inc();
    METRICS.response_time.observe(took.as_secs_f64());
}

pub fn panicked() {
    METRICS.panics.inc();
}

#[derive(Clone, Copy)]
pub enum Transport {
    WebSocket,
    EventStream,
}

/// Counts as an open connection until it is dropped.
pub struct Connected(Transport);

pub fn connected(transport: Transport) -> Connected {
    METRICS.connections[transport as usize].inc();
    Connected(transport)
}

impl Drop for Connected {
    fn drop(&mut self) {
        METRICS.connections[self.0 as usize].dec();
    }
}
