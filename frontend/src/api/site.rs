//! The site's settings, as its administrators have chosen them.

use gloo_timers::callback::Interval;
use serde::Deserialize;
use yew::{html::ChildrenProps, prelude::*};

use super::{operation, use_query, wire::*};
use crate::ui;

const REFRESH_MS: u32 = 60_000;

#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub name: String,
    pub notice: Option<String>,
    pub access: SiteAccess,
    pub has_chat: bool,
    pub analysis: AnalysisAccess,
    pub has_email: bool,
}

#[derive(Deserialize)]
pub struct Reply {
    site: Settings,
}

operation!(SiteSettings, "queries/site.graphql" => Reply);

#[derive(Clone, PartialEq)]
pub struct Site {
    /// `None` until the server has first answered.
    pub settings: Option<Settings>,
    pub reload: Callback<()>,
}

impl Site {
    pub fn is_closed(&self) -> bool {
        self.settings.as_ref().is_some_and(|it| it.access != SiteAccess::Anyone)
    }

    pub fn has_chat(&self) -> bool {
        self.settings.as_ref().is_none_or(|it| it.has_chat)
    }

    pub fn has_email(&self) -> bool {
        self.settings.as_ref().is_some_and(|it| it.has_email)
    }
}

#[hook]
pub fn use_site() -> Site {
    use_context().expect("the app is inside a SiteProvider")
}

#[component]
pub fn SiteProvider(props: &ChildrenProps) -> Html {
    let query = use_query::<SiteSettings>(site_settings::Variables);
    // A refresh that fails leaves the settings as they were.
    let (known, latest) = (use_mut_ref(|| None), use_mut_ref(Callback::noop));
    if let Some(reply) = query.data() {
        known.replace(Some(reply.site.clone()));
    }
    latest.replace(query.reload.clone());
    let reload = use_callback((), move |(), ()| {
        let reload = latest.borrow().clone();
        reload.emit(());
    });
    use_effect_with(reload.clone(), |reload| {
        let reload = reload.clone();
        let timer = Interval::new(REFRESH_MS, move || reload.emit(()));
        || drop(timer)
    });
    let context = Site { settings: known.borrow().clone(), reload };
    use_effect_with(context.settings.as_ref().map(|it| it.name.clone()), |name| {
        name.iter().for_each(|name| ui::set_site_name(name));
    });
    html! { <ContextProvider<Site> {context}>{ props.children.clone() }</ContextProvider<Site>> }
}
