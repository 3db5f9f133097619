//! Tells the service worker which files make up this release.

use std::path::Path;

use anyhow::Result;
use serde_json::json;

use crate::{
    assets::Assets,
    bundle::{Bundle, fingerprint},
    pages::Routes,
    sources,
};

/// Of no use without a server, or to a running app. The opening book is fetched only when needed.
const NOT_CACHED: [&str; 3] = ["static/playground/", ".txt", ".book"];

pub fn add_service_worker(
    frontend: &Path,
    routes: &Routes,
    assets: &Assets,
    bundle: &mut Bundle,
) -> Result<()> {
    let cached = assets
        .addresses
        .iter()
        .filter(|(name, _)| !NOT_CACHED.iter().any(|part| name.contains(part)));
    let shells = routes.pages.iter().flat_map(|route| route.shells.values());
    let mut files: Vec<&str> =
        cached.map(|(_, address)| address).chain(shells).map(String::as_str).collect();
    files.sort_unstable();
    files.dedup();

    let release =
        json!({ "id": fingerprint(files.concat().as_bytes()), "files": files, "routes": routes });
    let worker = sources::read_text(&frontend.join("service-worker/service-worker.js"))?;
    bundle.add_fixed("/service-worker.js", format!("const release = {release};\n{worker}").into());
    Ok(())
}
