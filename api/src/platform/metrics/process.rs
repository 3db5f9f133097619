//! The process's own figures, under the names that Prometheus clients agree on. Most come from
//! `/proc`, and are left out where there is none.

use std::fs;
use std::time::UNIX_EPOCH;

use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, EncodeMetric};
use prometheus_client::metrics::counter::ConstCounter;
use prometheus_client::metrics::gauge::ConstGauge;

/// Linux reports times in hundredths of a second, whatever its own tick.
const TICKS: f64 = 100.0;

#[derive(Debug)]
pub struct Process {
    started: Option<f64>,
}

impl Process {
    pub fn new() -> Self {
        Self { started: UNIX_EPOCH.elapsed().ok().map(|time| time.as_secs_f64()) }
    }
}

impl Collector for Process {
    fn encode(&self, mut encoder: DescriptorEncoder) -> std::fmt::Result {
        let mut put = |name, help, metric: &dyn EncodeMetric| {
            metric.encode(encoder.encode_descriptor(name, help, None, metric.metric_type())?)
        };
        let resident = number_after("/proc/self/status", "VmRSS:").map(|kib| kib * 1024.0);
        let open = fs::read_dir("/proc/self/fd").ok().map(|files| files.count() as f64);
        let allowed = number_after("/proc/self/limits", "Max open files");
        for (name, help, value) in [
            ("process_start_time_seconds", "When the process started.", self.started),
            ("process_resident_memory_bytes", "Memory in use.", resident),
            ("process_open_fds", "Open files and connections.", open),
            ("process_max_fds", "The limit on open files and connections.", allowed),
        ] {
            value.map_or(Ok(()), |value| put(name, help, &ConstGauge::new(value)))?;
        }
        cpu_seconds().map_or(Ok(()), |seconds| {
            put("process_cpu_seconds", "Processor time used.", &ConstCounter::new(seconds))
        })
    }
}

fn number_after(file: &str, label: &str) -> Option<f64> {
    let text = fs::read_to_string(file).ok()?;
    text.split_once(label)?.1.split_whitespace().next()?.parse().ok()
}

fn cpu_seconds() -> Option<f64> {
    let stat = fs::read_to_string("/proc/self/stat").ok()?;
    // User and system time, counted from the end of the program's name, which may hold spaces.
    let times = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    times.map(|ticks| Some(ticks.parse::<f64>().ok()? / TICKS)).sum()
}
