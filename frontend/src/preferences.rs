//! The choices that belong to this device, not to an account.

use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::{host, storage};

/// Each language by its tag and its own name for itself.
pub const LANGUAGES: [(&str, &str); 3] =
    [("en-US", "English"), ("fr-FR", "Français"), ("ar-SA", "العربية")];

/// Also read by `static/scripts/theme.js`.
const THEME: &str = "v1.theme";

#[derive(Clone, Copy, PartialEq)]
pub struct Switch {
    name: &'static str,
    starts_on: bool,
}

pub const SOUNDS: Switch = Switch { name: "v1.sounds", starts_on: false };
pub const CONFIRM_MOVES: Switch = Switch { name: "v1.confirm-moves", starts_on: false };
pub const CONFIRM_SMALL_CELLS: Switch = Switch { name: "v1.confirm-small-cells", starts_on: true };
pub const SHOW_SHIPS: Switch = Switch { name: "v1.show-ships", starts_on: true };
/// Whether someone was signed in at the last visit. Also read by `static/scripts/theme.js`.
pub const RETURNING: Switch = Switch { name: "v1.returning", starts_on: false };
/// Also read by `static/scripts/telemetry.js`.
pub const TELEMETRY: Switch = Switch { name: "v1.telemetry", starts_on: true };

impl Switch {
    pub fn is_on(self) -> bool {
        storage::read(self.name).map_or(self.starts_on, |value| value == "on")
    }

    /// Whether the choice was kept.
    pub fn set(self, on: bool) -> bool {
        storage::write(self.name, if on { "on" } else { "off" })
    }
}

/// `system`, `light`, `dark` or `contrast`.
pub fn theme() -> String {
    let known = |name: &String| ["light", "dark", "contrast"].contains(&name.as_str());
    storage::read(THEME).filter(known).unwrap_or_else(|| "system".into())
}

/// Whether the choice was kept. It shows either way.
pub fn set_theme(name: &str) -> bool {
    host::apply_theme(name);
    storage::write(THEME, name)
}

/// Reloads the page in another language. The choice is a cookie, because the server picks the shell.
pub fn set_language(tag: &str) {
    let cookie = format!("gridfold-language={tag}; Path=/; Max-Age=34560000; SameSite=Lax");
    let _ = js_sys::Reflect::set(&host::document(), &"cookie".into(), &cookie.into());
    let remembered = JsFuture::from(host::remember_language(tag));
    spawn_local(async {
        let _ = remembered.await;
        let _ = host::window().location().reload();
    });
}
