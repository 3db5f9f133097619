use domain::{Cell, Seat, duel::ShotResult};
use yew::prelude::*;

use super::{fleet_strip::FleetStrip, reducer::Chart};
use crate::{
    games::{
        Shared,
        sea::{Hull, HullState, Peg, Sea, Square, words},
    },
    t,
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub owner: Seat,
    pub title: AttrValue,
    pub chart: Chart,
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
pub fn Waters(props: &Props) -> Html {
    let (chart, aimed) = (props.chart.clone(), props.aimed);
    let afloat = chart.fleet.iter().filter(|(_, is_sunk)| !is_sunk).count();
    let look = move |cell| {
        let hull = chart.ship_at(cell).map(|(ship, is_sunk)| {
            let state = if *is_sunk { HullState::Sunk } else { HullState::Afloat };
            Hull::new(words::ship_name(&ship.name), &ship.cells, cell, state)
        });
        let shot = chart.shots.iter().find(|shot| shot.cell == cell);
        let peg = match shot.map(|shot| shot.result) {
            Some(ShotResult::Miss) => Some(Peg::Miss),
            Some(ShotResult::Hit | ShotResult::Sunk) => Some(Peg::Hit),
            None => (aimed == Some(cell)).then_some(Peg::Aimed),
        };
        Square { hull, peg, is_last: shot.is_some() && shot == chart.shots.last() }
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
                size={props.chart.size}
                open={props.open}
                goal={props.goal.clone()}
                on_pick={&props.on_pick}
                {look}
            />
            <FleetStrip fleet={props.chart.fleet.clone()} />
            { props.children.clone() }
        </div>
    }
}
