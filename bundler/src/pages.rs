//! Prerenders the HTML shell of each page in `pages.json`, in each language.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Result, anyhow, ensure};
use minijinja::{Environment, Error, ErrorKind, UndefinedBehavior, Value, context};
use serde::{Deserialize, Serialize};

use crate::{
    assets::Assets,
    bundle::Bundle,
    fluent::Pattern,
    locales::{self, Locales},
    sources,
};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Page {
    /// A `*` stands for any one segment. The page without paths answers unknown addresses.
    paths: Vec<String>,
    /// A `name=value` that the address must also have. The first page that matches wins.
    query: Option<String>,
    template: String,
    /// The binary of `frontend` that brings the page to life.
    entry: Option<String>,
    /// Whether the page opens from the offline cache without asking the server.
    #[serde(default)]
    on_device: bool,
    /// Directives that this page adds to the content security policy.
    policy: Option<String>,
    /// Values for the template.
    #[serde(default, skip_serializing)]
    with: serde_json::Value,
}

#[derive(Serialize)]
pub struct Route {
    #[serde(flatten)]
    page: Page,
    /// The address of the shell in each language.
    pub shells: BTreeMap<String, String>,
}

#[derive(Serialize)]
pub struct Routes {
    /// The default comes first.
    languages: Vec<String>,
    pub pages: Vec<Route>,
}

pub struct Pages {
    pages: Vec<Page>,
    templates: Environment<'static>,
}

impl Pages {
    pub fn load(frontend: &Path, only: Option<&str>) -> Result<Self> {
        let mut pages: Vec<Page> =
            serde_json::from_slice(&sources::read(&frontend.join("pages.json"))?)
                .map_err(|error| anyhow!("in pages.json: {error}"))?;
        if let Some(only) = only {
            pages.retain(|page| page.entry.as_deref().is_none_or(|entry| entry == only));
            ensure!(
                pages.iter().any(|page| page.entry.is_some()),
                "no page has the entry `{only}`"
            );
        }

        let mut templates = Environment::new();
        templates.set_undefined_behavior(UndefinedBehavior::SemiStrict);
        templates.set_trim_blocks(true);
        templates.set_lstrip_blocks(true);
        let folder = frontend.join("pages");
        for name in sources::list(&folder)? {
            let source = sources::read_text(&folder.join(&name))?;
            templates.add_template_owned(name, source)?;
        }
        Ok(Self { pages, templates })
    }

    pub fn entries(&self) -> Vec<&str> {
        let mut entries: Vec<_> = self
            .pages
            .iter()
            .filter_map(|page| page.entry.as_deref())
            .chain([crate::WORKER])
            .collect();
        entries.sort_unstable();
        entries.dedup();
        entries
    }

    pub fn render(
        mut self,
        locales: &Locales,
        assets: &Assets,
        bundle: &mut Bundle,
    ) -> Result<Routes> {
        let mut languages: Vec<_> = locales.catalogues().keys().cloned().collect();
        languages.sort_by_key(|tag| tag != locales::SOURCE);
        let mut pages: Vec<_> =
            self.pages.into_iter().map(|page| Route { page, shells: BTreeMap::new() }).collect();

        let addresses = assets.addresses.clone();
        self.templates.add_function("asset", move |name: &str| match addresses.get(name) {
            Some(address) => Ok(Value::from_safe_string(address.clone())),
            None => {
                Err(Error::new(ErrorKind::InvalidOperation, format!("there is no asset `{name}`")))
            }
        });
        for (tag, catalogue) in locales.catalogues() {
            let catalogue = catalogue.clone();
            self.templates.add_function("t", move |key: &str| match catalogue.get(key) {
                Some(Pattern::Text(text)) => Ok(text.clone()),
                _ => Err(Error::new(
                    ErrorKind::InvalidOperation,
                    format!("there is no plain message `{key}`"),
                )),
            });
            for Route { page, shells } in &mut pages {
                let values = context! { language => tag, entry => page.entry, with => page.with };
                let html = self.templates.get_template(&page.template)?.render(values)?;
                let html = html.lines().map(str::trim_start).collect::<Vec<_>>().join("\n");
                let name = page.template.replace(".html", &format!(".{tag}.html"));
                shells.insert(tag.clone(), bundle.add_hashed(&name, html.into()));
            }
        }
        Ok(Routes { languages, pages })
    }
}
