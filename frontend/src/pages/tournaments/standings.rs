//! The table, its tie-breaks in words, and the podium.

use domain::PlayerId;
use yew::prelude::*;

use super::{
    actions::RemoveButton,
    data::{Entrant, Terms, Tournament},
};
use crate::{
    api::wire::{TournamentFormat, TournamentStatus},
    i18n, t,
    ui::{self, PlayerName, icon},
};

/// Each one's short name, name and meaning, in the order in which they are applied.
fn tie_breaks_of(format: TournamentFormat) -> Vec<[String; 3]> {
    let buchholz = [t!("tie-buchholz-short"), t!("tie-buchholz"), t!("tie-buchholz-text")];
    let berger = [t!("tie-berger-short"), t!("tie-berger"), t!("tie-berger-text")];
    let wins = [t!("tie-wins"), t!("tie-wins"), t!("tie-wins-text")];
    match format {
        TournamentFormat::Arena => vec![wins],
        TournamentFormat::Swiss => vec![buchholz, berger],
        TournamentFormat::RoundRobin => vec![berger, wins],
    }
}

/// Before the start it is the list of who has come.
pub fn standings(tournament: &Tournament, viewer: Option<PlayerId>, may_remove: bool) -> Html {
    let (terms, lines) = (&tournament.terms, &tournament.standings.nodes);
    if terms.entrant_count == 0 {
        return html! { <ui::Empty title={t!("tournament-nobody")} icon="user"><p>{ t!("tournament-nobody-text") }</p></ui::Empty> };
    }
    let has_scores = terms.status != TournamentStatus::Open;
    let row = |line: &Entrant| {
        html! {
            <tr key={line.player.id.bits()} aria-current={(Some(line.player.id) == viewer).then_some("true")}>
                if has_scores {
                    <td>{ rank(line) }</td>
                }
                <th scope="row">
                    <div>
                        <PlayerName player={line.player.clone()} avatar=true presence={!has_scores} />
                        if line.has_withdrawn {
                            <span class="muted" role="img" aria-label={t!("tournament-withdrawn")} title={t!("tournament-withdrawn")}>{ icon("leave") }</span>
                        } else if line.is_paused {
                            <span class="muted" role="img" aria-label={t!("tournament-paused")} title={t!("tournament-paused")}>{ icon("pause") }</span>
                        }
                    </div>
                </th>
                if has_scores {
                    <td class="rating-figure">{ i18n::number(line.points) }</td>
                    for &value in &line.tie_breaks {
                        <td class="muted tie-break">{ i18n::number(value) }</td>
                    }
                }
                if may_remove {
                    <td class="tournament-remove"><RemoveButton tournament={terms.id} player={line.player.clone()} /></td>
                }
            </tr>
        }
    };
    // The viewer's own line follows a page that lacks it.
    let own = tournament
        .viewer_entrant
        .as_ref()
        .filter(|own| viewer.is_some() && lines.iter().all(|it| it.player.id != own.player.id));
    html! {
        <table class="table standings tournament-table" aria-label={t!("tournament-standings")}>
            <thead class={(!has_scores).then_some("visually-hidden")}>
                <tr>
                    if has_scores {
                        <th scope="col">{ t!("standing-rank") }</th>
                    }
                    <th scope="col">{ t!("standing-player") }</th>
                    if has_scores {
                        <th scope="col">{ t!("tournament-points") }</th>
                        for [short, name, _] in tie_breaks_of(terms.format) {
                            <th scope="col" class="tie-break"><abbr title={name}>{ short }</abbr></th>
                        }
                    }
                    if may_remove {
                        <td />
                    }
                </tr>
            </thead>
            <tbody>{ for lines.iter().chain(own).map(row) }</tbody>
        </table>
    }
}

pub fn rank(line: &Entrant) -> Html {
    let medal = (line.points > 0.0 && line.rank <= 3).then(|| line.rank.to_string());
    html! { <span class="tournament-rank" data-medal={medal}>{ i18n::number(line.rank) }</span> }
}

pub fn tie_breaks(terms: &Terms) -> Html {
    html! {
        if terms.status != TournamentStatus::Open {
            <details class="small">
                <summary>{ t!("tie-breaks-title") }</summary>
                <p>{ t!("tie-breaks-text") }</p>
                <dl class="tie-breaks">
                    for [_, name, meaning] in tie_breaks_of(terms.format) {
                        <div><dt>{ name }</dt><dd>{ meaning }</dd></div>
                    }
                </dl>
            </details>
        }
    }
}

pub fn podium(tournament: &Tournament) -> Html {
    let step = |line: &Entrant| {
        html! {
            <li data-rank={line.rank.to_string()}>
                { line.player.avatar() }
                <PlayerName player={line.player.clone()} />
                <div class="podium-step">
                    { rank(line) }
                    <span>{ t!("tournament-points-count", count = line.points) }</span>
                </div>
            </li>
        }
    };
    html! {
        if tournament.terms.status == TournamentStatus::Finished {
            <ol class="podium" aria-label={t!("tournament-podium")}>{ for tournament.podium.nodes.iter().map(step) }</ol>
        }
    }
}
