//! Finds a request's token in its headers or cookies, and decides whether to trust a cookie.

use axum::http::HeaderMap;
use axum::http::header::{AUTHORIZATION, COOKIE, ORIGIN};

use super::cookies::Jar;
use super::origin;
use crate::accounts::Session;
use crate::app::App;
use crate::platform::error::{Error, Result};

/// What a browser sends to a proxy that has asked it to sign in.
const PROXY_SCHEMES: [&str; 4] = ["basic", "digest", "negotiate", "ntlm"];

pub enum Credential {
    None,
    /// The whole value of an `Authorization` header.
    Authorization(String),
    /// The token in this site's own cookie.
    Cookie(String),
    /// The tokens in cookies that may be another site's.
    OtherCookies(Vec<String>),
    /// A cookie from one of this site's pages, which was not opened at the public URL.
    Misdirected,
}

impl Credential {
    /// A browser sends cookies with requests that other sites make too, so they are used only from
    /// the app's own origin. A request that only reads may also have no origin, as a same-origin
    /// GET has none.
    pub fn of(headers: &HeaderMap, app: &App, only_reads: bool) -> Self {
        if let Some(value) = headers.get(AUTHORIZATION) {
            let value = String::from_utf8_lossy(value.as_bytes());
            let scheme = value.split(' ').next().unwrap_or_default().to_lowercase();
            if !PROXY_SCHEMES.contains(&scheme.as_str()) {
                return Self::Authorization(value.into());
            }
        }
        if !headers.contains_key(COOKIE) {
            return Self::None;
        }
        let jar = Jar::of(headers, app);
        let is_own = match headers.contains_key(ORIGIN) {
            true => origin::is_own(headers, &app.platform.config),
            false => only_reads,
        };
        let is_tagged_for_origin =
            app.platform.config.public_url.is_none() && origin::of(headers).is_some();
        match jar.own() {
            Some("") => Self::None,
            Some(token) if is_own || is_tagged_for_origin => Self::Cookie(token.into()),
            Some(_) if origin::is_same(headers) => Self::Misdirected,
            None if is_own => Self::OtherCookies(jar.others().map(Into::into).collect()),
            _ => Self::None,
        }
    }

    pub async fn session(&self, app: &App) -> Result<Option<Session>> {
        Ok(self.session_and_token(app).await?.map(|(session, _)| session))
    }

    pub async fn session_and_token(&self, app: &App) -> Result<Option<(Session, &str)>> {
        let token = match self {
            Self::None => return Ok(None),
            Self::Misdirected => return Err(Error::NotAtPublicUrl),
            Self::Cookie(token) => token,
            Self::Authorization(value) => match value.split_once(' ') {
                Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => token.trim(),
                _ => return Err(Error::InvalidToken),
            },
            Self::OtherCookies(tokens) => {
                for token in tokens {
                    match app.accounts.authenticate(token).await {
                        Err(Error::InvalidToken) => {}
                        found => return found.map(|session| Some((session, token.as_str()))),
                    }
                }
                return Ok(None);
            }
        };
        Ok(Some((app.accounts.authenticate(token).await?, token)))
    }
}
