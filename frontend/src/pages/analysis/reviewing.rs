//! Has the engine go through a game, from its last position to its first.

use std::rc::Rc;

use domain::line::LineBoard;
use engine::Analysis;
use yew::prelude::*;

use super::{evaluating::Stage, judgement::Judgement};
use crate::engine_request::Thought;

const EACH_POSITION_MS: u32 = 400;

#[derive(Clone, PartialEq)]
pub struct Reviewing {
    pub judgement: Rc<Judgement>,
    /// How many positions are still to be analysed.
    pub left: usize,
    pub stage: Stage,
    /// Stops it, or carries on.
    pub toggle: Callback<()>,
}

#[derive(Clone)]
struct Progress {
    game: LineBoard,
    analyses: Rc<Vec<Analysis>>,
    stage: Stage,
}

#[hook]
pub fn use_reviewing(game: &LineBoard) -> Reviewing {
    let fresh = || Progress { game: game.clone(), analyses: Rc::default(), stage: Stage::Thinking };
    let state = use_state(fresh);
    let progress = if state.game == *game { (*state).clone() } else { fresh() };
    let (moves, done, stage) = (game.history().len(), progress.analyses.len(), progress.stage);
    let left = if moves == 0 { 0 } else { moves + 1 - done };

    let is_due = left > 0 && stage == Stage::Thinking;
    use_effect_with(is_due.then(|| (game.clone(), left)), {
        let (state, progress) = (state.setter(), progress.clone());
        move |due| {
            let thought = due.as_ref().map(|(game, left)| {
                let board = game.after_moves(left - 1);
                Thought::of_analysis(&board, EACH_POSITION_MS, move |analysis, is_last| {
                    let mut progress = progress.clone();
                    match analysis {
                        Some(_) if !is_last => return,
                        Some(analysis) => Rc::make_mut(&mut progress.analyses).push(analysis),
                        None => progress.stage = Stage::Failed,
                    }
                    state.set(progress);
                })
            });
            || drop(thought)
        }
    });

    let judgement = use_memo((game.clone(), done), |_| Judgement::of(game, &progress.analyses));
    let toggle = Callback::from(move |()| {
        let stage = if stage == Stage::Thinking { Stage::Resting } else { Stage::Thinking };
        state.set(Progress { stage, ..progress.clone() });
    });
    Reviewing { judgement, left, stage, toggle }
}
