use std::rc::Rc;

use domain::{Cell, Move, Refusal, line::LineBoard};
use yew::prelude::*;

use super::{commentary::use_commentary, grid::Grid, typed_move::TypedMove};
use crate::{
    i18n,
    preferences::CONFIRM_MOVES,
    replay::{self, use_replay},
    t,
    ui::{
        announce,
        sound::{self, Sound},
    },
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub board: LineBoard,
    /// Receives only moves that the rules allow.
    pub on_move: Callback<Move>,
    /// Why the viewer cannot move now, if they cannot.
    #[prop_or_default]
    pub locked: Option<AttrValue>,
    /// The game's address, to which a link to a move adds `move=N`.
    pub link: AttrValue,
    /// The heading, the players and the status.
    pub head: Html,
    /// The rest of the side panel.
    #[prop_or_default]
    pub children: Html,
}

/// What became of the viewer's last try at a move, when it was not played.
#[derive(Clone, PartialEq)]
enum Remark {
    Refused(AttrValue),
    ToConfirm(Cell),
}

/// A whole page for a line game: the board, every way to move on it, and its replay.
#[component]
pub fn Table(props: &Props) -> Html {
    let rules = props.board.rules();
    let replay = use_replay(props.board.history().len());
    let shown = Rc::new(after_moves(&props.board, replay.shown()));
    let arriving = use_commentary(&shown);
    let locked =
        if replay.is_live() { props.locked.clone() } else { Some(t!("replay-locked").into()) };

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
        let replay = replay.clone();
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
                    replay.follow();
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
    let moves: Vec<AttrValue> =
        props.board.history().iter().map(|&piece| rules.write_move(piece).into()).collect();

    html! {
        <div class="game">
            <div class="game-head">{ props.head.clone() }</div>
            <div class="game-board">
                <Grid open={locked.is_none() && shown.turn().is_some()} board={shown} {chosen} {arriving} {on_pick} />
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
            </div>
        </div>
    }
}

fn after_moves(board: &LineBoard, count: usize) -> LineBoard {
    let mut earlier = board.clone();
    while earlier.history().len() > count {
        earlier.undo();
    }
    earlier
}
