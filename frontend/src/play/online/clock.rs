use domain::{Clock, SECOND, Seat};
use yew::prelude::*;

use super::dial::{self, SCRAMBLE};
use crate::{
    api::server_time::{self, use_redraw},
    t,
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub clock: Clock,
    pub seat: Seat,
}

#[component]
pub fn ClockFace(&Props { clock, seat }: &Props) -> Html {
    let (left, is_running) =
        (clock.remaining(seat, server_time::now()), clock.running() == Some(seat));
    let step = if left < SCRAMBLE { SECOND / 10 } else { SECOND };
    use_redraw((is_running && left > 0).then_some(left % step + 1));
    let class = classes!(
        "clock",
        is_running.then_some("clock-running"),
        (left < SCRAMBLE).then_some("clock-low")
    );
    html! { <bdi {class} role="timer" aria-label={t!("clock-left")}>{ dial::read(left, true) }</bdi> }
}
