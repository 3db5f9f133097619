//! The page of a marking board.

mod replay_state;
mod ship_panel;
mod view;

use domain::{
    Action, Board, Event, Move, Refusal, Rules,
    marking::{Mark, MarkingBoard},
};
pub use view::MarkingView;
use yew::prelude::*;

use self::replay_state::ReplayedBoard;
use super::{
    GameUi, Shared, ViewProps,
    replay::{self, use_replay},
};
use crate::t;

/// The game's creation and its player's arrival come before the first step.
const OPENING: usize = 2;
/// The move list holds the page of this many with the step that is shown, and the pages beside it.
const PAGE: usize = 20;

impl GameUi for MarkingBoard {
    fn kind_name(&self) -> String {
        t!("marking")
    }

    /// Ships are set up on the board's own page.
    fn rules_form(&self, _: Callback<Result<Rules, Refusal>>) -> Html {
        Html::default()
    }

    fn view(&self, view: ViewProps) -> Html {
        html! { <MarkingReplay board={Shared::new(self.clone())} {view} /> }
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    board: Shared<MarkingBoard>,
    view: ViewProps,
}

/// A marking board with the replay of its marks and resets.
#[component]
fn MarkingReplay(Props { board, view }: &Props) -> Html {
    let (confirmed, log) = &*view.confirmed;
    let event = |step: usize| &log[OPENING + step].event;
    let is_step = |event: &Event| matches!(event, Event::CellMarked { .. } | Event::BoardReset {});
    let is_whole = log.len() == confirmed.version().0 as usize;
    let total = (0..if is_whole { log.len().saturating_sub(OPENING) } else { 0 })
        .rfind(|&step| is_step(event(step)))
        .map_or(0, |last| last + 1);
    let replay = use_replay(total);
    let shown = replay.shown();
    let past = use_mut_ref(|| None);

    let (board, pending) = if replay.is_live() {
        past.take();
        (board.clone(), view.pending.as_ref())
    } else {
        let mut past = past.borrow_mut();
        let replayed = past.get_or_insert_with(|| ReplayedBoard {
            steps: total,
            board: marking(confirmed.board()),
        });
        replayed.go_to(shown, event);
        (Shared::new(replayed.board.clone()), None)
    };
    let last = match (pending, shown.checked_sub(1).map(event)) {
        (Some(&Action::Play(Move::Mark(cell))), _)
        | (None, Some(&Event::CellMarked { cell, .. })) => Some(cell),
        _ => None,
    };
    let skipped = (shown / PAGE).saturating_sub(1) * PAGE;
    let listed = skipped..total.min(skipped + 3 * PAGE);
    let moves: Vec<AttrValue> = listed.map(|step| notation(event(step)).into()).collect();

    html! {
        <MarkingView
            {board}
            on_mark={view.on_action.reform(|cell| Action::Play(Move::Mark(cell)))}
            on_reset={view.on_action.reform(|()| Action::ResetBoard)}
            head={view.head.clone()}
            locked={replay.locked(&view.locked)}
            {last}
        >
            { view.side.clone() }
            if is_whole {
                <replay::Panel {replay} {moves} {skipped} per_turn=1 link={&view.link} />
            } else {
                // The target makes the browser load the page, which then reads the whole log.
                <a class="button" target="_self" href={format!("{}?move={}", view.link, confirmed.version())}>{ t!("marking-load-replay") }</a>
            }
            { view.foot.clone() }
        </MarkingView>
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
