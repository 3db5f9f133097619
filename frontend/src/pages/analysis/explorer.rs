use domain::{Cell, Preset, line::LineBoard};
use yew::prelude::*;

use self::operations::{Opening, opening};
use super::words;
use crate::{api::use_query, games::line::Note, i18n, t, ui};

mod operations {
    use crate::api::{operation, wire::*};

    operation!(Opening, "queries/explorer.graphql");
}

type Tally = opening::OpeningExplorerMoves;

const HEAT: [&str; 4] = ["note heat-1", "note heat-2", "note heat-3", "note heat-4"];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub preset: Preset,
    pub board: LineBoard,
    /// Receives the heat map for the board.
    pub on_notes: Callback<Vec<Note>>,
    pub on_try: Callback<Cell>,
}

/// What was played in this position on this server, and how it turned out.
#[component]
pub fn Explorer(Props { preset, board, on_notes, on_try }: &Props) -> Html {
    let place =
        |cell: Cell| opening::CellInput { row: cell.row.into(), column: cell.column.into() };
    let moves = board.history().iter().map(|it| opening::MoveInput::Place(place(it.cell)));
    let query = use_query::<Opening>(opening::Variables {
        preset: (*preset).into(),
        moves: moves.collect(),
    });
    let notes = query.data().map_or_else(Vec::new, |reply| heat_map(&reply.explorer.moves));
    use_effect_with(notes, {
        let on_notes = on_notes.clone();
        move |notes| {
            on_notes.emit(notes.clone());
            move || on_notes.emit(Vec::new())
        }
    });

    let row = |tally: &Tally| {
        let cell = cell_of(tally);
        html! {
            <li>
                <button type="button" class="study-row study-tally" onclick={on_try.reform(move |_| cell)}>
                    <b><bdi>{ words::move_to(board, cell) }</bdi></b>
                    { " " }<span>{ t!("explorer-games", count = tally.games) }</span>{ " " }
                    { results(tally) }
                </button>
            </li>
        }
    };
    query.view(|reply| match &reply.explorer.moves[..] {
        [] if board.history().len() as i64 >= reply.explorer.depth => {
            html! { <ui::Empty icon="globe" title={t!("explorer-too-deep", depth = reply.explorer.depth)} /> }
        }
        [] => html! { <ui::Empty icon="globe" title={t!("explorer-empty")} /> },
        tallies => html! {
            <>
                <ol class="study-rows" aria-label={t!("explorer-title")}>{ for tallies.iter().map(row) }</ol>
                <p class="field-hint">{ t!("explorer-legend") }</p>
            </>
        },
    })
}

fn cell_of(tally: &Tally) -> Cell {
    Cell::new(tally.cell.row as i32, tally.cell.column as i32)
}

fn outcomes(tally: &Tally) -> String {
    t!(
        "explorer-results",
        first = tally.first_wins,
        draws = tally.draws,
        second = tally.second_wins
    )
}

fn heat_map(tallies: &[Tally]) -> Vec<Note> {
    let most = tallies.iter().map(|tally| tally.games).max().unwrap_or(0).max(1);
    let note = |tally: &Tally| Note {
        cell: cell_of(tally),
        text: i18n::number(tally.games).into(),
        spoken: format!("{}. {}", t!("explorer-games", count = tally.games), outcomes(tally))
            .into(),
        class: HEAT[((tally.games * HEAT.len() as i64 - 1).max(0) / most) as usize],
    };
    tallies.iter().map(note).collect()
}

/// A bar of X's wins, the draws and O's wins.
fn results(tally: &Tally) -> Html {
    let share = |games: i64| format!("{:.1}%", 100.0 * games as f64 / tally.games.max(1) as f64);
    let part = |class: &'static str, before: i64, games: i64| {
        html! { <rect {class} x={share(before)} width={share(games)} height="100%" /> }
    };
    html! {
        <svg class="results" role="img">
            <title>{ outcomes(tally) }</title>
            { part("results-x", 0, tally.first_wins) }
            { part("results-drawn", tally.first_wins, tally.draws) }
            { part("results-o", tally.first_wins + tally.draws, tally.second_wins) }
        </svg>
    }
}
