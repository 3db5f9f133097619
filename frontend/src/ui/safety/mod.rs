//! What any player can do about another: block them, and report them.

mod block_button;
mod operations;
mod report_form;

pub use block_button::BlockButton;
pub use report_form::ReportForm;
