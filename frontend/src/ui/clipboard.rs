use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::toast;
use crate::{host, t};

/// Copies the full address of `path` and says so.
pub fn copy_link(path: &str) {
    copy(host::absolute(path), t!("link-copied"), t!("link-copy-by-hand"));
}

/// Copies `text` and says that it is `done`. Where the clipboard is unavailable, as it is over plain HTTP,
/// shows it to copy `by_hand`.
pub fn copy(text: String, done: String, by_hand: String) {
    let window = host::window();
    let writing = window
        .is_secure_context()
        .then(|| JsFuture::from(window.navigator().clipboard().write_text(&text)));
    spawn_local(async move {
        let copied = match writing {
            Some(writing) => writing.await.is_ok(),
            None => false,
        };
        if copied {
            toast::success(done);
        } else {
            let _ = window.prompt_with_message_and_default(&by_hand, &text);
        }
    });
}
