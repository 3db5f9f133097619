//! Reads and writes whole databases. No table is named here: the migrations say what there is.

mod import;
mod layout;
mod shapes;
mod snapshot;

pub use import::Import;
pub use shapes::{Column, Datum, Kind, Row, Table};
pub use snapshot::Snapshot;
