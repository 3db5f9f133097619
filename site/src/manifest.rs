//! The bundle's `manifest.json`, as `gridfold-bundler` writes it.

use std::collections::HashMap;

use axum::http::Uri;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Manifest {
    pub routes: Routes,
    /// By address.
    pub files: HashMap<String, File>,
}

#[derive(Deserialize)]
pub struct Routes {
    /// The default comes first.
    pub languages: Vec<String>,
    pages: Vec<Page>,
}

#[derive(Deserialize)]
pub struct Page {
    paths: Vec<String>,
    query: Option<String>,
    /// Directives added to the content security policy.
    pub policy: Option<String>,
    /// Whether other sites may show it in a frame.
    #[serde(default)]
    pub embedded: bool,
    /// The address of the page's HTML in each language.
    pub shells: HashMap<String, String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct File {
    pub content_type: String,
    pub fingerprint: String,
    pub immutable: bool,
    /// Whether `.br` and `.gz` copies lie beside it.
    pub compressed: bool,
}

impl Routes {
    pub fn page_at(&self, uri: &Uri) -> Option<&Page> {
        let has =
            |wanted: &String| uri.query().unwrap_or_default().split('&').any(|pair| pair == wanted);
        self.pages.iter().find(|page| {
            page.paths.iter().any(|pattern| fits(pattern, uri.path()))
                && page.query.as_ref().is_none_or(has)
        })
    }

    pub fn not_found(&self) -> Option<&Page> {
        self.pages.iter().find(|page| page.paths.is_empty())
    }
}

fn fits(pattern: &str, path: &str) -> bool {
    let mut segments = path.split('/');
    let all_fit = pattern.split('/').all(|wanted| {
        segments.next().is_some_and(|segment| {
            if wanted == "*" { !segment.is_empty() } else { segment == wanted }
        })
    });
    all_fit && segments.next().is_none()
}
