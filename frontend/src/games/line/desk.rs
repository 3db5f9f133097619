use std::rc::Rc;

use domain::{Cell, Move, Refusal, line::LineBoard};
use yew::prelude::*;

use super::{Note, commentary::use_commentary, grid::Grid, typed_move::TypedMove};
use crate::{
    i18n,
    play::replay::{self, Replay},
    preferences::CONFIRM_MOVES,
    t,
    ui::{
        announce,
        sound::{self, Sound},
    },
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub board: LineBoard,
    pub replay: Replay,
    /// Receives only moves that the rules allow in the position that is shown.
    pub on_move: Callback<Move>,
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

/// What became of the viewer's last try at a move, when it was not played.
#[derive(Clone, PartialEq)]
enum Remark {
    Refused(AttrValue),
    ToConfirm(Cell),
}

/// The layout of a line game's page: the board, every way to move on it, and its replay.
#[component]
pub fn Desk(props: &Props) -> Html {
    let rules = props.board.rules();
    let (replay, locked) = (props.replay.clone(), props.locked.clone());
    let shown = Rc::new(props.board.after_moves(replay.shown()));
    let arriving = use_commentary(&shown);

    let remark = use_state_eq(|| None);
    use_effect_with((shown.clone(), locked.clone()), {
        let remark = remark.setter();
        move |_| remark.set(None)
    });
    let chosen = match *remark {
        Some(Remark::ToConfirm(cell)) => Some(cell),
        _ => None,
    };

    let attempt = {
        let (board, locked, on_move, remark) =
            (shown.clone(), locked.clone(), props.on_move.clone(), remark.setter());
        move |play: Result<Move, Refusal>, confirm: bool| {
            let landing = play.and_then(|play| Ok((board.landing(&play)?.cell, play)));
            match locked
                .clone()
                .map_or_else(|| landing.map_err(|refusal| i18n::refused(&refusal).into()), Err)
            {
                Ok((cell, _)) if confirm && chosen != Some(cell) => {
                    announce(&t!("confirm-move"));
                    remark.set(Some(Remark::ToConfirm(cell)));
                }
                Ok((_, play)) => {
                    on_move.emit(play);
                    return true;
                }
                Err(reason) => {
                    announce(&reason);
                    sound::play(Sound::Refused);
                    remark.set(Some(Remark::Refused(reason)));
                }
            }
            false
        }
    };
    let on_pick = {
        let (board, attempt) = (shown.clone(), attempt.clone());
        move |cell| {
            attempt(Ok(board.move_towards(cell)), CONFIRM_MOVES.is_on());
        }
    };
    let on_submit = move |typed: String| attempt(rules.read_move(&typed), false);
    let signs = props.signs.iter().chain(std::iter::repeat(&""));
    let moves = props.board.history().iter().zip(signs);
    let moves: Vec<AttrValue> =
        moves.map(|(&piece, sign)| (rules.write_move(piece) + sign).into()).collect();

    html! {
        <div class="game">
            <div class="game-head">{ props.head.clone() }</div>
            <div class="game-board">
                <Grid open={locked.is_none() && shown.turn().is_some()} board={shown} notes={props.notes.clone()} {chosen} {arriving} {on_pick} />
                <div class="board-remark">
                    { match &*remark {
                        Some(Remark::Refused(reason)) => html! { <p class="notice notice-danger">{ reason.clone() }</p> },
                        Some(Remark::ToConfirm(_)) => html! { <p class="notice">{ t!("confirm-move") }</p> },
                        None => Html::default(),
                    } }
                </div>
            </div>
            <div class="game-side">
                { props.children.clone() }
                <replay::Panel {replay} {moves} link={props.link.clone()}>
                    <TypedMove placement={rules.placement()} {on_submit} />
                </replay::Panel>
                { props.foot.clone() }
            </div>
        </div>
    }
}
