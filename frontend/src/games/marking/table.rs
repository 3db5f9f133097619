use std::{cell::RefCell, collections::BTreeMap};

use domain::{
    Cell, Refusal,
    marking::{Mark, MarkingBoard},
};
use yew::prelude::*;

use super::{commentary::use_commentary, reset_button::ResetButton, ship_panel::ShipPanel};
use crate::{
    games::{
        Shared,
        sea::{Hull, HullState, Peg, Sea, Square, cell_field::CellField, remark::use_remark},
    },
    i18n, t,
    ui::icon,
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub board: Shared<MarkingBoard>,
    /// The cell of the latest mark. `None` before the first, and after a reset.
    pub last: Option<Cell>,
    pub on_mark: Callback<Cell>,
    pub on_reset: Callback<()>,
    /// Why the viewer cannot mark, if they cannot.
    #[prop_or_default]
    pub locked: Option<AttrValue>,
    /// The heading.
    pub head: Html,
    /// Buttons to stand beside the reset.
    #[prop_or_default]
    pub actions: Html,
    /// The rest of the side panel.
    #[prop_or_default]
    pub children: Html,
}

/// A whole page for a marking board.
#[component]
pub fn MarkingTable(props: &Props) -> Html {
    let (board, rules) = (&props.board, props.board.rules());
    use_commentary(board, props.last);
    let remark = use_remark((props.last, props.locked.clone()));
    let shows_ships = use_state(|| true);
    let goal = use_state(|| None);

    let go_to = {
        let goal = goal.setter();
        Callback::from(move |cell| goal.set(Some(Shared::new(cell))))
    };
    let on_submit = {
        let (board, remark, go_to) = (board.clone(), remark.clone(), go_to.clone());
        move |cell: Result<Cell, Refusal>| {
            let cell = cell.and_then(|cell| board.check_cell(cell).map(|()| cell));
            match &cell {
                Ok(cell) => {
                    remark.clear();
                    go_to.emit(*cell);
                }
                Err(refusal) => remark.refuse(i18n::refused(refusal)),
            }
            cell.is_ok()
        }
    };
    let on_pick = match props.locked.clone() {
        None => props.on_mark.clone(),
        Some(reason) => {
            let remark = remark.clone();
            Callback::from(move |_| remark.refuse(reason.clone()))
        }
    };
    let onchange = {
        let shows_ships = shows_ships.clone();
        move |_| shows_ships.set(!*shows_ships)
    };
    let help = html! {
        <p id="marking-help" class="sea-help">{ props.locked.clone().unwrap_or_else(|| t!("marking-help").into()) }</p>
    };

    html! {
        <div class="game game-marking">
            <div class="game-head">
                { props.head.clone() }
                <div role="status">
                    if board.all_sunk() {
                        <p class="game-status game-status-over">{ icon("trophy") }{ " " }{ t!("marking-all-sunk") }</p>
                    } else {
                        <p class="game-status">{ t!("marking-progress", sunk = board.sunk_count(), total = rules.ships().len()) }</p>
                    }
                </div>
            </div>
            <div class="game-board">
                <Sea
                    id="marks"
                    label={t!("game-marking")}
                    size={rules.size()}
                    look={look(board.clone(), props.last, *shows_ships)}
                    open={props.locked.is_none()}
                    goal={(*goal).clone()}
                    help="marking-help"
                    {on_pick}
                />
                { remark.view(help) }
            </div>
            <div class="game-side">
                <ShipPanel board={board.clone()} on_find={go_to}>
                    <label class="check"><input type="checkbox" checked={*shows_ships} {onchange} />{ t!("marking-show-ships") }</label>
                    <CellField label={t!("marking-jump")} action={t!("marking-go")} {on_submit} />
                </ShipPanel>
                if props.locked.is_none() {
                    <div class="marking-actions">
                        <ResetButton marks={board.mark_count()} on_reset={&props.on_reset} />
                        { props.actions.clone() }
                    </div>
                }
                { props.children.clone() }
            </div>
        </div>
    }
}

fn look(
    board: Shared<MarkingBoard>,
    last: Option<Cell>,
    shows_ships: bool,
) -> Callback<Cell, Square> {
    // One ship may cover every cell in view, and is still checked only once.
    let sunk = RefCell::new(BTreeMap::new());
    Callback::from(move |cell| {
        let hull = board.ship_at(cell).and_then(|ship| {
            let is_sunk =
                *sunk.borrow_mut().entry(ship.cells[0]).or_insert_with(|| board.is_sunk(ship));
            let state = if is_sunk { HullState::Sunk } else { HullState::Afloat };
            (is_sunk || shows_ships).then(|| Hull::new(ship.name.clone(), &ship.cells, cell, state))
        });
        let peg =
            board.mark_at(cell).map(|mark| if mark == Mark::Red { Peg::Hit } else { Peg::Miss });
        Square { hull, peg, is_last: last == Some(cell) }
    })
}
