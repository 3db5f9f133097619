use domain::{Cell, Ship, marking::MarkingBoard};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::{games::Shared, t, ui::icon};

const PAGE: usize = 8;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub board: Shared<MarkingBoard>,
    /// Asks to see this cell of a ship.
    pub on_find: Callback<Cell>,
    pub children: Html,
}

/// Each ship as sunk or not sunk, a page at a time.
#[component]
pub fn ShipPanel(Props { board, on_find, children }: &Props) -> Html {
    let search = use_state_eq(String::new);
    let page = use_state_eq(|| 0);
    let found =
        use_memo((board.rules().clone(), search.trim().to_lowercase()), |(rules, search)| {
            let is_named = |&at: &usize| rules.ships()[at].name.to_lowercase().contains(search);
            (0..rules.ships().len()).filter(is_named).collect::<Vec<_>>()
        });
    let last_page = found.len().saturating_sub(1) / PAGE;
    let current = last_page.min(*page);
    let listed = &found[current * PAGE..found.len().min((current + 1) * PAGE)];
    let ships = board.rules().ships();

    let oninput = {
        let (search, page) = (search.setter(), page.setter());
        move |event: InputEvent| {
            search.set(event.target_unchecked_into::<HtmlInputElement>().value());
            page.set(0);
        }
    };
    let turn = |mark, label: String, to: usize| {
        let (page, idle) = (page.setter(), (to == current).then_some("true"));
        html! {
            <button type="button" class="button button-quiet button-icon" aria-label={label} aria-disabled={idle} onclick={move |_| page.set(to)}>
                { icon(mark) }
            </button>
        }
    };
    let entry = |ship: &Ship| {
        let (start, is_sunk) = (ship.cells[0], board.is_sunk(ship));
        html! {
            <li>
                <button type="button" class="ship-entry" onclick={on_find.reform(move |_| start)}>
                    <bdi>{ &ship.name }</bdi>{ " " }
                    <span class="muted small">{ t!("ship-extent", count = ship.cells.len(), cell = start.to_string()) }</span>{ " " }
                    <span class={classes!("badge", is_sunk.then_some("badge-danger"))}>
                        { if is_sunk { t!("ship-sunk") } else { t!("ship-not-sunk") } }
                    </span>
                </button>
            </li>
        }
    };

    html! {
        <section class="card ship-panel" aria-labelledby="ship-panel-title">
            <h2 id="ship-panel-title">{ t!("ships-title") }</h2>
            if ships.len() > PAGE {
                <input type="search" aria-label={t!("ships-search")} placeholder={t!("ships-search")} {oninput} />
            }
            <ul>{ for listed.iter().map(|&at| entry(&ships[at])) }</ul>
            if ships.len() > PAGE {
                <div class="cluster cluster-spread">
                    { turn("back", t!("ships-previous"), current.saturating_sub(1)) }
                    <span class="muted small" aria-live="polite">
                        if listed.is_empty() {
                            { t!("ships-none-found") }
                        } else {
                            { t!("ships-page", first = current * PAGE + 1, last = current * PAGE + listed.len(), total = found.len()) }
                        }
                    </span>
                    { turn("forward", t!("ships-next"), last_page.min(current + 1)) }
                </div>
            }
            { children.clone() }
        </section>
    }
}
