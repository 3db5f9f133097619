//! Serves the web app.

use std::path::PathBuf;

/// Every route of the web app, and the fallback. `web_dir` replaces the embedded files.
pub fn router(_web_dir: Option<PathBuf>) -> anyhow::Result<axum::Router> {
    Ok(axum::Router::new())
}
