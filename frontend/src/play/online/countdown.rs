use domain::{SECOND, Timestamp};
use yew::prelude::*;

use super::dial;
use crate::api::server_time::{self, use_redraw};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub until: Timestamp,
}

#[component]
pub fn Countdown(props: &Props) -> Html {
    let left = props.until.since(server_time::now());
    use_redraw((left > 0).then_some(left % SECOND + 1));
    html! { <bdi class="countdown" role="timer">{ dial::read(left, false) }</bdi> }
}
