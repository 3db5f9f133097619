use domain::{Ship, marking::MarkingRules, text};
use yew::prelude::*;

use crate::{games::sea::words::marking_summary, t};

const SHIPS_SHOWN: usize = 8;
const CELLS_SHOWN: usize = 10;
const TITLES_SHOWN: usize = 3;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub rules: MarkingRules,
    /// The lines that were taken for titles, and for totals.
    pub titles: Vec<String>,
    pub totals: Vec<String>,
}

/// What was made of a list, so that a misreading is seen before play.
#[component]
pub fn Reading(Props { rules, titles, totals }: &Props) -> Html {
    let more = |count: usize, shown: usize| {
        html! { if count > shown { <p class="muted">{ t!("setup-more", count = count - shown) }</p> } }
    };
    html! {
        <div class="setup-reading">
            <p><strong>{ t!("setup-read", summary = marking_summary(rules)) }</strong></p>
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
