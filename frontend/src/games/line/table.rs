use domain::{Move, line::LineBoard};
use yew::prelude::*;

use super::Desk;
use crate::{play::replay::use_replay, t};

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

/// A whole page for a line game that is being played, so moves are made only at its end.
#[component]
pub fn Table(Props { board, on_move, locked, link, head, children }: &Props) -> Html {
    let replay = use_replay(board.history().len());
    let locked = if replay.is_live() { locked.clone() } else { Some(t!("replay-locked").into()) };
    let on_move = on_move.reform({
        let replay = replay.clone();
        move |play| {
            replay.follow();
            play
        }
    });
    html! {
        <Desk board={board.clone()} {replay} {on_move} {locked} {link} head={head.clone()}>{ children.clone() }</Desk>
    }
}
