//! A browser's cookies for one host, which all of that host's ports share.

use std::collections::BTreeMap;

use reqwest::header::{COOKIE, SET_COOKIE};

use super::{Client, Value, json};

#[derive(Default, Clone)]
pub struct Browser {
    pub cookies: BTreeMap<String, String>,
}

impl Browser {
    /// From a page of the site that `visitor` is at.
    pub async fn ask(&mut self, visitor: &Client, query: &str) -> Value {
        self.ask_from(&visitor.url, visitor, query).await
    }

    pub async fn ask_from(&mut self, origin: &str, visitor: &Client, query: &str) -> Value {
        let request = visitor.post().header("origin", origin).header(COOKIE, self.header());
        let reply = request.json(&json!({ "query": query })).send().await.unwrap();
        for line in reply.headers().get_all(SET_COOKIE) {
            let cookie = cookie::Cookie::parse(line.to_str().unwrap()).unwrap();
            match cookie.max_age().is_some_and(|age| age.is_zero()) {
                true => self.cookies.remove(cookie.name()),
                false => self.cookies.insert(cookie.name().into(), cookie.value().into()),
            };
        }
        reply.json().await.unwrap()
    }

    pub fn header(&self) -> String {
        self.cookies.iter().map(|(name, value)| format!("{name}={value}; ")).collect()
    }

    /// Returns the new guest's id.
    pub async fn become_guest(&mut self, visitor: &Client) -> Value {
        let mut reply = self.ask(visitor, "mutation { signInAsGuest { player { id } } }").await;
        reply["data"]["signInAsGuest"]["player"]["id"].take()
    }

    /// The viewer's id, or null.
    pub async fn viewer(&mut self, visitor: &Client) -> Value {
        self.ask(visitor, "{ viewer { id } }").await["data"]["viewer"]["id"].take()
    }
}
