//! Prerenders the HTML shell of each page in `pages.json` and of each game in `games/`, in each
//! language.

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

#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Page {
    /// A `*` stands for any one segment. The page without paths answers unknown addresses.
    paths: Vec<String>,
    /// A `name=value` that the address must also have. The first page that matches wins.
    query: Option<String>,
    template: String,
    /// The binary of `frontend` that runs on the page.
    entry: Option<String>,
    /// Whether the page opens from the offline cache without asking the server.
    #[serde(default)]
    on_device: bool,
    /// Whether other sites may show it in a frame.
    #[serde(default)]
    embedded: bool,
    /// Directives that this page adds to the content security policy.
    policy: Option<String>,
    /// The slug of the game that the template gets as `game`.
    #[serde(skip_serializing)]
    game: Option<String>,
    /// Values for the template.
    #[serde(default, skip_serializing)]
    with: serde_json::Value,
}

/// The file `games/<slug>.json`: a game's card on the home page, and its page on the device.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Game {
    #[serde(skip_deserializing)]
    slug: String,
    /// The cards are sorted by this.
    order: u32,
    /// In the notation of `pages/parts/picture.html`.
    picture: Vec<String>,
    /// Whether the new-game dialog offers it.
    online: bool,
    /// Gives it the page `/game?preset=<slug>`.
    device: Option<DevicePage>,
    /// The address of a page of its own instead.
    address: Option<String>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct DevicePage {
    entry: String,
    rows: u8,
    columns: u8,
}

impl Game {
    fn load_all(folder: &Path) -> Result<Vec<Self>> {
        let mut games = Vec::new();
        for file in if folder.is_dir() { sources::list(folder)? } else { Vec::new() } {
            let game: Self = serde_json::from_slice(&sources::read(&folder.join(&file))?)
                .map_err(|error| anyhow!("in games/{file}: {error}"))?;
            games.push(Self { slug: file.trim_end_matches(".json").into(), ..game });
        }
        games.sort_by_key(|game| game.order);
        Ok(games)
    }

    fn page(&self) -> Option<Page> {
        Some(Page {
            paths: vec!["/game".into()],
            query: Some(format!("preset={}", self.slug)),
            template: "device.html".into(),
            entry: Some(self.device.as_ref()?.entry.clone()),
            on_device: true,
            game: Some(self.slug.clone()),
            ..Page::default()
        })
    }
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
    games: Vec<Game>,
    templates: Environment<'static>,
}

impl Pages {
    pub fn load(frontend: &Path, only: Option<&str>) -> Result<Self> {
        let mut pages: Vec<Page> =
            serde_json::from_slice(&sources::read(&frontend.join("pages.json"))?)
                .map_err(|error| anyhow!("in pages.json: {error}"))?;
        let games = Game::load_all(&frontend.join("games"))?;
        pages.splice(..0, games.iter().filter_map(Game::page));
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
        Ok(Self { pages, games, templates })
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
                let game = self.games.iter().find(|game| Some(&game.slug) == page.game.as_ref());
                let values = context! {
                    language => tag, entry => page.entry, embedded => page.embedded, with => page.with, games => self.games, game
                };
                let html = self.templates.get_template(&page.template)?.render(values)?;
                let html = html.lines().map(str::trim_start).collect::<Vec<_>>().join("\n");
                let name = page.template.replace(".html", &format!(".{tag}.html"));
                shells.insert(tag.clone(), bundle.add_hashed(&name, html.into()));
            }
        }
        Ok(Routes { languages, pages })
    }
}
