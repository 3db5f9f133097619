//! A bar on a terminal, and lines in the log elsewhere.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const BETWEEN_LINES: Duration = Duration::from_secs(5);

pub struct Progress {
    bar: ProgressBar,
    logged_at: Option<Instant>,
}

impl Progress {
    pub fn of(rows: u64) -> Self {
        let style = "{msg:12} {wide_bar} {human_pos} of {human_len} rows, {eta} left";
        let style = ProgressStyle::with_template(style).expect("the template is valid");
        let bar = ProgressBar::new(rows).with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar, logged_at: None }
    }

    pub fn enter(&self, table: &str) {
        self.bar.set_message(table.to_owned());
    }

    pub fn advance(&mut self, rows: u64) {
        self.bar.inc(rows);
        if self.bar.is_hidden() && self.logged_at.is_none_or(|at| at.elapsed() > BETWEEN_LINES) {
            self.logged_at = Some(Instant::now());
            let (done, all) = (self.bar.position(), self.bar.length().unwrap_or_default());
            tracing::info!("at {}: {done} of {all} rows", self.bar.message());
        }
    }
}
