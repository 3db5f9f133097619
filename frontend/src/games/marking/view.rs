use std::{cell::RefCell, collections::BTreeMap};

use domain::{
    Cell, Ship,
    marking::{Mark, MarkingBoard},
};
use yew::prelude::*;

use super::ship_panel::ShipPanel;
use crate::{
    games::{
        Shared,
        input::{MoveField, read_cell, use_feedback},
        sea::{Marker, Sea, ShipPart, ShipState, Square},
    },
    preferences::SHOW_SHIPS,
    t,
    ui::{
        FormDialog, announce, button, icon,
        sound::{self, Sound},
        use_value,
    },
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
pub fn MarkingView(props: &Props) -> Html {
    let (board, rules) = (&props.board, props.board.rules());
    let news = use_announcements(board, props.last);
    let feedback = use_feedback((props.last, props.locked.clone()), None);
    let (shows_ships, show_ships) = use_value(|| SHOW_SHIPS.is_on());
    let (goal, set_goal) = use_value(|| None);
    let (is_resetting, ask) = use_value(|| false);
    let go_to = set_goal.reform(|cell| Some(Shared::new(cell)));
    let on_submit = {
        let (board, feedback, go_to) = (board.clone(), feedback.clone(), go_to.clone());
        move |typed: String| {
            let cell = read_cell(&typed).and_then(|cell| board.check_cell(cell).map(|()| cell));
            cell.iter().for_each(|&cell| go_to.emit(cell));
            feedback.allows(cell, false)
        }
    };
    let on_pick = props.locked.clone().map_or(props.on_mark.clone(), |reason| {
        let feedback = feedback.clone();
        Callback::from(move |_| feedback.refuse(reason.clone()))
    });
    let help = html! {
        <>
        if let Some(news) = &news {
            <p class="notice notice-success">{ news }</p>
        }
        <p id="marking-help" class="sea-help" hidden={news.is_some()}>{ props.locked.clone().unwrap_or_else(|| t!("marking-help").into()) }</p>
        </>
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
                    label={t!("marking")}
                    size={rules.size()}
                    look={look(board.clone(), props.last, shows_ships)}
                    open={props.locked.is_none()}
                    {goal}
                    follows={props.last}
                    help="marking-help"
                    {on_pick}
                />
                { feedback.view(help) }
            </div>
            <div class="game-side">
                <ShipPanel board={board.clone()} on_find={go_to}>
                    <label class="check"><input type="checkbox" checked={shows_ships} onchange={show_ships.reform(move |_| { SHOW_SHIPS.set(!shows_ships); !shows_ships })} />{ t!("marking-show-ships") }</label>
                    <MoveField label={t!("marking-jump")} action={t!("marking-go")} {on_submit} />
                </ShipPanel>
                if props.locked.is_none() {
                    <div class="marking-actions">
                        { button("restart", t!("marking-reset"), (board.mark_count() > 0).then(|| ask.reform(|()| true))) }
                        if is_resetting {
                            <FormDialog title={t!("marking-reset-title")} action={t!("marking-reset-confirm")} on_submit={props.on_reset.clone()} on_close={ask.reform(|()| false)}>
                                <p>{ t!("marking-reset-text", count = board.mark_count()) }</p>
                            </FormDialog>
                        }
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
        let part = board.ship_at(cell).and_then(|ship| {
            let is_sunk =
                *sunk.borrow_mut().entry(ship.cells[0]).or_insert_with(|| board.is_sunk(ship));
            let state = if is_sunk { ShipState::Sunk } else { ShipState::Afloat };
            (is_sunk || shows_ships)
                .then(|| ShipPart::new(ship.name.clone(), &ship.cells, cell, state))
        });
        let marker = board
            .mark_at(cell)
            .map(|mark| if mark == Mark::Red { Marker::Hit } else { Marker::Miss });
        Square { part, marker, is_last: last == Some(cell) }
    })
}

/// A jump through a replay may sink thousands.
const MOST_NAMED: usize = 3;

/// Says what has changed since the board that was shown before, and returns what has sunk.
#[hook]
fn use_announcements(board: &Shared<MarkingBoard>, last: Option<Cell>) -> Option<String> {
    let (news, set_news) = use_value(|| None);
    let seen = use_mut_ref(|| board.clone());
    use_effect_with(board.clone(), move |board| {
        let before = seen.replace(board.clone());
        let marked = last.filter(|&cell| before.mark_at(cell) != board.mark_at(cell));
        if let Some(cell) = marked {
            announce(&describe(&before, board, cell));
        } else if before.mark_count() > 0 && board.mark_count() == 0 {
            announce(&t!("marking-cleared"));
        }
        let sunk = newly_sunk(&before, board, marked);
        let sentences = sunk.iter().map(|ship| t!("marking-sank", ship = ship.name));
        set_news.emit(
            sentences
                .reduce(|first, second| format!("{first} {second}"))
                .inspect(|it| announce(it)),
        );
        if !sunk.is_empty() {
            sound::play(if board.all_sunk() { Sound::GameOver } else { Sound::Notice });
        } else if marked.is_some() {
            sound::play(Sound::Move);
        }
    });
    news
}

/// One click checks only the ship under it. The whole fleet is searched when more has sunk than
/// that explains, which takes several marks between two renders.
fn newly_sunk<'a>(
    before: &MarkingBoard,
    board: &'a MarkingBoard,
    marked: Option<Cell>,
) -> Vec<&'a Ship> {
    let has_sunk = |ship: &&Ship| board.is_sunk(ship) && !before.is_sunk(ship);
    let under = marked.and_then(|cell| board.ship_at(cell)).filter(has_sunk);
    if board.sunk_count() > before.sunk_count() + usize::from(under.is_some()) {
        board.rules().ships().iter().filter(has_sunk).take(MOST_NAMED).collect()
    } else {
        under.into_iter().collect()
    }
}

fn describe(before: &MarkingBoard, board: &MarkingBoard, cell: Cell) -> String {
    let place = cell.to_string();
    let mark = match board.mark_at(cell) {
        None => t!("cell-empty", place = place),
        Some(Mark::White) => t!("sea-miss", place = place),
        Some(Mark::Red) => t!("sea-hit", place = place),
    };
    match board.ship_at(cell).filter(|ship| before.is_sunk(ship) && !board.is_sunk(ship)) {
        Some(ship) => format!("{mark}. {}", t!("marking-refloated", ship = ship.name)),
        None => mark,
    }
}
