//! The part of `/settings` that belongs to an account.

mod avatar_field;
mod blocked_players;
mod delete_dialog;
mod name_form;
mod operations;
mod password_form;
mod picture;
mod sections;
mod sign_up_offer;
mod your_data;

pub use sections::AccountSettings;
