//! The engine's running view of the position that is shown.

use std::rc::Rc;

use domain::line::LineBoard;
use engine::Analysis;
use yew::prelude::*;

use crate::engine_request::Thought;

const USUAL_MS: u32 = 5_000;
const LONG_MS: u32 = 120_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Thinking,
    Resting,
    Failed,
}

#[derive(Clone, PartialEq)]
pub struct Evaluating {
    pub analysis: Option<Rc<Analysis>>,
    pub stage: Stage,
    /// Stops it, or sets it to a long think.
    pub toggle: Callback<()>,
}

struct Report {
    board: LineBoard,
    analysis: Option<Rc<Analysis>>,
    stage: Stage,
}

#[hook]
pub fn use_evaluating(board: &LineBoard) -> Evaluating {
    let (report, thought) = (use_state(|| None::<Report>), use_mut_ref(|| None));
    let think = {
        let (board, report, thought) = (board.clone(), report.setter(), thought.clone());
        move |millis| {
            let (asked, report) = (board.clone(), report.clone());
            thought.replace(Some(Thought::of_analysis(
                &board,
                millis,
                move |analysis, is_last| {
                    let stage = match (&analysis, is_last) {
                        (None, _) => Stage::Failed,
                        (Some(_), true) => Stage::Resting,
                        (Some(_), false) => Stage::Thinking,
                    };
                    let analysis = analysis.map(Rc::new);
                    report.set(Some(Report { board: asked.clone(), analysis, stage }));
                },
            )));
        }
    };
    use_effect_with(board.clone(), {
        let (think, thought) = (think.clone(), thought.clone());
        move |_| {
            think(USUAL_MS);
            move || drop(thought.take())
        }
    });

    let current = report.as_ref().filter(|report| report.board == *board);
    let analysis = current.and_then(|report| report.analysis.clone());
    let stage = current.map_or(Stage::Thinking, |report| report.stage);
    let toggle = {
        let (board, analysis, report) = (board.clone(), analysis.clone(), report.setter());
        Callback::from(move |()| {
            let stage = if stage == Stage::Thinking {
                thought.take();
                Stage::Resting
            } else {
                think(LONG_MS);
                Stage::Thinking
            };
            report.set(Some(Report { board: board.clone(), analysis: analysis.clone(), stage }));
        })
    };
    Evaluating { analysis, stage, toggle }
}
