//! The rows that are read from a backup come back the same from a new one.

#![no_main]
#![allow(dead_code, reason = "the server uses the rest")]

#[path = "../../api/src/backup/format.rs"]
mod format;
#[path = "../../api/src/platform/store/transfer/shapes.rs"]
pub mod shapes;
mod platform {
    pub mod store {
        pub use crate::shapes as transfer;
    }
}

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use format::{Flaw, Header, Reader, Writer};
use shapes::Row;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    _ = read(text);
    // Mutations would hardly ever get past gzip.
    let mut file = GzEncoder::new(Vec::new(), Compression::none());
    file.write_all(text).unwrap();
    let Ok((header, rows, _)) = read(&file.finish().unwrap()) else { return };

    let mut writer = Writer::begin(Vec::new(), &header).unwrap();
    rows.iter().for_each(|row| writer.row(row.clone()).unwrap());
    let again = read(&writer.finish().unwrap()).unwrap();
    // As text, in which NaN equals itself.
    assert_eq!(format!("{again:?}"), format!("{:?}", (header, rows, true)));
});

/// With whether the checksum holds.
fn read(file: &[u8]) -> Result<(Header, Vec<Row>, bool), Flaw> {
    let (mut reader, header) = Reader::begin(file)?;
    let tables = header.tables.iter().flat_map(|it| (0..it.rows).map(|_| &it.table));
    let rows = tables.map(|table| reader.row(table)).collect::<Result<_, _>>()?;
    Ok((header, rows, reader.finish().is_ok()))
}
