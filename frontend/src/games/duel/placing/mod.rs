//! Arranging a fleet by pointer, touch or keyboard.

mod reducer;

use domain::{Cell, ShipDraft, duel::DuelRules};
use yew::prelude::*;

use self::reducer::{Action, Berth, Harbour, Hold};
use crate::{
    games::sea::{Drag, Hull, HullState, Sea, Square, remark::use_remark, seed, words::ship_name},
    i18n,
    play::online::FleetDraft,
    t,
    ui::{announce, icon},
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
    let harbour = use_reducer_eq(|| {
        let shuffled = Harbour::shuffled(props.rules.clone(), seed());
        let stored = draft.as_ref().and_then(FleetDraft::read);
        stored.and_then(|ships| shuffled.arranged(&ships)).unwrap_or(shuffled)
    });
    use_effect_with(harbour.ships.iter().map(Berth::cells).collect::<Vec<_>>(), move |ships| {
        if let Some(draft) = draft {
            draft.write(ships);
        }
    });
    let named = harbour.drafts(|name| Some(ship_name(name)));
    let fault = props.rules.fleet(&named).err().map(|refusal| i18n::refused(&refusal));
    let remark = use_remark((harbour.ships.clone(), props.locked.clone()));
    use_narration(&harbour, fault.clone());

    let dispatcher = harbour.dispatcher();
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
        let (obstacle, remark) = (obstacle.clone(), remark.clone());
        // Unnamed, so that the opponent reads the names in their own language.
        let (fleet, on_ready) = (harbour.drafts(|_| None), props.on_ready.clone());
        move |_| match &obstacle {
            Some(reason) => remark.refuse(reason.clone()),
            None => on_ready.emit(fleet.clone()),
        }
    };
    let look = {
        let harbour = harbour.clone();
        move |cell| Square { hull: hull(&harbour, cell), ..Square::default() }
    };
    let choice = |(index, ship): (usize, &Berth)| {
        let (checked, onchange) =
            (index == harbour.selected, send.reform(move |_| Action::Select(index)));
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
                <div class="waters-head"><h2>{ t!("placing-title") }</h2></div>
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
                    {look}
                />
                { remark.view(verdict) }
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
                    <div class="choices">{ for harbour.ships.iter().enumerate().map(choice) }</div>
                </fieldset>
                <p id="placing-keys" class="field-hint placing-keys">{ t!("placing-keys") }</p>
            </div>
        </div>
    }
}

fn hull(harbour: &Harbour, cell: Cell) -> Option<Hull> {
    let index = harbour.ship_at(cell)?;
    let state = match (index == harbour.selected, harbour.hold) {
        _ if harbour.overlaps(index) => HullState::Overlapping,
        (true, Hold::Keyboard) => HullState::Lifted,
        (true, _) => HullState::Selected,
        (false, _) => HullState::Afloat,
    };
    let ship = &harbour.ships[index];
    Some(Hull::new(ship_name(&ship.name), &ship.cells(), cell, state))
}

/// Says where the selected ship lies after each change, and what is wrong with that.
#[hook]
fn use_narration(harbour: &Harbour, fault: Option<String>) {
    let ship = &harbour.ships[harbour.selected];
    let (name, cells) = (ship_name(&ship.name), ship.cells());
    let (from, to) = (ship.bow.to_string(), cells[cells.len() - 1].to_string());
    let place = match harbour.hold {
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
