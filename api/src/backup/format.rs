//! The backup file: JSON lines under gzip. `docs/backups.md` describes it.
//!
//! No error quotes the file, which holds secrets.

use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD as BASE64;
use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::platform::store::transfer::{Column, Datum, Kind, Row, Table};

const FORMAT: u64 = 1;
/// The first line is this and the format's number, in every format.
const MAGIC: &str = "gridfold backup ";
/// Far above the longest row, which is the first event of a full marking board.
const LINE_BYTES: u64 = 64 << 20;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Header {
    pub release: String,
    /// In milliseconds since the Unix epoch.
    pub taken_at: i64,
    pub migrations: Vec<String>,
    /// The rows follow in this order.
    pub tables: Vec<Section>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Section {
    #[serde(flatten)]
    pub table: Table,
    pub rows: u64,
}

impl Header {
    pub fn rows(&self) -> u64 {
        self.tables.iter().fold(0, |sum, section| sum.saturating_add(section.rows))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    #[error("it is not a Gridfold backup")]
    Foreign,
    #[error("the backup is from a newer release (it has format {0}). Upgrade Gridfold")]
    Newer(u64),
    #[error("the backup is cut short")]
    CutShort,
    #[error("the backup is damaged: {0}")]
    Damaged(String),
    #[error(transparent)]
    Unreadable(io::Error),
}

impl From<io::Error> for Flaw {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            _ if error.raw_os_error().is_some() => Self::Unreadable(error),
            ErrorKind::UnexpectedEof => Self::CutShort,
            _ => Self::Damaged(error.to_string()),
        }
    }
}

pub struct Writer<W: Write> {
    out: BufWriter<GzEncoder<W>>,
    digest: Sha256,
}

impl<W: Write> Writer<W> {
    pub fn begin(out: W, header: &Header) -> io::Result<Self> {
        let out = BufWriter::new(GzEncoder::new(out, Compression::new(3)));
        let mut writer = Self { out, digest: Sha256::new() };
        writer.line(format!("{MAGIC}{FORMAT}"))?;
        writer.line(serde_json::to_string(header)?)?;
        Ok(writer)
    }

    pub fn row(&mut self, row: Row) -> io::Result<()> {
        self.line(serde_json::to_string(&row.into_iter().map(encode).collect::<Vec<_>>())?)
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.line(last_line(&self.digest))?;
        self.out.into_inner()?.finish()
    }

    fn line(&mut self, line: String) -> io::Result<()> {
        let line = line + "\n";
        self.digest.update(&line);
        self.out.write_all(line.as_bytes())
    }
}

pub struct Reader<R> {
    lines: BufReader<MultiGzDecoder<R>>,
    digest: Sha256,
    lines_read: u64,
}

impl<R: Read> Reader<R> {
    pub fn begin(file: R) -> Result<(Self, Header), Flaw> {
        let lines = BufReader::new(MultiGzDecoder::new(file));
        let mut reader = Self { lines, digest: Sha256::new(), lines_read: 0 };
        let first = reader.line().map_err(|flaw| match flaw {
            Flaw::Damaged(_) if reader.lines.get_ref().header().is_none() => Flaw::Foreign,
            other => other,
        })?;
        match first.strip_prefix(MAGIC).and_then(|format| format.parse().ok()) {
            Some(FORMAT) => {}
            Some(format) if format > FORMAT => return Err(Flaw::Newer(format)),
            _ => return Err(Flaw::Foreign),
        }
        let header = serde_json::from_str(&reader.line()?);
        let header = header.map_err(|_| reader.misshapen("a header"))?;
        Ok((reader, header))
    }

    /// A row is only known to be sound once [`Self::finish`] has passed.
    pub fn row(&mut self, table: &Table) -> Result<Row, Flaw> {
        let values = serde_json::from_str::<Vec<Value>>(&self.line()?).ok();
        let values = values.filter(|values| values.len() == table.columns.len());
        let row = values.and_then(|values| table.columns.iter().zip(values).map(decode).collect());
        row.ok_or_else(|| self.misshapen(&format!("a row of {}", table.name)))
    }

    pub fn finish(&mut self) -> Result<(), Flaw> {
        if last_line(&self.digest) != self.line()? {
            return Err(Flaw::Damaged("its checksum does not match".into()));
        }
        // Reading on to the end makes gzip check its own sum.
        match self.lines.fill_buf()? {
            [] => Ok(()),
            _ => Err(Flaw::Damaged("something follows its last line".into())),
        }
    }

    fn line(&mut self) -> Result<String, Flaw> {
        let mut line = String::new();
        let length = (&mut self.lines).take(LINE_BYTES).read_line(&mut line)?;
        self.digest.update(&line);
        self.lines_read += 1;
        match line.pop() {
            Some('\n') => Ok(line),
            _ if length as u64 == LINE_BYTES => Err(self.misshapen("of any sane length")),
            _ => Err(Flaw::CutShort),
        }
    }

    fn misshapen(&self, expected: &str) -> Flaw {
        Flaw::Damaged(format!("line {} is not {expected}", self.lines_read))
    }
}

/// The SHA-256 of every line before it.
fn last_line(digest: &Sha256) -> String {
    let hex = digest.clone().finalize().into_iter().map(|byte| format!("{byte:02x}"));
    format!("sha256 {}", hex.collect::<String>())
}

fn encode(datum: Datum) -> Value {
    match datum {
        Datum::Integer(number) => json!(number),
        Datum::Boolean(flag) => json!(flag),
        // As text, because JSON readers may be off by a bit, and a rating must come back exactly.
        Datum::Real(number) => json!(number.map(|number| format!("{number:?}"))),
        Datum::Text(text) => json!(text),
        Datum::Bytes(bytes) => json!(bytes.map(|bytes| BASE64.encode(bytes))),
    }
}

fn decode((column, value): (&Column, Value)) -> Option<Datum> {
    /// NULL passes, and anything else must be readable.
    fn nullable<T>(value: &Value, read: impl Fn(&Value) -> Option<T>) -> Option<Option<T>> {
        if value.is_null() { Some(None) } else { read(value).map(Some) }
    }
    Some(match column.kind {
        Kind::Integer => Datum::Integer(nullable(&value, Value::as_i64)?),
        Kind::Boolean => Datum::Boolean(nullable(&value, Value::as_bool)?),
        Kind::Real => Datum::Real(nullable(&value, |it| it.as_str()?.parse().ok())?),
        Kind::Text => Datum::Text(nullable(&value, |it| it.as_str().map(Into::into))?),
        Kind::Bytes => Datum::Bytes(nullable(&value, |it| BASE64.decode(it.as_str()?).ok())?),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> (Vec<Row>, Vec<u8>) {
        let kinds = [Kind::Integer, Kind::Boolean, Kind::Real, Kind::Text, Kind::Bytes];
        let columns = kinds.map(|kind| Column { name: format!("{kind:?}"), kind }).into();
        let rows = vec![
            vec![
                Datum::Integer(Some(i64::MIN)),
                Datum::Boolean(Some(true)),
                Datum::Real(Some(1747.3180719781673)),
                Datum::Text(Some("two\nlines \"\\ ليلى".into())),
                Datum::Bytes(Some((0..=255).collect())),
            ],
            vec![
                Datum::Integer(None),
                Datum::Boolean(None),
                Datum::Real(None),
                Datum::Text(None),
                Datum::Bytes(None),
            ],
        ];
        let tables = vec![Section { table: Table { name: "all".into(), columns }, rows: 2 }];
        let header = Header { release: "1".into(), taken_at: 0, migrations: Vec::new(), tables };
        let mut writer = Writer::begin(Vec::new(), &header).unwrap();
        rows.iter().for_each(|row| writer.row(row.clone()).unwrap());
        (rows, writer.finish().unwrap())
    }

    fn read(file: &[u8]) -> Result<Vec<Row>, Flaw> {
        let (mut reader, header) = Reader::begin(file)?;
        let mut rows = Vec::new();
        for Section { table, rows: count } in &header.tables {
            for _ in 0..*count {
                rows.push(reader.row(table)?);
            }
        }
        reader.finish().map(|()| rows)
    }

    #[test]
    fn every_kind_of_value_comes_back_exactly() {
        let (rows, file) = sample();

        assert_eq!(read(&file).unwrap(), rows);
    }

    #[test]
    fn a_file_that_is_cut_anywhere_is_refused_as_cut_short() {
        let (_, file) = sample();

        for length in 0..file.len() {
            assert!(matches!(read(&file[..length]), Err(Flaw::CutShort)), "{length}");
        }
    }

    #[test]
    fn no_flipped_bit_changes_a_row_unnoticed() {
        let (rows, file) = sample();

        for index in 0..file.len() {
            let mut damaged = file.clone();
            damaged[index] ^= 1 << (index % 8);
            assert!(read(&damaged).ok().is_none_or(|read| read == rows), "{index}");
        }
    }
}
