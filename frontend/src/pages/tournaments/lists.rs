//! Lists of tournaments: on their own page, in the lobby and on a profile.

use domain::{DAY, PlayerId};
use yew::prelude::*;

use super::{
    data::{PlayerPlacings, Terms, TournamentList, player_placings, tournament_list},
    form::NewTournamentDialog,
};
use crate::{
    api::{server_time, session::use_session, use_query, wire::TournamentStatus},
    i18n,
    route::Route,
    t,
    ui::{
        self,
        account::{AuthButton, AuthForm},
        icon,
        paging::use_pages,
    },
};

#[component]
pub fn Tournaments() -> Html {
    ui::use_title(t!("tournaments-title"));
    let (session, (is_creating, onclick, on_close)) = (use_session(), ui::use_dialog());
    html! {
        <div class="narrow stack">
            <div class="cluster cluster-spread">
                <h1>{ t!("tournaments-title") }</h1>
                if session.has_account() {
                    <button type="button" class="button button-primary tournament-new" {onclick}>{ icon("plus") }{ t!("tournament-new") }</button>
                } else if session.is_known() {
                    <AuthButton kind={AuthForm::SignUp} label={t!("tournament-new-needs-account")} />
                }
            </div>
            <p class="muted">{ t!("tournaments-text") }</p>
            <Section status={TournamentStatus::Running} title={t!("tournaments-running")} empty={t!("tournaments-running-empty")} />
            <Section status={TournamentStatus::Open} title={t!("tournaments-open")} empty={t!("tournaments-open-empty")} />
            <Section status={TournamentStatus::Finished} title={t!("tournaments-finished")} empty={t!("tournaments-finished-empty")} />
            if is_creating {
                <NewTournamentDialog {on_close} />
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct SectionProps {
    status: TournamentStatus,
    title: AttrValue,
    empty: AttrValue,
}

#[component]
fn Section(&SectionProps { status, ref title, ref empty }: &SectionProps) -> Html {
    let pages = use_pages::<TournamentList, _, _>(move |after| tournament_list::Variables {
        status,
        first: 10,
        after,
    });
    let list = pages.view(html! { <p class="muted">{ empty }</p> }, |found| {
        html! { <ul class="rows">{ for found.into_iter().map(|it| row(it, progress(it))) }</ul> }
    });
    html! { <section class="card stack stack-tight" aria-label={title}><h2>{ title }</h2>{ list }</section> }
}

/// The lobby's card, while a tournament is running or starts within a day.
#[component]
pub fn StartingSoon() -> Html {
    let first = |status| tournament_list::Variables { status, first: 3, after: None };
    let running = use_query::<TournamentList>(first(TournamentStatus::Running));
    let open = use_query::<TournamentList>(first(TournamentStatus::Open));
    let is_soon = |terms: &&Terms| {
        terms.starts_at.as_ref().is_some_and(|at| server_time::parse(at) < server_time::now() + DAY)
    };
    let found = [open.data(), running.data()].into_iter().flatten().flat_map(|it| &it.page.nodes);
    let rows: Vec<_> = found.filter(is_soon).map(|it| row(it, progress(it))).collect();
    card(
        t!("tournaments-title"),
        rows,
        |title| html! { <h3><a href={Route::Tournaments.path()}>{ title }</a></h3> },
    )
}

#[derive(PartialEq, Properties)]
pub struct PlacingsProps {
    pub player: PlayerId,
}

#[component]
pub fn Placings(props: &PlacingsProps) -> Html {
    let query =
        use_query::<PlayerPlacings>(player_placings::Variables { id: props.player.to_string() });
    let placings = query
        .data()
        .and_then(|it| it.player.as_ref())
        .into_iter()
        .flat_map(|it| &it.placings.nodes);
    let rows = placings.map(|it| {
        let place = t!("tournament-placing", rank = it.rank, count = it.tournament.entrant_count);
        row(&it.tournament, html! { <span class={classes!("badge", (it.rank <= 3).then_some("badge-warning"))}>{ place }</span> })
    });
    card(t!("tournaments-title"), rows.collect(), |title| html! { <h2>{ title }</h2> })
}

fn card(title: String, rows: Vec<Html>, heading: fn(String) -> Html) -> Html {
    html! {
        if !rows.is_empty() {
            <section class="card stack stack-tight" aria-label={title.clone()}>
                { heading(title.clone()) }
                <ul class="rows">{ for rows }</ul>
            </section>
        }
    }
}

fn row(terms: &Terms, end: Html) -> Html {
    html! {
        <li class="game-row">
            <div class="game-row-words">
                <a href={Route::tournament(terms.id).path()}><bdi>{ terms.name.clone() }</bdi></a>
                <p class="small muted">{ terms.summary() }</p>
                if let Some(at) = terms.starts_at.as_ref().filter(|_| terms.status != TournamentStatus::Running) {
                    <p class="small"><time datetime={at.clone()}>{ i18n::date_time(at) }</time></p>
                }
            </div>
            { end }
        </li>
    }
}

fn progress(terms: &Terms) -> Html {
    let class =
        classes!("badge", (terms.status == TournamentStatus::Running).then_some("badge-success"));
    html! { <span {class}>{ t!("tournament-entrants", count = terms.entrant_count) }</span> }
}
