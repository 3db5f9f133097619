//! The part of `/settings` that is for programs: API tokens, and making an account a bot's.

mod bot_account;
mod new_token;
mod operations;
mod scope;
mod secret_dialog;
mod token_row;
mod tokens;

pub use bot_account::BotAccount;
pub use tokens::ApiTokens;
