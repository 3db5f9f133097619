//! Chooses the table for each kind of board.

use domain::{Action, Board, BySeat, Status};
use yew::prelude::*;

use super::{LiveGame, marking_table::MarkingTable};
use crate::{battleship::DuelTable, line};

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
        Board::Duel(board) => {
            let TableProps { game, names, locked, link, head, children } = props.clone();
            let (seat, status) = (game.seat(), game.shown().status());
            // A duel has no turns until both fleets are placed, and its table knows that.
            let locked = locked.filter(|_| status != Status::Playing);
            let on_move = move |play| game.send(Action::Play(play));
            html! {
                <DuelTable board={board.clone()} is_over={status == Status::Finished} {seat} {names} {on_move} {locked} {link} {head}>
                    { children }
                </DuelTable>
            }
        }
        Board::Marking(_) => html! { <MarkingTable ..props.clone() /> },
    }
}
