use domain::{Refusal, Ship, ShipDraft, marking::MarkingRules, ship_list, text};
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use crate::{
    games::sea::{seed, words},
    i18n, t,
    ui::{FileButton, announce, use_value},
};

const EXAMPLE: &str = "Carrier: A1 A2 A3 A4 A5\nDestroyer, b7-b8";
const SHIPS_SHOWN: usize = 8;
const CELLS_SHOWN: usize = 10;
const TITLES_SHOWN: usize = 3;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub on_start: Callback<MarkingRules>,
    /// Goes back to the board that was open.
    #[prop_or_default]
    pub on_cancel: Option<Callback<()>>,
    /// Whether that board stays in storage.
    #[prop_or_default]
    pub is_kept: bool,
}

/// The form for a new marking board.
#[component]
pub fn Setup(props: &Props) -> Html {
    let (typed_size, set_size) = use_value(|| AttrValue::from("10"));
    let (has_list, set_has_list) = use_value(|| false);
    let (text, on_text) = use_value(AttrValue::default);
    let list = use_memo(text.clone(), |text| ship_list::read(text));
    let listed = has_list.then_some(&*list);
    let stated_size = listed.and_then(|list| list.as_ref().ok()?.size);
    let size = stated_size.unwrap_or_else(|| typed_size.parse().unwrap_or(0));
    let rules = match listed {
        _ if stated_size.is_none() && typed_size.parse::<i32>().is_err() => {
            Err(domain::reasons::WHOLE_NUMBER.into())
        }
        None => classic(size),
        Some(list) => list.clone().and_then(|list| MarkingRules::new(size, list.ships)),
    };

    let onsubmit = {
        let (rules, on_start) = (rules.clone(), props.on_start.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            match &rules {
                Ok(rules) => on_start.emit(rules.clone()),
                Err(refusal) => announce(&i18n::refused(refusal)),
            }
        }
    };
    let oninput = set_size.reform(|event: InputEvent| {
        event.target_unchecked_into::<HtmlInputElement>().value().into()
    });
    let source = |label: String, is_list: bool| {
        html! { <label><input type="radio" name="fleet" checked={has_list == is_list} onchange={set_has_list.reform(move |_| is_list)} />{ label }</label> }
    };
    let is_blank = has_list && text.trim().is_empty();
    let reading = match (&rules, listed) {
        _ if is_blank => html! { <p class="field-hint">{ t!("setup-list-hint") }</p> },
        (Err(refusal), _) => {
            html! { <p class="notice notice-danger">{ i18n::refused(refusal) }</p> }
        }
        (Ok(rules), Some(Ok(list))) => preview(rules, &list.titles, &list.totals),
        (Ok(_), _) => html! { <p class="field-hint">{ t!("setup-classic-hint") }</p> },
    };

    html! {
        <div class="stack narrow">
            <div><h1>{ t!("marking") }</h1><p class="muted">{ t!("shelf-marking") }</p></div>
            <form class="card stack" {onsubmit}>
                <label class="field setup-size">
                    <span>{ t!("sea-size") }</span>
                    <input
                        type="number"
                        required=true
                        min={MarkingRules::SIZES.start().to_string()}
                        max={MarkingRules::SIZES.end().to_string()}
                        value={stated_size.map_or_else(|| typed_size.clone(), |size| size.to_string().into())}
                        readonly={stated_size.is_some()}
                        {oninput}
                    />
                </label>
                if stated_size.is_some() {
                    <p class="field-hint">{ t!("setup-size-stated") }</p>
                }
                <fieldset>
                    <legend>{ t!("ships-title") }</legend>
                    <div class="choices">{ source(t!("setup-classic"), false) }{ source(t!("setup-own"), true) }</div>
                </fieldset>
                if has_list {
                    <label class="field">
                        <span>{ t!("setup-list") }</span>
                        <textarea
                            class="setup-list"
                            rows="7"
                            dir="auto"
                            spellcheck="false"
                            autocapitalize="off"
                            placeholder={EXAMPLE}
                            value={&text}
                            aria-invalid={(rules.is_err() && !is_blank).then_some("true")}
                            aria-describedby="setup-reading"
                            oninput={on_text.reform(|event: InputEvent| event.target_unchecked_into::<HtmlTextAreaElement>().value().into())}
                        />
                    </label>
                    <FileButton accept=".txt,.csv,.tsv,.json,.md,text/*" {on_text} />
                }
                <div id="setup-reading" aria-live="polite">{ reading }</div>
                <div class="dialog-actions">
                    if let Some(on_cancel) = &props.on_cancel {
                        <p class="field-hint setup-warning">{ if props.is_kept { t!("setup-keeps") } else { t!("setup-replaces") } }</p>
                        <button type="button" class="button" onclick={on_cancel.reform(|_| ())}>{ t!("cancel") }</button>
                    }
                    <button class="button button-primary" aria-disabled={rules.is_err().then_some("true")}>{ t!("setup-start") }</button>
                </div>
            </form>
        </div>
    }
}

/// The classic fleet at random, named in the page's language.
fn classic(size: i32) -> Result<MarkingRules, Refusal> {
    let fleet = MarkingRules::classic(size, seed())?;
    let ships = fleet.ships().iter().map(|ship| ShipDraft {
        name: Some(words::ship_name(&ship.name)),
        cells: ship.cells.clone(),
    });
    MarkingRules::new(size, ships.collect())
}

/// How a list was read, with the lines taken for titles and totals, so that a mistake is seen.
fn preview(rules: &MarkingRules, titles: &[String], totals: &[String]) -> Html {
    let more = |count: usize, shown: usize| {
        html! { if count > shown { <p class="muted">{ t!("setup-more", count = count - shown) }</p> } }
    };
    html! {
        <div class="setup-reading">
            <p><strong>{ t!("setup-read", summary = words::marking_summary(rules)) }</strong></p>
            for title in titles.iter().take(TITLES_SHOWN) {
                <p class="muted">{ t!("setup-title-line", text = text::excerpt(title)) }</p>
            }
            { more(titles.len(), TITLES_SHOWN) }
            <dl>
                for ship in rules.ships().iter().take(SHIPS_SHOWN) {
                    <div><dt><bdi>{ &ship.name }</bdi></dt><dd><bdi>{ cells(ship) }</bdi></dd></div>
                }
            </dl>
            { more(rules.ships().len(), SHIPS_SHOWN) }
            for total in totals.iter().take(TITLES_SHOWN) {
                <p class="muted">{ t!("setup-total-line", text = text::excerpt(total)) }</p>
            }
            { more(totals.len(), TITLES_SHOWN) }
        </div>
    }
}

fn cells(ship: &Ship) -> String {
    let labels = ship.cells.iter().take(CELLS_SHOWN).map(ToString::to_string);
    let rest = (ship.cells.len() > CELLS_SHOWN).then(|| "…".into());
    labels.chain(rest).collect::<Vec<_>>().join(" ")
}
