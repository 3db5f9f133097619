use domain::{Refusal, ShipDraft, marking::MarkingRules, ship_list};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{list_field::ListField, reading::Reading};
use crate::{
    games::sea::{seed, words},
    i18n, t,
    ui::announce,
};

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
    let typed_size = use_state_eq(|| AttrValue::from("10"));
    let has_list = use_state_eq(|| false);
    let text = use_state_eq(AttrValue::default);
    let list = use_memo((*text).clone(), |text| ship_list::read(text));
    let listed = has_list.then_some(&*list);
    let stated_size = listed.and_then(|list| list.as_ref().ok()?.size);
    let size = stated_size.unwrap_or_else(|| typed_size.parse().unwrap_or(0));
    let rules = match listed {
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
    let oninput = {
        let typed_size = typed_size.setter();
        move |event: InputEvent| {
            typed_size.set(event.target_unchecked_into::<HtmlInputElement>().value().into());
        }
    };
    let source = |label: String, is_list: bool| {
        let (checked, has_list) = (*has_list == is_list, has_list.setter());
        html! { <label><input type="radio" name="fleet" {checked} onchange={move |_| has_list.set(is_list)} />{ label }</label> }
    };
    let is_blank = *has_list && text.trim().is_empty();
    let reading = match (&rules, listed) {
        _ if is_blank => html! { <p class="field-hint">{ t!("setup-list-hint") }</p> },
        (Err(refusal), _) => {
            html! { <p class="notice notice-danger">{ i18n::refused(refusal) }</p> }
        }
        (Ok(rules), Some(Ok(list))) => {
            html! { <Reading rules={rules.clone()} titles={list.titles.clone()} totals={list.totals.clone()} /> }
        }
        (Ok(_), _) => html! { <p class="field-hint">{ t!("setup-classic-hint") }</p> },
    };

    html! {
        <div class="stack narrow">
            <div><h1>{ t!("game-marking") }</h1><p class="muted">{ t!("shelf-marking") }</p></div>
            <form class="card stack" {onsubmit}>
                <label class="field setup-size">
                    <span>{ t!("sea-size") }</span>
                    <input
                        type="number"
                        required=true
                        min={MarkingRules::SIZES.start().to_string()}
                        max={MarkingRules::SIZES.end().to_string()}
                        value={stated_size.map_or_else(|| (*typed_size).clone(), |size| size.to_string().into())}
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
                if *has_list {
                    <ListField
                        text={(*text).clone()}
                        is_invalid={rules.is_err() && !is_blank}
                        on_change={let text = text.setter(); move |typed| text.set(typed)}
                    />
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
