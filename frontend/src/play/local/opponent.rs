//! Has the computer move whenever it is its turn.

use domain::Move;
use yew::prelude::*;

use super::reducer::{Action, Change, Series};
use crate::engine_request::Thought;

/// An instant reply would land before the person has seen their own piece land.
const PAUSE_MS: u32 = 400;
/// A game that was not played in this tab may be open in another, which gets to answer first.
const PAUSE_FOR_OTHER_TAB_MS: u32 = 1500;

/// Returns a way to try again while the engine cannot be had.
#[hook]
pub fn use_opponent(series: &UseReducerHandle<Series>) -> Option<Callback<()>> {
    let has_failed = use_state_eq(|| false);
    let question =
        series.thinker().filter(|_| !*has_failed).map(|it| (series.game.board.clone(), it));
    let pause =
        if series.last_change == Change::Opened { PAUSE_FOR_OTHER_TAB_MS } else { PAUSE_MS };
    use_effect_with(question, {
        let (series, has_failed) = (series.dispatcher(), has_failed.setter());
        move |question| {
            let thought = question.as_ref().map(|(board, computer)| {
                Thought::of_move(board, computer.level(), pause, move |cell| match cell {
                    Some(cell) => series.dispatch(Action::Play(Move::Place(cell))),
                    None => has_failed.set(true),
                })
            });
            || drop(thought)
        }
    });
    (*has_failed && series.thinker().is_some())
        .then(|| Callback::from(move |()| has_failed.set(false)))
}
