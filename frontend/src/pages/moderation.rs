//! `/moderation`: the open reports, and a way to find a player.

use domain::{Refusal, reasons};
use serde::Deserialize;
use yew::prelude::*;

use crate::{
    api::{self, operation, use_query, use_task, wire::DateTime},
    i18n,
    route::Route,
    t,
    ui::{
        self, Player, PlayerName,
        form::{self, Command},
        icon,
        moderation::{
            DeleteButton, ModeratedPlayer, Sanctions, ViewerRole, is_moderator, viewer_role,
        },
        paging::{Paged, use_pages},
    },
};

#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub id: String,
    pub reporter: Player,
    pub player: ModeratedPlayer,
    pub note: String,
    pub created_at: DateTime,
    pub message: Option<Quoted>,
}

#[derive(Clone, PartialEq, Deserialize)]
pub struct Quoted {
    pub id: String,
    pub text: Option<String>,
}

operation!(OpenReports, "queries/moderation.graphql" => Paged<Report>);
operation!(FindPlayer, "queries/moderation.graphql");
operation!(CloseReport, "queries/moderation.graphql");

#[component]
pub fn Moderation() -> Html {
    ui::use_title(t!("moderation-title"));
    let content = use_query::<ViewerRole>(viewer_role::Variables).view(|role| {
        html! {
            if is_moderator(role) {
                <Reports />
                <Lookup />
            } else {
                <div class="card">
                    <ui::Empty title={t!("moderation-closed")} icon="lock">
                        <p>{ t!("moderation-closed-text") }</p>
                        <a class="button" href="/">{ t!("go-home") }</a>
                    </ui::Empty>
                </div>
            }
        }
    });
    html! { <div class="narrow stack"><h1>{ t!("moderation-title") }</h1>{ content }</div> }
}

/// The open reports, oldest first.
#[component]
fn Reports() -> Html {
    let pages = use_pages::<OpenReports, _, _>(|after| open_reports::Variables { after });
    let card = |report: &Report| html! { <ReportCard key={report.id.clone()} report={report.clone()} on_change={pages.reload()} /> };
    let empty = html! {
        <div class="card"><ui::Empty title={t!("reports-empty")} icon="check"><p>{ t!("reports-empty-text") }</p></ui::Empty></div>
    };
    html! {
        <section class="stack" aria-labelledby="reports-title">
            <div class="cluster cluster-spread">
                <h2 id="reports-title">{ t!("reports-title") }</h2>
                <button type="button" class="button button-quiet" onclick={pages.reload().reform(|_| ())}>
                    { icon("restart") }{ t!("reports-refresh") }
                </button>
            </div>
            { pages.view(empty, |reports| reports.into_iter().map(card).collect()) }
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct ReportCardProps {
    pub report: Report,
    pub on_change: Callback<()>,
}

#[component]
fn ReportCard(ReportCardProps { report, on_change }: &ReportCardProps) -> Html {
    let task = use_task();
    let subject = &report.player;
    let close = close_report::Variables { id: report.id.clone() };
    let close = Command::new::<CloseReport>(close, t!("report-closed"), on_change);
    html! {
        <article class="card stack report" aria-label={t!("report-about", name = subject.player.name())}>
            <div class="cluster">
                <PlayerName player={subject.player.clone()} avatar=true presence=true />
                { subject.badges() }
                <time class="small muted" datetime={report.created_at.clone()} title={i18n::date_time(&report.created_at)}>
                    { i18n::ago(&report.created_at) }
                </time>
            </div>
            { match &report.message {
                Some(Quoted { text: Some(text), .. }) => html! { <blockquote class="quoted" dir="auto">{ text.clone() }</blockquote> },
                Some(_) => html! { <p class="quoted muted">{ t!("message-gone") }</p> },
                None => Html::default(),
            } }
            <div>
                <p class="cluster small"><span class="muted">{ t!("report-by") }</span><PlayerName player={report.reporter.clone()} /></p>
                <p class="report-note" dir="auto">{ report.note.clone() }</p>
            </div>
            <div class="cluster cluster-filled">
                if let Some(Quoted { id, text: Some(_) }) = &report.message {
                    <DeleteButton message={id.clone()} on_deleted={on_change} />
                }
                <Sanctions subject={subject.clone()} {on_change} />
                { close.button(&task, "button-primary", t!("report-close")) }
            </div>
        </article>
    }
}

/// Leads to a player's profile, where a moderator can act without a report.
#[component]
fn Lookup() -> Html {
    let task = use_task();
    let onsubmit = form::on_submit(&task, (), async |(), form| {
        let name = form.text("player").trim().to_owned();
        let found = api::query::<FindPlayer>(find_player::Variables { name }).await?.player;
        let name = found.ok_or_else(|| Refusal::from(reasons::PLAYER_NOT_FOUND))?.username;
        Route::Player { name }.go();
        Ok(())
    });
    html! {
        <form class="card stack" {onsubmit}>
            <h2>{ t!("lookup-title") }</h2>
            <p class="field-hint">{ t!("lookup-hint") }</p>
            <div class="field-with-button">
                <label class="field">
                    <span>{ t!("entry-name") }</span>
                    <input name="player" dir="auto" required=true autocomplete="off" autocapitalize="none" spellcheck="false" />
                </label>
                <button type="submit" class="button" aria-disabled={task.aria_disabled()}>{ t!("lookup-find") }</button>
            </div>
            { form::alert(&task) }
        </form>
    }
}
