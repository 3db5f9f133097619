//! Percentiles of measured times.

use std::time::Duration;

use serde_json::{Value, json};

/// In milliseconds. Null where nothing was measured.
pub fn summary(mut times: Vec<Duration>) -> Value {
    times.sort_unstable();
    let at = |percent: usize| {
        let time = times.get(times.len().saturating_sub(1) * percent / 100)?;
        Some(time.as_secs_f64() * 1e3)
    };
    json!({ "p50": at(50), "p99": at(99), "max": at(100) })
}
