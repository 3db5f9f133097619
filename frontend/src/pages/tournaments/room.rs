//! `/tournament/ID`, and with `?projector` the same for a wall.

use domain::TournamentId;
use yew::prelude::*;
use yew_router::hooks::use_location;

use super::{
    actions::{Management, Participation},
    boards::boards,
    crosstable::crosstable,
    data::{PAGE, Tournament, TournamentRoom, format_text, tournament_room},
    pairings::pairings,
    share::{Share, qr_code},
    standings::{podium, standings, tie_breaks},
};
use crate::{
    api::{
        Failure, server_time,
        session::use_session,
        use_connection, use_subscription,
        wire::{Admission, TournamentFormat, TournamentStatus},
    },
    games::Shared,
    host, i18n,
    play::online::Countdown,
    route::Route,
    t,
    ui::{
        self,
        chat::{OpenChat, Room},
        icon,
        moderation::use_is_moderator,
    },
};

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Standings,
    Crosstable,
    /// Of this round, or of the latest.
    Pairings(Option<u32>),
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub id: String,
}

#[component]
pub fn TournamentScreen(Props { id }: &Props) -> Html {
    use_location();
    let is_projector = host::query("projector").is_some();
    let found = use_state(|| None::<Result<Shared<Tournament>, Failure>>);
    let ((tab, set_tab), (offset, set_offset)) =
        (ui::use_value(|| Tab::Standings), ui::use_value(|| 0));
    let loaded = found.as_ref().and_then(|it| it.as_ref().ok());
    let round = match tab {
        Tab::Pairings(round) => round.or(loaded.and_then(|it| it.terms.current_round)),
        Tab::Standings | Tab::Crosstable => None,
    };
    let variables = id.parse::<TournamentId>().ok().map(|id| tournament_room::Variables {
        id: id.to_string(),
        offset: if is_projector { 0 } else { offset as i64 },
        crosstable: tab == Tab::Crosstable,
        pairings: round.is_some(),
        round: round.map(Into::into),
    });
    let is_malformed = variables.is_none();
    use_subscription::<TournamentRoom, _>(variables, {
        let found = found.setter();
        move |message| found.set(Some(message.map(|it| Shared::new(it.tournament))))
    });
    let (viewer, is_moderator, is_down) =
        (use_session().viewer_id(), use_is_moderator(), use_connection().is_down());
    ui::use_title(loaded.map_or_else(|| t!("tournament"), |it| it.terms.name.clone()));
    server_time::use_synchronised(loaded.is_some_and(|it| !it.terms.is_over()));

    let without =
        |state| html! { <><h1 class="visually-hidden">{ t!("tournament") }</h1>{ state }</> };
    let tournament = match &*found {
        Some(Ok(tournament)) => tournament,
        Some(Err(failure)) if failure.is(domain::reasons::TOURNAMENT_NOT_FOUND) => {
            return missing();
        }
        Some(Err(failure)) => return without(html! { <ui::Failed message={failure.to_text()} /> }),
        None if is_malformed => return missing(),
        None if is_down => {
            return without(html! { <ui::Failed message={Failure::Unreachable.to_text()} /> });
        }
        None => return without(html! { <ui::Loading /> }),
    };
    if host::is_embedded() {
        return embedded(tournament);
    }
    if is_projector {
        return projector(tournament);
    }

    let terms = &tournament.terms;
    let may_manage = !terms.is_over() && (is_moderator || viewer == Some(tournament.organiser.id));
    let button = |target: Tab, label: String| {
        let is_current = std::mem::discriminant(&tab) == std::mem::discriminant(&target);
        html! { <button type="button" aria-pressed={is_current.to_string()} onclick={set_tab.reform(move |_| target)}>{ label }</button> }
    };
    let page = |label, to: Option<usize>| {
        ui::button("", label, to.map(|to| set_offset.reform(move |()| to)))
    };
    html! {
        <div class="tournament">
            <header class="tournament-head stack stack-tight">
                { heading(tournament) }
                <div class="cluster cluster-spread">
                    <Participation tournament={tournament.clone()} />
                    if may_manage {
                        <Management tournament={tournament.clone()} is_organiser={viewer == Some(tournament.organiser.id)} />
                    }
                </div>
            </header>
            <div class="tournament-main stack">
                { podium(tournament) }
                <section class="card stack" aria-labelledby="standings-title">
                    if terms.status == TournamentStatus::Open {
                        <h2 id="standings-title">{ t!("tournament-entrants", count = terms.entrant_count) }</h2>
                    } else {
                        <h2 id="standings-title" class="visually-hidden">{ t!("tournament-standings") }</h2>
                        <div class="tabs">
                            { button(Tab::Standings, t!("tournament-standings")) }
                            { button(Tab::Crosstable, t!("tournament-crosstable")) }
                            if terms.current_round.is_some() {
                                { button(Tab::Pairings(None), t!("tournament-pairings")) }
                            }
                        </div>
                    }
                    { match (tab, round) {
                        (Tab::Crosstable, _) => crosstable(tournament, viewer),
                        (_, Some(round)) => pairings(tournament, round, set_tab.reform(|round| Tab::Pairings(Some(round)))),
                        _ => html! { <>{ standings(tournament, viewer, may_manage) }{ tie_breaks(terms) }</> },
                    } }
                    if round.is_none() && (offset > 0 || terms.entrant_count > PAGE) {
                        <div class="cluster cluster-spread">
                            { page(t!("tournament-page-up"), offset.checked_sub(PAGE)) }
                            { page(t!("tournament-page-down"), Some(offset + PAGE).filter(|&next| next < terms.entrant_count)) }
                        </div>
                    }
                </section>
                { boards(tournament) }
            </div>
            <div class="tournament-side stack">
                <Share tournament={tournament.clone()} />
                <ui::Later><OpenChat room={Room::Tournament(terms.id)} /></ui::Later>
                { about(tournament) }
            </div>
        </div>
    }
}

fn missing() -> Html {
    let list = html! { <a class="button button-primary" href={Route::Tournaments.path()}>{ t!("tournaments-title") }</a> };
    ui::blocked_page(t!("tournament-missing"), t!("tournament-missing-text"), list)
}

fn heading(tournament: &Tournament) -> Html {
    let terms = &tournament.terms;
    let countdown = |words: String, at: &str| html! { <>{ words }{ " " }<Countdown until={server_time::parse(at)} /></> };
    let round = terms.current_round.zip(terms.rounds);
    let state =
        match (terms.status, &terms.starts_at, &tournament.ends_at, &tournament.next_round_at) {
            (TournamentStatus::Open, Some(at), ..) => countdown(t!("tournament-starts-in"), at),
            (TournamentStatus::Open, None, ..) => t!("tournament-waiting").into(),
            (TournamentStatus::Running, _, Some(at), _) => countdown(t!("tournament-ends-in"), at),
            (TournamentStatus::Running, _, _, Some(at)) => countdown(
                t!("tournament-round-in", round = terms.current_round.unwrap_or_default() + 1),
                at,
            ),
            (TournamentStatus::Running, ..) => round
                .map(|(round, count)| t!("tournament-round-of", round = round, count = count))
                .unwrap_or_default()
                .into(),
            (TournamentStatus::Finished, ..) => t!("tournament-finished").into(),
            (TournamentStatus::Cancelled, ..) => t!("tournament-cancelled").into(),
        };
    html! {
        <div class="tournament-title">
            <div>
                <h1><bdi>{ terms.name.clone() }</bdi></h1>
                <p class="muted">{ terms.summary() }</p>
            </div>
            <p class="tournament-state">{ state }</p>
        </div>
    }
}

fn about(tournament: &Tournament) -> Html {
    let (terms, files) = (&tournament.terms, &tournament.downloads);
    let file =
        |href: &str, label: String| html! { <a href={href.to_owned()} download="">{ label }</a> };
    html! {
        <section class="card stack stack-tight small" aria-labelledby="about-title">
            <h3 id="about-title">{ t!("tournament-about") }</h3>
            <p>{ t!("tournament-organiser") }{ " " }<ui::PlayerName player={tournament.organiser.clone()} /></p>
            if let Some(at) = &terms.starts_at {
                <p><time datetime={at.clone()}>{ i18n::date_time(at) }</time></p>
            }
            <p>{ format_text(terms.format) }</p>
            if tournament.games_per_pairing == 2 {
                <p>{ t!("tournament-both-seats-text") }</p>
            }
            <p>{ t!("tournament-points-text") }{ " " }{ (terms.format == TournamentFormat::Swiss).then(|| t!("tournament-bye-text")) }</p>
            { match tournament.admission {
                Admission::People => Html::default(),
                Admission::Bots => html! { <p>{ t!("refusal-tournament-for-bots") }</p> },
                Admission::Everyone => html! { <p>{ t!("tournament-with-bots") }</p> },
            } }
            <div class="downloads" role="group" aria-label={t!("tournament-download")}>
                <span class="muted">{ icon("download") }{ t!("tournament-download") }</span>
                { file(&files.standings, t!("tournament-standings")) }
                { file(&files.pairings, t!("tournament-pairings")) }
                { file(&files.games, t!("standing-games")) }
            </div>
        </section>
    }
}

fn embedded(tournament: &Tournament) -> Html {
    let (path, name) = (Route::tournament(tournament.terms.id).path(), &tournament.terms.name);
    html! {
        <div class="embed">
            { heading(tournament) }
            { standings(tournament, None, false) }
            <a href={path}>{ t!("embed-open", name = name) }</a>
        </div>
    }
}

fn projector(tournament: &Tournament) -> Html {
    let path = Route::tournament(tournament.terms.id).path();
    html! {
        <div class="projector">
            <header>
                { heading(tournament) }
                <a class="button button-quiet button-icon" href={path.clone()} aria-label={t!("tournament-back")}>{ icon("close") }</a>
            </header>
            <div class="card">{ standings(tournament, None, false) }</div>
            if tournament.terms.is_over() {
                { podium(tournament) }
            } else if tournament.live_games.is_empty() {
                <div class="projector-code">{ qr_code(&path) }<p dir="ltr">{ host::absolute(&path) }</p></div>
            } else {
                { boards(tournament) }
            }
        </div>
    }
}
