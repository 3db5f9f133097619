//! Arranging a fleet by pointer, touch or keyboard.

use domain::{Cell, ShipDraft, duel::DuelRules};
use yew::prelude::*;

use super::{
    FleetDraft,
    fleet_state::{Action, FleetLayout, Hold, PlacedShip},
};
use crate::{
    games::input::use_feedback,
    games::sea::{Drag, Sea, ShipPart, ShipState, Square, seed, words::ship_name},
    i18n, t,
    ui::{announce, icon, use_value},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub rules: DuelRules,
    /// Why the fleet cannot be handed in yet. It can still be arranged.
    pub locked: Option<AttrValue>,
    /// Receives only a legal fleet.
    pub on_ready: Callback<Vec<ShipDraft>>,
}

#[component]
pub fn Placing(props: &Props) -> Html {
    let draft = use_context::<Option<FleetDraft>>().flatten();
    let layout = use_reducer_eq(|| {
        let shuffled = FleetLayout::shuffled(props.rules.clone(), seed());
        let stored = draft.as_ref().and_then(FleetDraft::read);
        stored.and_then(|ships| shuffled.arranged(&ships)).unwrap_or(shuffled)
    });
    use_effect_with(layout.ships.iter().map(PlacedShip::cells).collect::<Vec<_>>(), move |ships| {
        if let Some(draft) = draft {
            draft.write(ships);
        }
    });
    let named = layout.drafts(|name| Some(ship_name(name)));
    let fault = props.rules.fleet(&named).err().map(|refusal| i18n::refused(&refusal));
    let feedback = use_feedback(layout.ships.clone(), props.locked.clone());
    use_announcements(&layout, fault.clone());

    let dispatcher = layout.dispatcher();
    let send = Callback::from(move |action| dispatcher.dispatch(action));
    let on_drag = send.reform(|drag| match drag {
        Drag::From(cell) => Action::Grab(cell),
        Drag::To(cell) => Action::Drag(cell),
    });
    let onkeydown = {
        let send = send.clone();
        move |event: KeyboardEvent| {
            // By its place too, for keyboards that have no letter R.
            let is_r = event.key().eq_ignore_ascii_case("r") || event.code() == "KeyR";
            if is_r && !(event.ctrl_key() || event.meta_key() || event.alt_key()) {
                send.emit(Action::Rotate);
            }
        }
    };
    let obstacle = fault.clone().map(AttrValue::from).or_else(|| props.locked.clone());
    let ready = {
        let (obstacle, feedback) = (obstacle.clone(), feedback.clone());
        // Unnamed, so that the opponent reads the names in their own language.
        let (fleet, on_ready) = (layout.drafts(|_| None), props.on_ready.clone());
        move |_| match &obstacle {
            Some(reason) => feedback.refuse(reason.clone()),
            None => on_ready.emit(fleet.clone()),
        }
    };
    let look = {
        let layout = layout.clone();
        move |cell| Square { part: part(&layout, cell), ..Square::default() }
    };
    let (follows, follow) = use_value(|| None);
    let choice = |(index, ship): (usize, &PlacedShip)| {
        let (checked, follow, start) = (index == layout.selected, follow.clone(), ship.start);
        let onchange = send.reform(move |_| {
            follow.emit(Some(start));
            Action::Select(index)
        });
        html! {
            <label>
                <input type="radio" name="ship" {checked} {onchange} />
                { ship_name(&ship.name) }<span class="badge">{ i18n::number(ship.length) }</span>
            </label>
        }
    };
    let verdict = match fault {
        Some(fault) => html! { <p class="notice notice-danger">{ fault }</p> },
        None => html! { <p class="sea-help">{ t!("placing-help") }</p> },
    };

    html! {
        <div class="placing" {onkeydown}>
            <div class="waters">
                <h2 class="visually-hidden">{ t!("placing-title") }</h2>
                <Sea
                    id="harbour"
                    label={t!("duel-your-waters")}
                    size={props.rules.size()}
                    open=true
                    help="placing-keys"
                    on_pick={send.reform(Action::Tap)}
                    on_press={send.reform(Action::Press)}
                    on_step={send.reform(Action::Step)}
                    {on_drag}
                    {follows}
                    {look}
                />
                { feedback.view(verdict) }
            </div>
            <div class="placing-tools">
                <div class="placing-actions">
                    <button type="button" class="button" onclick={send.reform(|_| Action::Rotate)}>{ icon("restart") }{ t!("placing-rotate") }</button>
                    <button type="button" class="button" onclick={send.reform(|_| Action::Shuffle(seed()))}>{ icon("shuffle") }{ t!("placing-shuffle") }</button>
                    <button type="button" class="button button-primary" aria-disabled={obstacle.map(|_| "true")} onclick={ready}>
                        { icon("check") }{ t!("placing-ready") }
                    </button>
                </div>
                <fieldset>
                    <legend class="visually-hidden">{ t!("placing-ship") }</legend>
                    <div class="choices">{ for layout.ships.iter().enumerate().map(choice) }</div>
                </fieldset>
                <p id="placing-keys" class="field-hint placing-keys">{ t!("placing-keys") }</p>
            </div>
        </div>
    }
}

fn part(layout: &FleetLayout, cell: Cell) -> Option<ShipPart> {
    let index = layout.ship_at(cell)?;
    let state = match (index == layout.selected, layout.hold) {
        _ if layout.overlaps(index) => ShipState::Overlapping,
        (true, Hold::Keyboard) => ShipState::Lifted,
        (true, _) => ShipState::Selected,
        (false, _) => ShipState::Afloat,
    };
    let ship = &layout.ships[index];
    Some(ShipPart::new(ship_name(&ship.name), &ship.cells(), cell, state))
}

/// Says where the selected ship lies after each change, and what is wrong with that.
#[hook]
fn use_announcements(layout: &FleetLayout, fault: Option<String>) {
    let ship = &layout.ships[layout.selected];
    let (name, cells) = (ship_name(&ship.name), ship.cells());
    let (from, to) = (ship.start.to_string(), cells[cells.len() - 1].to_string());
    let place = match layout.hold {
        Hold::Keyboard => t!("placing-carrying", ship = name, from = from, to = to),
        _ => t!("placing-lies", ship = name, from = from, to = to),
    };
    let is_first = use_mut_ref(|| true);
    use_effect_with(format!("{place} {}", fault.unwrap_or_default()), move |words| {
        if !is_first.replace(false) {
            announce(words);
        }
    });
}
