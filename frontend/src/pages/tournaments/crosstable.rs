//! Each entrant's results: by opponent in a round robin, by round in a Swiss, and the latest in an arena.

use domain::PlayerId;
use yew::prelude::*;

use super::{
    data::{Entrant, Meeting, Tournament},
    standings::rank,
};
use crate::{api::wire::TournamentFormat, i18n, route::Route, t};

pub fn crosstable(tournament: &Tournament, viewer: Option<PlayerId>) -> Html {
    let (terms, lines) = (&tournament.terms, &tournament.standings.nodes);
    let columns = match terms.format {
        TournamentFormat::RoundRobin => lines.len(),
        TournamentFormat::Swiss => terms.current_round.unwrap_or_default() as usize,
        TournamentFormat::Arena => {
            lines.iter().map(|it| it.results.len()).max().unwrap_or_default()
        }
    };
    let is_grid = terms.format == TournamentFormat::RoundRobin;
    let heading = |column: usize| match terms.format {
        TournamentFormat::RoundRobin => {
            html! { <bdi class="crosstable-name">{ lines[column].player.name() }</bdi> }
        }
        TournamentFormat::Swiss => t!("tournament-round", round = column + 1).into(),
        TournamentFormat::Arena => i18n::number(column + 1).into(),
    };
    let cell = |line: &Entrant, column: usize| {
        let mut results = line.results.iter();
        let meeting = match terms.format {
            TournamentFormat::RoundRobin => results
                .find(|it| it.opponent.as_ref().is_some_and(|it| it.id == lines[column].player.id)),
            TournamentFormat::Swiss => results.find(|it| it.round == Some(column as u32 + 1)),
            TournamentFormat::Arena => results.nth(column),
        };
        let is_own = is_grid && lines[column].player.id == line.player.id;
        html! { <td class={is_own.then_some("crosstable-own")}>{ meeting.map(|it| result(it, !is_grid)) }</td> }
    };
    html! {
        <div class="crosstable" role="region" tabindex="0" aria-label={t!("tournament-crosstable")}>
            <table class="table">
                <thead>
                    <tr>
                        <th scope="col">{ t!("standing-player") }</th>
                        <th scope="col">{ t!("tournament-points") }</th>
                        for column in 0..columns { <th scope="col">{ heading(column) }</th> }
                    </tr>
                </thead>
                <tbody>
                    for line in lines {
                        <tr aria-current={(Some(line.player.id) == viewer).then_some("true")}>
                            <th scope="row"><div>{ rank(line) }<bdi>{ line.player.name() }</bdi></div></th>
                            <td class="rating-figure">{ i18n::number(line.points) }</td>
                            { for (0..columns).map(|column| cell(line, column)) }
                        </tr>
                    }
                </tbody>
            </table>
        </div>
    }
}

fn result(meeting: &Meeting, names_opponent: bool) -> Html {
    let Some(opponent) = &meeting.opponent else {
        return html! { <>{ i18n::number(meeting.points) }<span class="crosstable-name">{ t!("tournament-bye") }</span></> };
    };
    let games = meeting.games.iter().map(|game| {
        let (class, label) = match game.points {
            Some(1.0) => ("badge badge-success", t!("tournament-beat", name = opponent.username)),
            Some(0.0) => ("badge badge-danger", t!("tournament-lost-to", name = opponent.username)),
            Some(_) => ("badge", t!("tournament-drew-with", name = opponent.username)),
            None => ("badge", t!("tournament-unscored", name = opponent.username)),
        };
        let points = game.points.map_or_else(|| "…".into(), i18n::number);
        html! { <a {class} href={Route::game(game.id).path()} title={label.clone()}>{ points }<span class="visually-hidden">{ " " }{ label }</span></a> }
    });
    html! {
        <>
            { for games }
            if names_opponent {
                <bdi class="crosstable-name" aria-hidden="true">{ opponent.username.clone() }</bdi>
            }
        </>
    }
}
