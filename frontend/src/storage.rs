//! Local storage, which may be blocked or full. Play goes on without it.
//!
//! A name carries the version of its format, as in `v1.theme`, and is stored under `gridfold.`.

use web_sys::Storage;

use crate::host;

fn storage() -> Option<Storage> {
    host::window().local_storage().ok()?
}

pub fn key(name: &str) -> String {
    format!("gridfold.{name}")
}

/// The name of every entry, in no order.
pub fn names() -> Vec<String> {
    let Some(storage) = storage() else { return Vec::new() };
    let prefix = key("");
    let keys = (0..).map_while(|index| storage.key(index).ok()?);
    keys.filter_map(|key| Some(key.strip_prefix(&prefix)?.to_owned())).collect()
}

pub fn read(name: &str) -> Option<String> {
    storage()?.get_item(&key(name)).ok()?
}

/// Whether the value was kept.
pub fn write(name: &str, value: &str) -> bool {
    storage().is_some_and(|storage| storage.set_item(&key(name), value).is_ok())
}

pub fn remove(name: &str) {
    if let Some(storage) = storage() {
        // Storage that refuses this could not have been read either.
        let _ = storage.remove_item(&key(name));
    }
}
