//! Who meets whom in one round.

use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::data::{Pairing, Tournament};
use crate::{i18n, route::Route, t, ui::PlayerName};

pub fn pairings(tournament: &Tournament, round: u32, on_round: Callback<u32>) -> Html {
    let onchange = on_round.reform(move |event: Event| {
        event.target_unchecked_into::<HtmlSelectElement>().value().parse().unwrap_or(round)
    });
    let page = tournament.pairings.as_ref();
    let has_more = page.and_then(|it| it.page_info.as_ref()).is_some_and(|it| it.has_next_page);
    html! {
        <>
            <select aria-label={t!("tournament-rounds-field")} {onchange}>
                for number in 1..=tournament.terms.current_round.unwrap_or(round) {
                    <option value={number.to_string()} selected={number == round}>{ t!("tournament-round", round = number) }</option>
                }
            </select>
            <ul class="rows pairings">{ for page.iter().flat_map(|it| &it.nodes).map(row) }</ul>
            if has_more {
                <a href={tournament.downloads.pairings.clone()} download="">{ t!("tournament-all-pairings") }</a>
            }
        </>
    }
}

fn row(pairing: &Pairing) -> Html {
    let points = [Some(pairing.first_points), pairing.second_points].into_iter().flatten();
    let score = html! {
        <>
            for (index, points) in points.enumerate() {
                <>if index > 0 { <span>{ "–" }</span> }<span>{ i18n::number(points) }</span></>
            }
        </>
    };
    html! {
        <li>
            <PlayerName player={pairing.first.clone()} />
            <div class="pairing-score">
                if let Some(game) = pairing.games.last() {
                    <a href={Route::game(game.id).path()}>{ if pairing.is_finished { score } else { t!("row-playing").into() } }</a>
                } else {
                    { score }
                }
                if pairing.has_forfeit {
                    <span class="small muted">{ t!("tournament-forfeit") }</span>
                }
            </div>
            if let Some(second) = &pairing.second {
                <PlayerName player={second.clone()} />
            } else {
                <span class="muted">{ t!("tournament-bye") }</span>
            }
        </li>
    }
}
