//! Sets up the log, and forwards its errors to Sentry.

mod request_id;
pub mod sentry;

use std::backtrace::{Backtrace, BacktraceStatus};
use std::io::stderr;
use std::panic::PanicHookInfo;

use clap::ValueEnum;
pub use request_id::RequestId;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::platform::metrics;

#[derive(Clone, Copy, ValueEnum)]
pub enum LogFormat {
    Text,
    /// One object a line.
    Json,
}

pub fn start_log(level: LevelFilter, format: LogFormat) {
    let lines = tracing_subscriber::fmt::layer().with_writer(stderr);
    let lines = match format {
        LogFormat::Text => lines.boxed(),
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
    };
    // Libraries' own debug logs hold whole socket messages, and with them tokens and fleets.
    let logged =
        Targets::new().with_default(level.min(LevelFilter::WARN)).with_target("gridfold", level);
    let errors = Targets::new().with_target("gridfold", LevelFilter::ERROR);
    tracing_subscriber::registry()
        .with(lines.with_filter(logged))
        .with(sentry::Forwarder.with_filter(errors))
        .init();
    std::panic::set_hook(Box::new(log_panic));
}

fn log_panic(panic: &PanicHookInfo) {
    metrics::panicked();
    let backtrace =
        Some(Backtrace::capture()).filter(|it| it.status() == BacktraceStatus::Captured);
    tracing::error!(
        request_id = RequestId::current().as_str(),
        place = panic.location().map(ToString::to_string),
        backtrace = backtrace.map(|backtrace| backtrace.to_string()),
        "panic: {}",
        panic.payload_as_str().unwrap_or("no message")
    );
}
