//! Players: signing up and in, their sessions, and changing or ending an account.

mod avatars;
mod directory;
mod entry;
mod export;
mod keys;
mod operator;
mod passwords;
mod scopes;
mod sessions;
mod settings;
mod tokens;
mod usernames;

pub use avatars::generated_avatar;
pub use entry::SignedIn;
pub use keys::Keys;
pub use operator::{reset_password, set_moderator};
pub use passwords::Passwords;
pub use scopes::{Grant, Scope, Scopes};
pub use sessions::{LIFETIME as SESSION_LIFETIME, Session, Sessions};
