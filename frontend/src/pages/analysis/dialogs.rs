//! The two ways to put a game on the analysis board.

use domain::{
    Computer, Position, Seat,
    record::{self, ReadError, Record},
};
use web_sys::{HtmlSelectElement, HtmlTextAreaElement};
use yew::prelude::*;

use crate::{
    api::GameSummary,
    games::{RulesChoice, grid::GridBoard, grid_board},
    i18n,
    pages::agenda::use_agenda,
    t,
    ui::{FileButton, FormDialog, use_value},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The start of the game on the board, whose rules are offered or tried first.
    pub start: Position,
    pub on_open: Callback<GridBoard>,
    pub on_close: Callback<()>,
}

/// Chooses the rules of an empty board.
#[component]
pub fn SetupDialog(Props { start, on_open, on_close }: &Props) -> Html {
    let (chosen, choose) = use_value(|| Some(start.clone()));
    let on_submit = chosen.map(|start| on_open.reform(move |()| grid_board(start.clone())));
    let on_change = choose.reform(|rules: Result<_, _>| Position::new(&rules.ok()?));
    html! {
        <FormDialog title={t!("analysis-new")} action={t!("analysis-start")} {on_submit} {on_close}>
            <RulesChoice rules={start.rules()} for_analysis=true {on_change} />
        </FormDialog>
    }
}

/// Shows how a pasted game was read before opening it, so that a misreading is seen.
#[component]
pub fn ImportDialog(props: &Props) -> Html {
    let (((text, picked), set_input), agenda) =
        (use_value(|| (AttrValue::default(), 0)), use_agenda());
    let read =
        use_memo((text.clone(), props.start.clone()), |(text, start)| record::read(text, start));
    let records = read.as_deref().unwrap_or_default();
    let chosen = match &*read {
        Ok(records) => match &records[picked] {
            record if agenda.games().iter().any(|game| is_live_game(game, record)) => {
                Err(t!("import-unfinished"))
            }
            record => Ok(record),
        },
        Err(error) => Err(explain(error)),
    };
    let is_invalid = chosen.is_err() && !text.is_empty();

    let on_text = set_input.reform(|text| (text, 0));
    let oninput = on_text.reform(|event: InputEvent| {
        event.target_unchecked_into::<HtmlTextAreaElement>().value().into()
    });
    let onchange = set_input.reform({
        let text = text.clone();
        move |event: Event| {
            (
                text.clone(),
                event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize,
            )
        }
    });
    let board = chosen.as_ref().ok().map(|record| record.board.clone());
    let on_submit = board.map(|board| props.on_open.reform(move |()| grid_board(board.clone())));
    html! {
        <FormDialog title={t!("import-title")} action={t!("import-open")} {on_submit} on_close={&props.on_close}>
            <label class="field">
                <span>{ t!("import-text") }</span>
                <textarea
                    class="import-text"
                    rows="6"
                    dir="ltr"
                    spellcheck="false"
                    autocapitalize="off"
                    placeholder="1. 4 4 2. 5 5"
                    value={&text}
                    aria-invalid={is_invalid.then_some("true")}
                    aria-describedby="import-reading"
                    {oninput}
                />
            </label>
            <FileButton accept=".txt,.jsonl,.json,.pgn,text/*" {on_text} />
            if records.len() > 1 {
                <label class="field">
                    <span>{ t!("rules-game") }</span>
                    <select {onchange}>
                        for (index, record) in records.iter().enumerate() {
                            <option selected={index == picked}>{ format!("{}. {}", index + 1, describe(record)) }</option>
                        }
                    </select>
                </label>
            }
            <p id="import-reading" class={if is_invalid { "field-error" } else { "field-hint" }} aria-live="polite">
                { match &chosen {
                    Ok(record) => t!("import-read", game = describe(record)),
                    Err(_) if text.is_empty() => t!("import-hint"),
                    Err(reason) => reason.clone(),
                } }
            </p>
        </FormDialog>
    }
}

/// Whether the record is of this game of the viewer's, and the opponent is a person.
fn is_live_game(game: &GameSummary, record: &Record) -> bool {
    record.id == Some(game.id) && game.players().all(|it| Computer::level_of(it.id).is_none())
}

fn describe(Record { board, names, .. }: &Record) -> String {
    let board = grid_board(board.clone());
    let name = |seat: Seat| names[seat].clone().unwrap_or_else(|| board.side_name(seat));
    t!(
        "import-game",
        game = board.title(),
        first = name(Seat::First),
        second = name(Seat::Second),
        count = board.history().len(),
    )
}

fn explain(error: &ReadError) -> String {
    let reason = i18n::refused(&error.refusal);
    match (error.line, error.move_number) {
        (Some(line), Some(number)) => {
            t!("import-at-move", line = line, number = number, reason = reason)
        }
        (Some(line), None) => t!("import-at-line", line = line, reason = reason),
        (None, _) => reason,
    }
}
