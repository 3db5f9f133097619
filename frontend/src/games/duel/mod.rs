//! The page of a duel.

mod commentary;
mod firing;
mod fleet_strip;
mod placing;
mod reducer;
mod rules_fields;
mod table;
mod waters;

pub use rules_fields::DuelRulesFields;
pub use table::DuelTable;
