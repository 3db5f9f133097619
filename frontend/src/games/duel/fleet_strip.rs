use yew::prelude::*;

use crate::t;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The length of each ship, and whether it is sunk.
    pub fleet: Vec<(i32, bool)>,
}

/// Which lengths are still to be found.
#[component]
pub fn FleetStrip(props: &Props) -> Html {
    let ship = |&(length, is_sunk): &(i32, bool)| {
        let state = if is_sunk { t!("ship-sunk") } else { t!("ship-not-sunk") };
        html! {
            <li class={classes!(is_sunk.then_some("fleet-sunk"))}>
                <span class="visually-hidden">{ t!("duel-fleet-entry", count = length, state = state) }</span>
                for _ in 0..length { <i /> }
            </li>
        }
    };
    html! { <ul class="fleet-strip">{ for props.fleet.iter().map(ship) }</ul> }
}
