//! The site's name and notice, and who may do what.

use yew::prelude::*;

use super::link::LinkButton;
use crate::{
    api::{
        operation,
        site::{Settings, use_site},
        use_task,
        wire::*,
    },
    t,
    ui::{
        self,
        form::{self, Command},
    },
};

operation!(ChangeSiteSettings, "queries/admin.graphql");

#[derive(PartialEq, Properties)]
pub struct Props {
    pub settings: Settings,
    pub on_change: Callback<()>,
}

#[component]
pub fn SettingsForm(Props { settings, on_change }: &Props) -> Html {
    let (task, site) = (use_task(), use_site());
    let (access, set_access) = ui::use_value(|| settings.access);
    let (analysis, set_analysis) = ui::use_value(|| settings.analysis);
    let (has_chat, set_chat) = ui::use_value(|| settings.has_chat);
    let input = (access, analysis, has_chat, site.reload, on_change.clone());
    let onsubmit = form::on_submit(
        &task,
        input,
        async |(access, analysis, has_chat, reload, on_change), form| {
            let (name, notice) = (form.text("name"), Some(form.text("notice")));
            let input = change_site_settings::SiteSettingsInput {
                name,
                notice,
                access,
                has_chat,
                analysis,
            };
            Command::new::<ChangeSiteSettings>(
                change_site_settings::Variables { input },
                t!("admin-saved"),
                &reload,
            )
            .run()
            .await?;
            on_change.emit(());
            Ok(())
        },
    );
    let line = |name: &'static str, label: String, value: String| {
        html! {
            <label class="field">
                <span>{ label }</span>
                <input {name} dir="auto" autocomplete="off" required={name == "name"} ~defaultValue={value} aria-invalid={form::invalid(&task, name)} />
            </label>
        }
    };
    let accesses = [
        (SiteAccess::Anyone, t!("access-anyone")),
        (SiteAccess::Invited, t!("access-invited")),
        (SiteAccess::Members, t!("access-members")),
    ];
    let analyses = [
        (AnalysisAccess::Everyone, t!("admin-analysis-everyone")),
        (AnalysisAccess::Members, t!("admin-analysis-members")),
        (AnalysisAccess::Nobody, t!("admin-analysis-nobody")),
    ];
    html! {
        <section class="card stack" aria-labelledby="site-title">
            <h2 id="site-title">{ t!("admin-site") }</h2>
            <form class="stack" {onsubmit}>
                { line("name", t!("admin-site-name"), settings.name.clone()) }
                { line("notice", t!("admin-notice"), settings.notice.clone().unwrap_or_default()) }
                <div class="stack stack-tight">
                    { choices("access", t!("admin-access"), accesses, access, &set_access) }
                    <p class="field-hint">
                        { match access {
                            SiteAccess::Anyone => t!("access-anyone-text"),
                            SiteAccess::Invited => t!("access-invited-text"),
                            SiteAccess::Members => t!("access-members-text"),
                        } }
                    </p>
                </div>
                { choices("analysis", t!("admin-analysis"), analyses, analysis, &set_analysis) }
                <label class="check"><input type="checkbox" checked={has_chat} onchange={set_chat.reform(move |_| !has_chat)} />{ t!("admin-chat") }</label>
                { form::alert(&task) }
                <div class="cluster"><button class="button button-primary" aria-disabled={task.aria_disabled()}>{ t!("admin-save") }</button></div>
            </form>
            if settings.access == SiteAccess::Invited {
                <LinkButton label={t!("admin-invitation")} text={t!("admin-invitation-text")} {on_change} />
            }
        </section>
    }
}

fn choices<T: Copy + PartialEq + 'static>(
    name: &'static str,
    legend: String,
    all: [(T, String); 3],
    chosen: T,
    set: &Callback<T>,
) -> Html {
    html! {
        <fieldset>
            <legend>{ legend }</legend>
            <div class="choices">
                for (value, label) in all {
                    <label><input type="radio" {name} checked={value == chosen} onchange={set.reform(move |_| value)} />{ label }</label>
                }
            </div>
        </fieldset>
    }
}
