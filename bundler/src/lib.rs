//! Turns `frontend/` into the files that browsers download.
//!
//! The result is a folder with a `manifest.json`, which says what to serve at each address, and the
//! files that it names. `gridfold-site` serves such a folder, or embeds it in the binary.

mod assets;
mod bundle;
mod components;
mod fluent;
mod locales;
mod offline;
mod pages;
mod sources;
mod wasm;

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::{assets::Assets, bundle::Bundle, locales::Locales, pages::Pages};

/// The entry that belongs to no page: the engine, which any page may start.
const WORKER: &str = "worker";
/// An entry without this string never calls the API, and so needs no words for the server's refusals.
const API_PATH: &str = "/graphql";

/// What a build favours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Small downloads: link-time optimisation, brotli and gzip.
    Release,
    /// A short wait: no optimisation and no compression.
    Dev,
}

/// One build of the web app.
#[derive(Debug)]
pub struct Build {
    /// The folder that holds `frontend/`.
    pub workspace: PathBuf,
    /// Where cargo builds the wasm. It must not be a folder that a running cargo has locked.
    pub target_dir: PathBuf,
    pub mode: Mode,
    /// Builds this entry and its pages alone.
    pub only: Option<String>,
}

impl Build {
    /// Builds the app into `out`, replacing an earlier bundle there.
    pub fn write_to(&self, out: &Path) -> Result<()> {
        let frontend = self.workspace.join("frontend");
        // The quick checks come before the slow compiler.
        let locales = Locales::load(&frontend.join("locales"))?;
        locales.check_usage(&frontend.join("src"))?;
        let pages = Pages::load(&frontend, self.only.as_deref())?;

        let mut bundle = Bundle::default();
        let mut assets = Assets::publish(&frontend, &mut bundle)?;
        for name in ["connect-four.book", "shipped.puzzles"] {
            assets.add(
                &mut bundle,
                name,
                sources::read(&self.workspace.join("engine/data").join(name))?,
            );
        }
        for entry in wasm::compile(self, &pages.entries())? {
            for (tag, catalogue) in locales.catalogues().iter().filter(|_| entry.name != WORKER) {
                let used =
                    locales::used_by(catalogue, &entry.literals, entry.literals.contains(API_PATH));
                let messages = serde_json::to_vec(&used)?;
                assets.add(&mut bundle, &format!("messages/{}.{tag}.json", entry.name), messages);
            }
            assets.add(&mut bundle, &format!("entries/{}.js", entry.name), entry.glue);
            let address =
                assets.add(&mut bundle, &format!("entries/{}.wasm", entry.name), entry.module);
            components::write(
                &entry.artifact.with_extension("components.json"),
                &address,
                &entry.components,
            )?;
        }
        let routes = pages.render(&locales, &assets, &mut bundle)?;
        offline::add_service_worker(&frontend, &routes, &assets, &mut bundle)?;
        bundle.write(out, &routes, self.mode)
    }
}
