use domain::{
    Action, Board, Event, Move,
    marking::{Mark, MarkingBoard},
};
use yew::prelude::*;

use super::TableProps;
use crate::{
    games::{
        Shared,
        marking::{self, reducer::Moment},
    },
    play::replay::{self, use_replay},
    t,
};

/// The game's creation and its player's arrival come before the first step.
const OPENING: usize = 2;
/// The move list holds the page of this many with the step that is shown, and the pages beside it.
const PAGE: usize = 20;

/// An online marking board, with the replay of its marks and resets.
#[component]
pub fn MarkingTable(props: &TableProps) -> Html {
    let (game, log) = (&props.game, props.game.log());
    let event = |step: usize| &log[OPENING + step].event;
    let is_step = |event: &Event| matches!(event, Event::CellMarked { .. } | Event::BoardReset {});
    let total = (0..log.len().saturating_sub(OPENING))
        .rfind(|&step| is_step(event(step)))
        .map_or(0, |last| last + 1);
    let replay = use_replay(total);
    let shown = replay.shown();
    let past = use_mut_ref(|| None);

    let (board, pending) = if replay.is_live() {
        past.take();
        (marking(game.shown().board()), game.pending().last())
    } else {
        let mut past = past.borrow_mut();
        let moment = past.get_or_insert_with(|| Moment {
            steps: total,
            board: marking(game.confirmed().board()),
        });
        moment.go_to(shown, event);
        (moment.board.clone(), None)
    };
    let last = match (pending, shown.checked_sub(1).map(event)) {
        (Some(&Action::Play(Move::Mark(cell))), _)
        | (None, Some(&Event::CellMarked { cell, .. })) => Some(cell),
        _ => None,
    };
    let locked =
        if replay.is_live() { props.locked.clone() } else { Some(t!("replay-locked").into()) };
    let skipped = (shown / PAGE).saturating_sub(1) * PAGE;
    let listed = skipped..total.min(skipped + 3 * PAGE);
    let moves: Vec<AttrValue> = listed.map(|step| notation(event(step)).into()).collect();

    html! {
        <marking::MarkingTable
            board={Shared::new(board)}
            on_mark={let game = game.clone(); move |cell| game.send(Action::Play(Move::Mark(cell)))}
            on_reset={game.on(Action::ResetBoard)}
            head={props.head.clone()}
            {last}
            {locked}
        >
            { props.children.clone() }
            <replay::Panel {replay} {moves} {skipped} link={&props.link} />
        </marking::MarkingTable>
    }
}

fn marking(board: &Board) -> MarkingBoard {
    let Board::Marking(board) = board else { unreachable!("a game keeps its kind of board") };
    board.clone()
}

fn notation(event: &Event) -> String {
    match event {
        Event::CellMarked { cell, mark } => match (cell.to_string(), mark) {
            (cell, Some(Mark::White)) => t!("duel-move-miss", cell = cell),
            (cell, Some(Mark::Red)) => t!("duel-move-hit", cell = cell),
            (cell, None) => t!("marking-move-empty", cell = cell),
        },
        Event::BoardReset {} => t!("marking-reset"),
        _ => "–".into(),
    }
}
