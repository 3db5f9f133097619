//! The server's time, kept on the browser's monotonic timer. The device's own clock plays no part.

use std::cell::Cell;

use domain::{Millis, Timestamp};
use gloo_timers::callback::{Interval, Timeout};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use self::operations::{ServerTime, server_time};
use super::{
    Request,
    socket::{self, Connection},
    use_connection,
};
use crate::host;

/// The monotonic timer may stand still while a device sleeps.
const CHECK_MS: u32 = 15_000;

pub(super) mod operations {
    use crate::api::{operation, wire::*};

    operation!(ServerTime, "queries/server-time.graphql");
}

thread_local! {
    /// The server's time less the timer's.
    static OFFSET: Cell<Option<f64>> = const { Cell::new(None) };
}

/// The device's own clock stands in until the server has been asked.
pub fn now() -> Timestamp {
    Timestamp(OFFSET.get().map_or_else(js_sys::Date::now, |offset| timer() + offset) as i64)
}

pub fn parse(instant: &str) -> Timestamp {
    Timestamp(js_sys::Date::parse(instant) as i64)
}

/// A request for the server's time that is in flight. It holds the timer's reading at the start.
pub struct Sounding(f64);

impl Sounding {
    pub fn begin() -> Self {
        Self(timer())
    }

    pub fn end(self, server_time: &str) {
        OFFSET.set(Some(refine(OFFSET.get(), self.0, parse(server_time).0 as f64, timer())));
    }
}

/// The server read its clock between `asked` and `answered`. An estimate that agrees with that is
/// kept, so a slow reply never makes a clock jump.
fn refine(offset: Option<f64>, asked: f64, server: f64, answered: f64) -> f64 {
    let (least, most) = (server - answered, server - asked);
    offset.filter(|offset| (least..=most).contains(offset)).unwrap_or(least.midpoint(most))
}

fn timer() -> f64 {
    host::window().performance().expect("browsers that run wasm have a timer").now()
}

/// Keeps [`now`] true while `is_needed`.
#[hook]
pub fn use_synchronised(is_needed: bool) {
    fn check() {
        spawn_local(async {
            let sounding = Sounding::begin();
            let request = Request::new::<ServerTime>(server_time::Variables);
            if let Ok(server_time::ResponseData { server_time }) =
                socket::call(request, None, |_| false).await
            {
                sounding.end(&server_time);
            }
        });
    }
    let connection = use_connection();
    use_effect_with(connection == Connection::Open && is_needed, |&is_on| {
        let checks = is_on.then(|| {
            check();
            Interval::new(CHECK_MS, check)
        });
        || drop(checks)
    });
}

/// Draws the caller again after a while. A clock passes the time until its digits next change.
#[hook]
pub fn use_redraw(after: Option<Millis>) {
    let redraw = use_force_update();
    use_effect(move || {
        let timer = after.map(|after| Timeout::new(after as u32, move || redraw.force_update()));
        || drop(timer)
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_estimate_puts_the_reading_halfway_through_the_round_trip() {
        assert_eq!(refine(None, 100.0, 5150.0, 200.0), 5000.0);
    }

    #[test]
    fn a_slow_reply_leaves_a_good_estimate_alone() {
        assert_eq!(refine(Some(5000.0), 100.0, 5110.0, 3000.0), 5000.0);
    }

    #[test]
    fn an_estimate_that_the_server_contradicts_is_replaced() {
        assert_eq!(refine(Some(5000.0), 100.0, 65_150.0, 200.0), 65_000.0);
    }
}
