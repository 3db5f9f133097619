use domain::{Cell, Preset, Seat};
use yew::prelude::*;

use self::operations::{Opening, opening};
use super::words;
use crate::{
    api::use_query,
    games::grid::{GridBoard, Note},
    i18n, t, ui,
};

mod operations {
    use crate::api::{operation, wire::*};

    operation!(Opening, "queries/explorer.graphql");
}

type MoveStats = opening::OpeningExplorerMoves;

const HEAT: [&str; 4] = ["note heat-1", "note heat-2", "note heat-3", "note heat-4"];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub preset: Preset,
    pub board: GridBoard,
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
    let notes = query.data().map_or_else(Vec::new, |reply| heat_map(board, &reply.explorer.moves));
    use_effect_with(notes, {
        let on_notes = on_notes.clone();
        move |notes| {
            on_notes.emit(notes.clone());
            move || on_notes.emit(Vec::new())
        }
    });

    let row = |stats: &MoveStats| {
        let cell = cell_of(stats);
        html! {
            <li>
                <button type="button" class="study-row study-tally" onclick={on_try.reform(move |_| cell)}>
                    <b><bdi>{ words::move_to(board, cell) }</bdi></b>
                    { " " }<span>{ t!("explorer-games", count = stats.games) }</span>{ " " }
                    { results(board, stats) }
                </button>
            </li>
        }
    };
    query.view(|reply| match &reply.explorer.moves[..] {
        [] if board.history().len() as i64 >= reply.explorer.depth => {
            html! { <ui::Empty icon="globe" title={t!("explorer-too-deep", depth = reply.explorer.depth)} /> }
        }
        [] => html! { <ui::Empty icon="globe" title={t!("explorer-empty")} /> },
        moves => html! {
            <>
                <ol class="study-rows" aria-label={t!("explorer-title")}>{ for moves.iter().map(row) }</ol>
                <p class="field-hint">{ t!("explorer-legend", firstSide = board.side_name(Seat::First), secondSide = board.side_name(Seat::Second)) }</p>
            </>
        },
    })
}

fn cell_of(stats: &MoveStats) -> Cell {
    Cell::new(stats.cell.row as i32, stats.cell.column as i32)
}

fn outcomes(board: &GridBoard, stats: &MoveStats) -> String {
    t!(
        "explorer-results",
        firstSide = board.side_name(Seat::First),
        secondSide = board.side_name(Seat::Second),
        first = stats.first_wins,
        draws = stats.draws,
        second = stats.second_wins
    )
}

fn heat_map(board: &GridBoard, moves: &[MoveStats]) -> Vec<Note> {
    let most = moves.iter().map(|stats| stats.games).max().unwrap_or(0).max(1);
    let note = |stats: &MoveStats| Note {
        cell: cell_of(stats),
        text: i18n::number(stats.games).into(),
        spoken: format!(
            "{}. {}",
            t!("explorer-games", count = stats.games),
            outcomes(board, stats)
        )
        .into(),
        class: HEAT[((stats.games * HEAT.len() as i64 - 1).max(0) / most) as usize],
    };
    moves.iter().map(note).collect()
}

/// A bar of the first seat's wins, the draws and the second seat's wins.
fn results(board: &GridBoard, stats: &MoveStats) -> Html {
    let share = |games: i64| format!("{:.1}%", 100.0 * games as f64 / stats.games.max(1) as f64);
    let part = |class: &'static str, before: i64, games: i64| {
        html! { <rect {class} x={share(before)} width={share(games)} height="100%" /> }
    };
    html! {
        <svg class="results" role="img">
            <title>{ outcomes(board, stats) }</title>
            { part("results-x", 0, stats.first_wins) }
            { part("results-drawn", stats.first_wins, stats.draws) }
            { part("results-o", stats.first_wins + stats.draws, stats.second_wins) }
        </svg>
    }
}
