use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::toast;
use crate::{host, t};

/// Copies the full address of `path` and says so. Where the clipboard is shut, as it is over plain
/// HTTP, shows the address to copy by hand.
pub fn copy_link(path: &str) {
    let link = host::absolute(path);
    let window = host::window();
    let writing = window
        .is_secure_context()
        .then(|| JsFuture::from(window.navigator().clipboard().write_text(&link)));
    spawn_local(async move {
        let copied = match writing {
            Some(writing) => writing.await.is_ok(),
            None => false,
        };
        if copied {
            toast::success(t!("link-copied"));
        } else {
            let _ = window.prompt_with_message_and_default(&t!("link-copy-by-hand"), &link);
        }
    });
}
