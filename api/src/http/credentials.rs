//! Tokens in headers and cookies, and when a cookie counts.

use axum::http::header::{AUTHORIZATION, COOKIE, HOST, ORIGIN};
use axum::http::{HeaderMap, HeaderValue, Uri};
use cookie::{Cookie, SameSite};

use super::remote::Remote;
use crate::Config;
use crate::accounts::{SESSION_LIFETIME, Session};
use crate::app::App;
use crate::error::{Error, Result};
use crate::graphql::CookieChange;

const NAME: &str = "gridfold_session";

pub enum Credential {
    None,
    /// The whole value of an `Authorization` header.
    Authorization(String),
    Cookie(String),
}

impl Credential {
    /// A browser sends the cookie with requests that other sites make too, so it counts only from
    /// the app's own origin. A request that only reads may also have no origin, as a same-origin
    /// GET has none.
    pub fn of(headers: &HeaderMap, config: &Config, only_reads: bool) -> Self {
        if let Some(value) = headers.get(AUTHORIZATION) {
            return Self::Authorization(String::from_utf8_lossy(value.as_bytes()).into());
        }
        let counts =
            headers.get(ORIGIN).map_or(only_reads, |origin| is_own(origin, headers, config));
        let lines =
            headers.get_all(COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
        let mut cookies = lines.flat_map(Cookie::split_parse).flatten();
        let cookie = cookies.find(|cookie| cookie.name() == NAME && !cookie.value().is_empty());
        cookie.filter(|_| counts).map_or(Self::None, |cookie| Self::Cookie(cookie.value().into()))
    }

    pub async fn session(&self, app: &App) -> Result<Option<Session>> {
        let token = match self {
            Self::None => return Ok(None),
            Self::Cookie(token) => token,
            Self::Authorization(value) => match value.split_once(' ') {
                Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => token.trim(),
                _ => return Err(Error::InvalidToken),
            },
        };
        app.authenticate(token).await.map(Some)
    }
}

pub fn is_own(origin: &HeaderValue, headers: &HeaderMap, config: &Config) -> bool {
    let Ok(origin) = Uri::try_from(origin.as_bytes()) else { return false };
    if let Some(public) = &config.public_url {
        return origin.scheme() == public.scheme() && origin.authority() == public.authority();
    }
    let host = headers.get(HOST).and_then(|host| host.to_str().ok());
    origin.scheme().is_some()
        && origin.authority().zip(host).is_some_and(|(origin, host)| origin == host)
}

pub fn set_cookie(
    change: CookieChange,
    headers: &HeaderMap,
    remote: Remote,
    config: &Config,
) -> Option<HeaderValue> {
    let (token, lifetime) = match change {
        CookieChange::Set(token) => (token, SESSION_LIFETIME),
        CookieChange::Clear => (String::new(), 0),
    };
    let origin = headers.get(ORIGIN).filter(|_| config.public_url.is_none());
    let is_https = remote.is_https || origin.is_some_and(|it| it.as_bytes().starts_with(b"https:"));
    let cookie = Cookie::build((NAME, token))
        .path("/")
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(is_https)
        .max_age(cookie::time::Duration::milliseconds(lifetime));
    cookie.to_string().try_into().ok()
}
