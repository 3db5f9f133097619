//! A browser's cookies for this site.
//!
//! Browsers send a host's cookies to all of its ports, so each name ends in a tag: a keyed hash of
//! the address of the page that signed in. Other sites on the host then leave these cookies alone.
//! When a proxy has hidden `Host`, a tag that matches `Origin` also proves that the request is from
//! this site: CORS never allows credentials, so no other site's page can get a cookie with its tag.

use axum::http::header::{COOKIE, HOST, ORIGIN};
use axum::http::{HeaderMap, HeaderValue};
use cookie::{Cookie, SameSite};
use domain::{Millis, PlayerId};

use super::origin::{self, host_and_port};
use crate::accounts::SESSION_LIFETIME;
use crate::app::App;

const SESSION: &str = "gridfold_session";
/// Holds a signed mark for each player that this browser has signed in as. It survives a sign-out.
const DEVICE: &str = "gridfold_device";
/// The most cookies of other sites that are tried, and the most marks that are kept.
const MAX_ENTRIES: usize = 8;

pub struct Jar {
    tag: String,
    cookies: Vec<(String, String)>,
}

impl Jar {
    pub fn of(headers: &HeaderMap, app: &App) -> Self {
        let page = app.platform.config.public_url.clone().or_else(|| origin::of(headers));
        let host = || Some(headers.get(HOST)?.to_str().ok()?.to_lowercase());
        let host = page.as_ref().and_then(host_and_port).or_else(host).unwrap_or_default();

        let lines =
            headers.get_all(COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
        let ours = lines
            .flat_map(Cookie::split_parse)
            .flatten()
            .filter(|it| it.name().starts_with("gridfold_"));
        let cookies = ours.map(|cookie| (cookie.name().into(), cookie.value().into())).collect();
        Self { tag: app.platform.id_key.tag("cookie", &host), cookies }
    }

    /// The token under this site's own name. It is empty after a sign-out.
    pub fn own(&self) -> Option<&str> {
        self.get(SESSION)
    }

    /// The tokens under other names: another site's, this site's from when it had another address,
    /// or from when the name had no tag.
    pub fn others(&self) -> impl Iterator<Item = &str> {
        let is_other = |name: &str| name.starts_with(SESSION) && !name.ends_with(&self.tag);
        let others =
            self.cookies.iter().filter(move |(name, token)| is_other(name) && !token.is_empty());
        others.map(|(_, token)| token.as_str()).take(MAX_ENTRIES)
    }

    /// Newest first.
    pub fn marks(&self) -> impl Iterator<Item = &str> {
        self.get(DEVICE).into_iter().flat_map(|marks| marks.split('.')).take(MAX_ENTRIES)
    }

    pub fn sign_in(
        &self,
        app: &App,
        player: PlayerId,
        token: &str,
        is_secure: bool,
    ) -> Vec<HeaderValue> {
        let mark = app.accounts.device_mark(player);
        let marks = [mark.as_str()].into_iter().chain(self.marks().filter(|&it| it != mark));
        let marks = marks.take(MAX_ENTRIES).collect::<Vec<_>>().join(".");
        let cookies = [(SESSION, token), (DEVICE, &marks)].into_iter();
        cookies
            .filter_map(|(kind, value)| self.header(kind, value, SESSION_LIFETIME, is_secure))
            .collect()
    }

    /// If the browser has session cookies under other names, this site's is emptied and not removed.
    /// Otherwise the next request would fall back to one of those and be signed in again.
    pub fn sign_out(&self, is_secure: bool) -> Vec<HeaderValue> {
        let lifetime = self.others().next().map_or(0, |_| SESSION_LIFETIME);
        self.header(SESSION, "", lifetime, is_secure).into_iter().collect()
    }

    fn get(&self, kind: &str) -> Option<&str> {
        let name = format!("{kind}_{}", self.tag);
        self.cookies.iter().find(|(it, _)| *it == name).map(|(_, value)| value.as_str())
    }

    fn header(
        &self,
        kind: &str,
        value: &str,
        lifetime: Millis,
        is_secure: bool,
    ) -> Option<HeaderValue> {
        let cookie = Cookie::build((format!("{kind}_{}", self.tag), value))
            .path("/")
            .http_only(true)
            .same_site(SameSite::Lax)
            .secure(is_secure)
            .max_age(cookie::time::Duration::milliseconds(lifetime));
        cookie.to_string().try_into().ok()
    }
}

/// Without a public URL, a proxy may not report TLS, so the scheme in `Origin` decides.
pub fn is_page_secure(headers: &HeaderMap, app: &App) -> bool {
    let origin = headers.get(ORIGIN).filter(|_| app.platform.config.public_url.is_none());
    origin.is_some_and(|origin| origin.as_bytes().starts_with(b"https:"))
}
