//! What a link to the analysis board says about a game besides its moves: who played, and how it ended.

use domain::{BySeat, Outcome, OutcomeReason, Seat, text};
use yew::AttrValue;

use super::status::reason_name;
use crate::{
    games::grid::{GridBoard, link},
    host, t,
};

const NAMES: BySeat<&str> = BySeat(["first", "second"]);

#[derive(Clone, Default, PartialEq)]
pub struct Origin {
    names: BySeat<Option<String>>,
    winner: Option<Seat>,
    /// Of an ending that the board does not show.
    reason: Option<String>,
}

impl Origin {
    /// To follow the moves in a link.
    pub fn query(names: &BySeat<AttrValue>, outcome: Option<&Outcome>) -> String {
        let name =
            |seat| format!("&{}={}", NAMES[seat], js_sys::encode_uri_component(&names[seat]));
        let ending = outcome.filter(|it| !it.reason.is_on_board()).and_then(|it| match it.winner {
            Some(winner) => {
                Some(format!("&won={}&by={}", link::digit(Some(winner)), reason_name(it.reason)))
            }
            None => (it.reason == OutcomeReason::Agreement).then(|| "&by=agreement".into()),
        });
        Seat::BOTH.map(name).concat() + &ending.unwrap_or_default()
    }

    /// The same part of the page's own address.
    pub fn query_in_address() -> String {
        let pair =
            |key| Some(format!("&{key}={}", js_sys::encode_uri_component(&host::query(key)?)));
        NAMES.0.into_iter().chain(["won", "by"]).filter_map(pair).collect()
    }

    pub fn from_address() -> Self {
        Self {
            names: BySeat(NAMES.0.map(|key| Some(text::excerpt(&host::query(key)?).to_string()))),
            winner: host::query("won").and_then(|seat| link::occupant(&seat)?),
            reason: host::query("by"),
        }
    }

    /// Of the players, or else of their pieces.
    pub fn names(&self, board: &GridBoard) -> BySeat<String> {
        BySeat(
            Seat::BOTH
                .map(|seat| self.names[seat].clone().unwrap_or_else(|| board.side_name(seat))),
        )
    }

    pub fn ending(&self, board: &GridBoard) -> Option<String> {
        let reason = self.reason.as_ref()?;
        Some(match self.winner {
            Some(winner) => t!("result-won", name = self.names(board)[winner], reason = reason),
            None => t!("result-agreed"),
        })
    }

    pub fn loser(&self, board: &GridBoard) -> Option<Seat> {
        board.outcome().and_then(|it| it.winner).or(self.winner).map(Seat::other)
    }
}
