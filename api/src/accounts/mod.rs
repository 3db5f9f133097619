//! Players: signing up and in, their sessions, and changing or ending an account.

mod avatars;
mod deletion;
mod directory;
mod entry;
mod export;
mod guesses;
mod keys;
mod naming;
mod operator;
mod passwords;
mod scopes;
mod sessions;
mod settings;
mod tokens;
mod upgrade;
mod usernames;

pub use avatars::generated_avatar;
pub use entry::SignedIn;
pub use guesses::Guesses;
pub use keys::Keys;
pub use operator::{reset_password, set_moderator};
pub use passwords::Passwords;
pub use scopes::{Grant, Scope, Scopes};
pub use sessions::{LIFETIME as SESSION_LIFETIME, Session, Sessions};
