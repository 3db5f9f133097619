use domain::{
    Computer, Position, Seat,
    line::{LineBoard, LineRules},
    record::{self, ReadError, Record},
};
use web_sys::{HtmlSelectElement, HtmlTextAreaElement};
use yew::prelude::*;

use crate::{
    api::GameSummary,
    games::line,
    i18n,
    pages::agenda::use_agenda,
    t,
    ui::{Dialog, FileButton},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Those of the board, which bare moves are tried under first.
    pub rules: LineRules,
    pub on_open: Callback<LineBoard>,
    pub on_close: Callback<()>,
}

/// Says what it makes of a pasted game before opening it, so that a misreading is seen.
#[component]
pub fn ImportDialog(props: &Props) -> Html {
    let (text, picked, agenda) = (use_state(AttrValue::default), use_state(|| 0), use_agenda());
    let read = use_memo(((*text).clone(), props.rules), |(text, rules)| {
        record::read(text, &LineBoard::new(*rules).into())
    });
    let records = read.as_deref().unwrap_or_default();
    let chosen = match &*read {
        Ok(records) => match &records[*picked] {
            record if agenda.games().iter().any(|game| is_contest(game, record)) => {
                Err(t!("import-unfinished"))
            }
            record => Ok(record),
        },
        Err(fault) => Err(explain(fault)),
    };
    let is_invalid = chosen.is_err() && !text.is_empty();

    let on_text = {
        let (text, picked) = (text.setter(), picked.setter());
        Callback::from(move |new| {
            picked.set(0);
            text.set(new);
        })
    };
    let oninput = on_text.reform(|event: InputEvent| {
        event.target_unchecked_into::<HtmlTextAreaElement>().value().into()
    });
    let onchange = {
        let picked = picked.setter();
        move |event: Event| {
            picked
                .set(event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize);
        }
    };
    let onsubmit = {
        let board = chosen.as_ref().ok().map(|record| record.board.clone());
        let on_open = props.on_open.clone();
        move |event: SubmitEvent| {
            event.prevent_default();
            board.iter().for_each(|Position::Line(board)| on_open.emit(board.clone()));
        }
    };
    html! {
        <Dialog title={t!("import-title")} on_close={&props.on_close}>
            <form class="stack" {onsubmit}>
                <label class="field">
                    <span>{ t!("import-text") }</span>
                    <textarea
                        class="import-text"
                        rows="6"
                        dir="ltr"
                        spellcheck="false"
                        autocapitalize="off"
                        placeholder="1. 4 4 2. 5 5"
                        value={&*text}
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
                                <option selected={index == *picked}>{ format!("{}. {}", index + 1, describe(record)) }</option>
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
                <div class="dialog-actions">
                    <button type="button" class="button" onclick={props.on_close.reform(|_| ())}>{ t!("cancel") }</button>
                    <button class="button button-primary" aria-disabled={chosen.is_err().then_some("true")}>{ t!("import-open") }</button>
                </div>
            </form>
        </Dialog>
    }
}

/// Whether the record is of this game of the viewer's, and the opponent is a person.
fn is_contest(game: &GameSummary, record: &Record) -> bool {
    record.id == Some(game.id) && game.players().all(|it| Computer::level_of(it.id).is_none())
}

fn describe(Record { board: Position::Line(board), names, .. }: &Record) -> String {
    let name = |seat: Seat| names[seat].clone().unwrap_or_else(|| line::symbol(seat));
    t!(
        "import-game",
        game = line::game_name(board.rules()),
        first = name(Seat::First),
        second = name(Seat::Second),
        count = board.history().len(),
    )
}

fn explain(fault: &ReadError) -> String {
    let reason = i18n::refused(&fault.refusal);
    match (fault.line, fault.move_number) {
        (Some(line), Some(number)) => {
            t!("import-at-move", line = line, number = number, reason = reason)
        }
        (Some(line), None) => t!("import-at-line", line = line, reason = reason),
        (None, _) => reason,
    }
}
