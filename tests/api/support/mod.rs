//! A real server on a database of its own, and clients for it.

mod browser;
mod client;
mod database;
mod monitored;
mod process;
pub mod raw;
mod site;
mod socket;

use std::time::Duration;

pub use browser::Browser;
pub use client::*;
pub use database::Database;
pub use monitored::Monitored;
pub use process::{Process, gridfold};
pub use serde_json::{Value, json};
pub use site::Site;
pub use socket::Socket;

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Asks again until the answer is yes.
pub async fn eventually(what: &str, mut check: impl AsyncFnMut() -> bool) {
    let poll = async {
        while !check().await {
            tokio::time::sleep(Duration::from_millis(25)).await;
        }
    };
    assert!(tokio::time::timeout(PATIENCE, poll).await.is_ok(), "it never happened: {what}");
}

/// One field of each item of a list.
pub fn each(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("not a string: {value}")).into()
}

pub fn fault_message(reply: &Value) -> String {
    text(&reply["errors"][0]["message"])
}

/// Waits until every message of the outbox has been handled, but for those set for a later time.
pub async fn outbox_is_empty(site: &Site) {
    let due =
        format!("SELECT topic FROM outbox WHERE attempts > 0 OR due_at <= {}", site.time.now().0);
    let is_empty = async || site.database.strings(&due).await.is_empty();
    eventually("the outbox empties", is_empty).await;
}
