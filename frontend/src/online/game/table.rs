//! Chooses the table for each kind of board.

use domain::{Action, Board, BySeat};
use yew::prelude::*;

use super::LiveGame;
use crate::line;

/// A table draws the whole `.game` layout.
#[derive(Clone, PartialEq, Properties)]
pub struct TableProps {
    pub game: LiveGame,
    /// Of the players, or of the seats that are free.
    pub names: BySeat<AttrValue>,
    /// Why the viewer cannot move now, if they cannot.
    pub locked: Option<AttrValue>,
    /// The game's address, to which a link to a move adds `move=N`.
    pub link: AttrValue,
    /// The heading, the players and the status.
    pub head: Html,
    /// The rest of the side panel.
    pub children: Html,
}

#[component]
pub fn Table(props: &TableProps) -> Html {
    match props.game.shown().board() {
        Board::Line(board) => {
            let TableProps { game, locked, link, head, children, .. } = props.clone();
            let on_move = move |play| game.send(Action::Play(play));
            html! { <line::Table board={board.clone()} {on_move} {locked} {link} {head}>{ children }</line::Table> }
        }
        Board::Duel(_) => {
            html! { <div class="narrow stack">{ props.head.clone() }{ props.children.clone() }</div> }
        }
        Board::Marking(_) => {
            html! { <div class="narrow stack">{ props.head.clone() }{ props.children.clone() }</div> }
        }
    }
}
