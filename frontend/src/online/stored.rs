//! What the online pages keep in local storage under names that they do not know in advance.

use js_sys::Object;
use serde::de::DeserializeOwned;

use crate::{host, storage};

/// Every key in local storage.
fn keys() -> Vec<String> {
    let storage = host::window().local_storage().ok().flatten();
    let keys = storage.map(|storage| Object::keys(&storage)).unwrap_or_default();
    keys.iter().filter_map(|key| key.as_string()).collect()
}

/// The names that start with `prefix`, as [`storage`] takes them.
pub fn names(prefix: &str) -> Vec<String> {
    let start = storage::key(prefix);
    keys().iter().filter_map(|key| Some(format!("{prefix}{}", key.strip_prefix(&start)?))).collect()
}

/// `None` when the entry is missing or damaged.
pub fn read_json<T: DeserializeOwned>(name: &str) -> Option<T> {
    serde_json::from_str(&storage::read(name)?).ok()
}

/// An earlier playground stored its tabs and its history, with any token or password in them.
pub fn remove_playground_tabs() {
    let Ok(Some(storage)) = host::window().local_storage() else { return };
    for key in keys().iter().filter(|key| key.starts_with("graphiql:")) {
        _ = storage.remove_item(key);
    }
}
