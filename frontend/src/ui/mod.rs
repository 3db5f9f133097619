//! The parts that every page shares. Their looks are in `styles/base`.

mod account_slot;
mod announcer;
mod clipboard;
mod dialog;
mod empty;
mod failed;
mod file_button;
mod icon;
mod later;
mod loading;
mod page;
mod saved_list;
pub mod sound;
pub mod toast;

pub use account_slot::AccountSlot;
pub use announcer::announce;
pub use clipboard::{copy, copy_link};
pub use dialog::Dialog;
pub use empty::Empty;
pub use failed::Failed;
pub use file_button::FileButton;
pub use icon::icon;
pub use later::Later;
pub use loading::Loading;
pub use page::{use_intro, use_playing, use_title};
pub use saved_list::{SavedItem, SavedList};
pub(crate) use toast::Toasts;
