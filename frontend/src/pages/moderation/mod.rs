//! `/moderation`, and the moderators' controls on other pages.

mod delete_button;
mod lookup;
mod operations;
mod report_card;
mod reports;
mod role;
mod sanctions;
mod screen;

pub use delete_button::DeleteButton;
pub use operations::Subject;
pub use role::use_is_moderator;
pub use sanctions::Sanctions;
pub use screen::Moderation;
