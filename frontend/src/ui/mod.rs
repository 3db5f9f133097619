//! The pieces that pages share. Their styles are in `styles/base`.

pub mod account;
pub mod chat;
mod clipboard;
pub mod connection;
mod controls;
mod dialog;
mod file_button;
pub mod form;
mod game_row;
pub mod moderation;
mod page;
pub mod paging;
mod placeholders;
pub mod player;
pub mod recovery;
pub mod safety;
mod saved_list;
pub mod sound;
pub mod toast;
pub mod words;

pub use clipboard::{copy, copy_link};
pub use controls::{FormDialog, blocked_page, button, use_value};
pub use dialog::{Dialog, use_dialog};
pub use file_button::FileButton;
pub use game_row::{Downloads, GameRow};
pub use page::{AccountSlot, announce, icon, set_site_name, use_intro, use_playing, use_title};
pub use placeholders::{Empty, Failed, Later, Loading};
pub use player::{Player, PlayerName};
pub use saved_list::{SavedItem, SavedList};
pub(crate) use toast::Toasts;
