//! Picks a language and an encoding from what a request accepts.

use axum::http::{HeaderMap, HeaderName, header};

/// Set by the settings page.
const LANGUAGE_COOKIE: &str = "gridfold-language=";

pub struct Encoding {
    pub name: &'static str,
    pub suffix: &'static str,
}

/// Smallest first.
const ENCODINGS: [Encoding; 2] =
    [Encoding { name: "br", suffix: ".br" }, Encoding { name: "gzip", suffix: ".gz" }];

pub fn encoding(headers: &HeaderMap) -> Option<Encoding> {
    let accepted = accepted(headers, header::ACCEPT_ENCODING);
    ENCODINGS
        .into_iter()
        .find(|encoding| accepted.iter().any(|name| name.eq_ignore_ascii_case(encoding.name)))
}

/// The chosen language, or else the browser's best in any region, or else the first on offer.
pub fn language<'a>(headers: &HeaderMap, offered: &'a [String]) -> Option<&'a String> {
    let chosen = items(headers, header::COOKIE, ';')
        .filter_map(|cookie| cookie.strip_prefix(LANGUAGE_COOKIE));
    let primary = |tag: &str| tag.split('-').next().map(str::to_ascii_lowercase);
    let offer = |wanted: &str| {
        let exact = offered.iter().find(|tag| tag.eq_ignore_ascii_case(wanted));
        exact.or_else(|| offered.iter().find(|tag| primary(tag) == primary(wanted)))
    };
    chosen.chain(accepted(headers, header::ACCEPT_LANGUAGE)).find_map(offer).or(offered.first())
}

pub fn items(headers: &HeaderMap, name: HeaderName, separator: char) -> impl Iterator<Item = &str> {
    let values = headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    values.flat_map(move |value| value.split(separator)).map(str::trim)
}

/// The entries of an `Accept-…` header, best first, without those of weight 0.
fn accepted(headers: &HeaderMap, name: HeaderName) -> Vec<&str> {
    let mut weighted: Vec<(&str, f32)> = items(headers, name, ',')
        .filter_map(|item| match item.split_once(';') {
            Some((name, weight)) => {
                Some((name.trim(), weight.trim().strip_prefix("q=")?.parse().ok()?))
            }
            None => Some((item, 1.0)),
        })
        .filter(|&(_, weight)| weight > 0.0)
        .collect();
    weighted.sort_by(|a, b| b.1.total_cmp(&a.1));
    weighted.into_iter().map(|(name, _)| name).collect()
}
