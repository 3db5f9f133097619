//! What the web app reports of itself. Every label is from a fixed set, so no report adds a series.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::registry::Registry;
use serde::Deserialize;

use super::{Histogram, METRICS, add};

/// These hold each vital's thresholds for "good" and "poor".
const SECONDS: [f64; 13] = [0.05, 0.1, 0.2, 0.35, 0.5, 0.8, 1.2, 1.8, 2.5, 3.0, 4.0, 6.0, 10.0];
const SHIFTS: [f64; 8] = [0.01, 0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1.0];

macro_rules! labels {
    ($($name:ident { $($variant:ident $label:literal),* })*) => {$(
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
        pub enum $name {
            $(#[serde(rename = $label)] $variant),*
        }

        impl $name {
            const ALL: &[Self] = &[$(Self::$variant),*];

            pub const fn label(self) -> &'static str {
                match self {
                    $(Self::$variant => $label),*
                }
            }
        }
    )*};
}

labels! {
    Page { Home "home", Device "device", Marking "marking", Online "online", Other "other" }
    Vital { Lcp "LCP", Inp "INP", Cls "CLS", Fcp "FCP", Ttfb "TTFB" }
    UsageEvent { Start "start", Move "move", Reset "reset", Win "win", Draw "draw" }
}

type Labels<const N: usize> = [(&'static str, &'static str); N];

pub(super) struct Metrics {
    times: Family<Labels<2>, Histogram>,
    shifts: Family<Labels<1>, Histogram>,
    events: Family<Labels<2>, Counter>,
    panics: Family<Labels<1>, Counter>,
}

impl Metrics {
    pub(super) fn new(registry: &mut Registry) -> Self {
        let (times, shifts): (fn() -> _, fn() -> _) =
            (|| Histogram::new(SECONDS), || Histogram::new(SHIFTS));
        let (times, shifts) =
            (Family::new_with_constructor(times), Family::new_with_constructor(shifts));
        let metrics = Self {
            times: add(registry, "vital_seconds", "Web Vitals that are times", times),
            shifts: add(registry, "layout_shift", "Cumulative Layout Shift", shifts),
            events: add(registry, "events", "What players did in the app", Family::default()),
            panics: add(registry, "panics", "Panics in the app", Family::default()),
        };
        for &page in Page::ALL {
            Vital::ALL.iter().for_each(|&vital| _ = metrics.vital(page, vital));
            UsageEvent::ALL.iter().for_each(|&event| _ = metrics.event(page, event));
            _ = metrics.panics(page);
        }
        metrics
    }

    fn vital(&self, page: Page, vital: Vital) -> Histogram {
        let page = ("page", page.label());
        match vital {
            Vital::Cls => self.shifts.get_or_create_owned(&[page]),
            _ => self.times.get_or_create_owned(&[page, ("vital", vital.label())]),
        }
    }

    fn event(&self, page: Page, event: UsageEvent) -> Counter {
        self.events.get_or_create_owned(&[("page", page.label()), ("event", event.label())])
    }

    fn panics(&self, page: Page) -> Counter {
        self.panics.get_or_create_owned(&[("page", page.label())])
    }
}

/// `value` is as browsers give it: in milliseconds, except that CLS has no unit.
pub fn measured(page: Page, vital: Vital, value: f64) {
    let value = if vital == Vital::Cls { value } else { value / 1000.0 };
    METRICS.browser.vital(page, vital).observe(value);
}

pub fn counted(page: Page, event: UsageEvent, times: u16) {
    METRICS.browser.event(page, event).inc_by(times.into());
}

pub fn panicked(page: Page) {
    METRICS.browser.panics(page).inc();
}
