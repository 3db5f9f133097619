//! Chooses the table for each kind of board.

use domain::{Action, Board, BySeat, Status};
use yew::prelude::*;

use super::{FleetDraft, LiveGame, marking_table::MarkingTable};
use crate::games::{duel::DuelTable, line};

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
    let draft = use_fleet_draft(&props.game);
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
                <ContextProvider<Option<FleetDraft>> context={draft}>
                    <DuelTable board={board.clone()} is_over={status == Status::Finished} {seat} {names} {on_move} {locked} {link} {head}>
                        { children }
                    </DuelTable>
                </ContextProvider<Option<FleetDraft>>>
            }
        }
        Board::Marking(_) => html! { <MarkingTable ..props.clone() /> },
    }
}

/// The viewer's draft, which is removed once the server has their fleet or needs none.
#[hook]
fn use_fleet_draft(game: &LiveGame) -> Option<FleetDraft> {
    let draft = game.viewer().map(|viewer| FleetDraft::new(viewer, game.id()));
    let is_needed = match (game.confirmed().board(), game.seat(), game.confirmed().outcome()) {
        (Board::Duel(board), Some(seat), None) => !board.grid(seat).is_fleet_placed(),
        _ => false,
    };
    use_effect_with(draft.clone().filter(|_| !is_needed), |spent| {
        spent.iter().for_each(FleetDraft::remove);
    });
    draft
}
