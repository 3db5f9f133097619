use yew::prelude::*;

use super::{
    DeleteButton, Sanctions,
    operations::{CloseReport, Quoted, Report, close_report},
};
use crate::{
    api::use_task,
    i18n, t,
    ui::{PlayerName, command::Command},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub report: Report,
    pub on_change: Callback<()>,
}

#[component]
pub fn ReportCard(Props { report, on_change }: &Props) -> Html {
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
