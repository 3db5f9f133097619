use yew::prelude::*;
use yew_router::hooks::use_location;

use super::{fair_play::FairPlayGuard, reducer::Study};
use crate::{games::line::link::Query, t, ui};

const FIRST_BOARD: &str = "preset=side-stacker";

/// Opens the game in the address, or says why it cannot.
#[component]
pub fn AnalysisScreen() -> Html {
    ui::use_title(t!("analysis-title"));
    let location = use_location();
    // The board keeps the address up to date without the router, so each of its visits is a new one.
    let visits = use_mut_ref(|| 0_u32);
    let visit = *use_memo(location.clone(), |_| visits.replace_with(|count| *count + 1));
    let query = location.as_ref().map_or("", |location| location.query_str());
    let names_game = Query(query).names_rules() || Query(query).names_position();
    match Study::open(if names_game { query } else { FIRST_BOARD }) {
        Ok(start) => html! { <FairPlayGuard key={visit} {start} /> },
        Err(flaw) => html! {
            <ui::Failed title={t!("bad-link-title")} message={flaw.to_text()}>
                <a class="button" href="/analysis">{ t!("analysis-new") }</a>
            </ui::Failed>
        },
    }
}
