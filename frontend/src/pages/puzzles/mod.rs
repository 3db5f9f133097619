//! `/puzzles` and `/puzzle/ID`: finding the one move that wins.

mod board;
mod device;
mod source;
mod state;

use domain::{Preset, puzzle::PRESETS};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use self::{board::PuzzleBoard, source::Wanted};
use crate::{
    api::{session::use_session, use_connection},
    host,
    route::use_visit,
    t, ui,
};

#[derive(PartialEq, Properties)]
pub struct Props {
    #[prop_or_default]
    pub id: Option<String>,
}

#[component]
pub fn PuzzleScreen(Props { id }: &Props) -> Html {
    ui::use_title(t!("puzzles-title"));
    let (session, is_down) = (use_session(), use_connection().is_down());
    // Each visit gets a puzzle, even to the same address: that is how "Next puzzle" works.
    let visit = use_visit();
    let wanted = (*use_memo((visit, id.clone()), |_| {
        let preset = host::query("preset").and_then(|slug| Preset::from_slug(&slug));
        match id {
            Some(id) => Wanted::Id(id.clone()),
            None if host::query("daily").is_some() => Wanted::Daily,
            None => Wanted::Next(preset.filter(|it| PRESETS.contains(it)).unwrap_or(PRESETS[0])),
        }
    }))
    .clone();
    let (answer, set_answer) = ui::use_value(|| None);
    let (round, set_round) = ui::use_value(|| 0_u32);
    let (is_signed_in, may_ask) = (session.viewer().is_some(), session.is_known() || is_down);
    let answer = answer.filter(|(asked, _)| *asked == (visit, round)).map(|it| it.1);
    use_effect_with(
        (visit, round, may_ask || answer.is_some()),
        move |&(visit, round, may_ask)| {
            if may_ask {
                spawn_local(async move {
                    set_answer
                        .emit(Some(((visit, round), source::load(wanted, is_signed_in).await)));
                });
            }
        },
    );

    let state = match answer {
        Some(Ok(Some(loaded))) => return html! { <PuzzleBoard key={visit} {loaded} /> },
        Some(Ok(None)) => html! {
            <ui::Empty title={if id.is_some() { t!("refusal-puzzle-not-found") } else { t!("puzzles-all-tried") }}>
                <a class="button button-primary" href="/puzzles?daily">{ t!("puzzle-daily") }</a>
            </ui::Empty>
        },
        Some(Err(failure)) => {
            html! { <ui::Failed message={failure.to_text()} on_retry={set_round.reform(move |()| round + 1)} /> }
        }
        None => html! { <ui::Loading /> },
    };
    html! { <><h1 class="visually-hidden">{ t!("puzzles-title") }</h1>{ state }</> }
}
