use domain::{Cell, Seat, duel::ShotResult};
use yew::prelude::*;

use super::grid_state::GridState;
use crate::{
    games::{
        Shared,
        sea::{Marker, Sea, ShipPart, ShipState, Square, words},
    },
    t,
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub owner: Seat,
    pub title: AttrValue,
    pub state: GridState,
    /// Whether the viewer may fire here now.
    #[prop_or_default]
    pub open: bool,
    #[prop_or_default]
    pub aimed: Option<Cell>,
    #[prop_or_default]
    pub goal: Option<Shared<Cell>>,
    pub on_pick: Callback<Cell>,
    /// What goes under the board.
    #[prop_or_default]
    pub children: Html,
}

/// One player's half of a duel.
#[component]
pub fn PlayerGrid(props: &Props) -> Html {
    let (state, aimed) = (props.state.clone(), props.aimed);
    let afloat = state.fleet.iter().filter(|(_, is_sunk)| !is_sunk).count();
    let look = move |cell| {
        let part = state.ship_at(cell).map(|(ship, is_sunk)| {
            let state = if *is_sunk { ShipState::Sunk } else { ShipState::Afloat };
            ShipPart::new(words::ship_name(&ship.name), &ship.cells, cell, state)
        });
        let shot = state.shots.iter().find(|shot| shot.cell == cell);
        let marker = match shot.map(|shot| shot.result) {
            Some(ShotResult::Miss) => Some(Marker::Miss),
            Some(ShotResult::Hit | ShotResult::Sunk) => Some(Marker::Hit),
            None => (aimed == Some(cell)).then_some(Marker::Aimed),
        };
        Square { part, marker, is_last: shot.is_some() && shot == state.shots.last() }
    };
    html! {
        <div class="waters">
            <div class="waters-head">
                <h2>{ &props.title }</h2>
                <span class="badge">{ t!("duel-afloat", count = afloat) }</span>
            </div>
            <Sea
                id={if props.owner == Seat::First { "first" } else { "second" }}
                label={&props.title}
                size={props.state.size}
                open={props.open}
                goal={props.goal.clone()}
                follows={aimed.or(props.state.shots.last().map(|shot| shot.cell))}
                on_pick={&props.on_pick}
                {look}
            />
            <ul class="fleet-strip">{ for props.state.fleet.iter().map(fleet_entry) }</ul>
            { props.children.clone() }
        </div>
    }
}

/// One ship of the strip that shows which lengths are still to be found.
fn fleet_entry(&(length, is_sunk): &(i32, bool)) -> Html {
    let state = if is_sunk { t!("ship-sunk") } else { t!("ship-not-sunk") };
    html! {
        <li class={classes!(is_sunk.then_some("fleet-sunk"))}>
            <span class="visually-hidden">{ t!("duel-fleet-entry", count = length, state = state) }</span>
            for _ in 0..length { <i /> }
        </li>
    }
}
