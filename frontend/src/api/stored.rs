//! What the online pages keep in local storage under names that they do not know in advance.

use js_sys::Object;
use serde::de::DeserializeOwned;

use crate::{host, storage};

/// The names of the entries that start with `prefix`.
pub fn names(prefix: &str) -> Vec<String> {
    storage::names().into_iter().filter(|name| name.starts_with(prefix)).collect()
}

/// `None` when the entry is missing or damaged.
pub fn read_json<T: DeserializeOwned>(name: &str) -> Option<T> {
    serde_json::from_str(&storage::read(name)?).ok()
}

/// An earlier playground stored its tabs and its history, with any token or password in them.
pub fn remove_playground_tabs() {
    let Ok(Some(storage)) = host::window().local_storage() else { return };
    let keys = Object::keys(&storage).into_iter().filter_map(|key| key.as_string());
    for key in keys.filter(|key| key.starts_with("graphiql:")) {
        _ = storage.remove_item(&key);
    }
}
