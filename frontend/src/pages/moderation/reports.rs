use yew::prelude::*;

use super::{
    operations::{OpenReports, Report, open_reports},
    report_card::ReportCard,
};
use crate::{
    t,
    ui::{self, icon, paging::use_pages},
};

/// The open reports, oldest first.
#[component]
pub fn Reports() -> Html {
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
