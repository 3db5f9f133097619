//! The page around the board of a grid game.

use domain::{Move, Refusal};
use yew::prelude::*;

use super::{GridBoard, Note, cells::Grid};
use crate::{
    games::{
        input::{MoveField, use_feedback},
        replay::{self, Replay, use_replay},
    },
    preferences::{CONFIRM_MOVES, CONFIRM_SMALL_CELLS},
    t,
    ui::{
        announce,
        sound::{self, Sound},
    },
};

#[derive(PartialEq, Properties)]
pub struct GridViewProps {
    pub board: GridBoard,
    pub on_move: Callback<Move>,
    pub locked: Option<AttrValue>,
    pub link: AttrValue,
    pub head: Html,
    pub children: Html,
    #[prop_or_default]
    pub foot: Html,
    /// Told how many moves back the position that is shown lies.
    #[prop_or_default]
    pub on_rewind: Callback<usize>,
}

/// A game that is being played, so moves are made only at the end of its replay.
#[component]
pub fn GridView(
    GridViewProps { board, on_move, locked, link, head, children, foot, on_rewind }: &GridViewProps,
) -> Html {
    let replay = use_replay(board.history().len());
    use_effect_with(board.history().len() - replay.shown(), {
        let on_rewind = on_rewind.clone();
        move |&steps| on_rewind.emit(steps)
    });
    let on_move = on_move.reform({
        let replay = replay.clone();
        move |play| {
            replay.follow();
            play
        }
    });
    html! {
        <BoardLayout board={board.clone()} locked={replay.locked(locked)} {replay} {on_move} {link} head={head.clone()} foot={foot.clone()}>{ children.clone() }</BoardLayout>
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub board: GridBoard,
    pub replay: Replay,
    /// Receives only moves that the rules allow in the position that is shown.
    pub on_move: Callback<Move>,
    /// Why the viewer cannot move now, if they cannot.
    #[prop_or_default]
    pub locked: Option<AttrValue>,
    /// What to write on empty cells.
    #[prop_or_default]
    pub notes: Vec<Note>,
    /// What follows each move in the list, such as `??`.
    #[prop_or_default]
    pub signs: Vec<&'static str>,
    pub link: AttrValue,
    pub head: Html,
    /// The side panel above the moves.
    pub children: Html,
    /// The side panel below them.
    #[prop_or_default]
    pub foot: Html,
}

/// The board, every way to move on it, and its replay.
#[component]
pub fn BoardLayout(props: &Props) -> Html {
    let (board, locked) = (&props.board, &props.locked);
    let shown = board.after_moves(props.replay.shown());
    let is_animated = use_announcements(&shown);
    let feedback = use_feedback(shown.clone(), locked.clone());
    let attempt = {
        let (board, feedback, on_move) = (shown.clone(), feedback.clone(), props.on_move.clone());
        move |play: Result<Move, Refusal>, confirm| {
            let is_allowed =
                feedback.allows(play.clone().and_then(|it| Ok(board.landing(&it)?.cell)), confirm);
            play.into_iter().filter(|_| is_allowed).for_each(|play| on_move.emit(play));
            is_allowed
        }
    };
    let (pointed, typed, pick) = (shown.clone(), shown.clone(), attempt.clone());
    let on_pick = move |(cell, is_fiddly)| {
        pick(
            Ok(pointed.move_at(cell)),
            CONFIRM_MOVES.is_on() || is_fiddly && CONFIRM_SMALL_CELLS.is_on(),
        );
    };
    let on_submit = move |text: String| attempt(typed.read_move(&text), false);
    let signs = props.signs.iter().chain(std::iter::repeat(&""));
    let moves = board.history().iter().zip(signs);
    let moves: Vec<AttrValue> =
        moves.map(|(&piece, sign)| (board.write_move(piece) + sign).into()).collect();
    let notice = shown.notice();

    html! {
        <div class={classes!("game", board.theme())}>
            <div class="game-head">{ props.head.clone() }{ shown.standing() }</div>
            <div class="game-board">
                <Grid open={locked.is_none() && shown.turn().is_some()} board={shown} notes={props.notes.clone()} chosen={feedback.to_confirm()} {is_animated} {on_pick} />
                { feedback.view(html! { if let Some(notice) = notice { <p class="notice">{ notice }</p> } }) }
            </div>
            <div class="game-side">
                { props.children.clone() }
                <replay::Panel replay={props.replay.clone()} {moves} link={&props.link}>
                    <MoveField label={t!("type-a-move")} action={t!("play-move")} example={board.example_move()} {on_submit} />
                </replay::Panel>
                { props.foot.clone() }
            </div>
        </div>
    }
}

/// Announces and sounds each change of the position that is shown. Returns whether the latest
/// change was one new move, which is the only change worth animating.
#[hook]
fn use_announcements(board: &GridBoard) -> bool {
    let count = board.move_count();
    let seen = use_mut_ref(|| (count, count));
    let (before, now) = *seen.borrow();
    let before = if now == count { before } else { now };
    *seen.borrow_mut() = (before, count);

    let board = board.clone();
    use_effect_with(count, move |&count| {
        if count == before {
            return;
        }
        let change = match board.history().last().map(|&last| board.describe_move(last)) {
            Some(last) if count > before => last,
            Some(last) => t!("went-back-to", last = last),
            None => t!("went-back-to-start"),
        };
        let next = board.turn().map(|seat| t!("turn-of", player = board.side_name(seat)));
        announce(&format!("{change} {}", next.unwrap_or_default()));
        if count > before {
            sound::play(if board.turn().is_some() { Sound::Move } else { Sound::GameOver });
        }
    });
    count == before + 1
}
