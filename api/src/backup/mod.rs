//! `gridfold backup` and `gridfold restore`. Both stream, so a site of any size takes little memory.

mod draft;
mod format;
mod progress;

use std::fmt;
use std::fs::File;
use std::io::{IsTerminal, Read, Write, stdin, stdout};
use std::path::Path;
use std::pin::pin;

use anyhow::{Context, ensure};
use draft::{Draft, give_to_folder_owner, with_suffix};
use format::{Header, Reader, Section, Writer};
use futures_util::TryStreamExt;
use progress::Progress;

use crate::platform::secret::random_id;
use crate::platform::store::Store;
use crate::platform::store::transfer::{Datum, Import, Snapshot};
use crate::platform::time::Time;

/// The name of standard output or input.
const PIPE: &str = "-";
/// About how many bytes go into one insert.
const BATCH_BYTES: usize = 4 << 20;

/// What a backup holds.
pub struct Contents(Header);

impl fmt::Display for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(header) = self;
        let rows =
            |name| header.tables.iter().find(|it| it.table.name == name).map_or(0, |it| it.rows);
        let at = chrono::DateTime::from_timestamp_millis(header.taken_at).unwrap_or_default();
        let (games, events, all) = (rows("games"), rows("events"), header.rows());
        write!(f, "Games: {games}. Events: {events}. Rows in all: {all}. ")?;
        write!(f, "As of {}.", at.format("%F %T UTC"))
    }
}

pub async fn back_up(url: &str, path: &Path) -> anyhow::Result<Contents> {
    if path == PIPE {
        ensure!(!stdout().is_terminal(), "a backup is not text. Name a file, or pipe it on");
        return copy_out(url, stdout().lock()).await.context("cannot back up");
    }
    let to_file = async {
        ensure!(path.symlink_metadata().is_err(), "it exists already. Name a new file");
        let (draft, file) =
            Draft::create(&with_suffix(path, &format!(".{:x}.partial", random_id())))?;
        let contents = copy_out(url, &file).await?;
        file.sync_all()?;
        draft.keep_as(path)?;
        Ok(contents)
    };
    to_file.await.with_context(|| format!("cannot back up to {}", path.display()))
}

async fn copy_out(url: &str, out: impl Write) -> anyhow::Result<Contents> {
    let taken_at = Time::default().now().0;
    let (mut snapshot, migrations, found) = Snapshot::take(url).await?;
    let mut tables = Vec::new();
    for table in found {
        tables.push(Section { rows: snapshot.count(&table).await?, table });
    }
    let header = Header { release: env!("CARGO_PKG_VERSION").into(), taken_at, migrations, tables };
    let (mut writer, mut progress) = (Writer::begin(out, &header)?, Progress::of(header.rows()));
    for Section { table, rows: counted } in &header.tables {
        progress.enter(&table.name);
        let (mut rows, mut written) = (pin!(snapshot.rows(table)), 0);
        let unreadable = || format!("cannot read the table {}", table.name);
        while let Some(row) = rows.try_next().await.with_context(unreadable)? {
            writer.row(row)?;
            written += 1;
            progress.advance(1);
        }
        // A damaged index can do this, and such a backup would not restore.
        ensure!(written == *counted, "{} counts {counted} rows but has {written}", table.name);
    }
    writer.finish()?.flush()?;
    Ok(Contents(header))
}

pub async fn restore(url: &str, path: &Path) -> anyhow::Result<Contents> {
    let restoring = async {
        let file: Box<dyn Read> =
            if path == PIPE { Box::new(stdin().lock()) } else { Box::new(File::open(path)?) };
        let (reader, header) = Reader::begin(file)?;
        let new_file = Store::file_of(url).filter(|file| !file.exists());
        let create = |file: &Path| {
            // SQLite would delete it, and with it the newest moves of a database that was set aside.
            let log = with_suffix(file, "-wal");
            ensure!(!log.exists(), "{} is in the way. Move it with its database", log.display());
            let draft = Draft::create(file)
                .and_then(|(draft, created)| give_to_folder_owner(&created, file).map(|()| draft));
            draft.with_context(|| format!("cannot create {}", file.display()))
        };
        let draft = new_file.as_deref().map(create).transpose()?;
        copy_in(url, reader, &header).await?;
        draft.zip(new_file).map(|(draft, file)| draft.keep_as(&file)).transpose()?;
        anyhow::Ok(Contents(header))
    };
    restoring.await.with_context(|| format!("cannot restore {}", path.display()))
}

async fn copy_in(url: &str, mut reader: Reader<impl Read>, header: &Header) -> anyhow::Result<()> {
    let tables: Vec<_> = header.tables.iter().map(|section| &section.table).collect();
    let import = Import::begin(url, &header.migrations, &tables).await?;
    let mut progress = Progress::of(header.rows());
    // Damage can make a row that the database refuses. Reading on finds the true cause.
    let mut stored = Ok(());
    for Section { table, rows } in &header.tables {
        progress.enter(&table.name);
        let (mut batch, mut bytes) = (Vec::new(), 0);
        for left in (0..*rows).rev() {
            let row = reader.row(table)?;
            bytes += row.iter().map(Datum::size).sum::<usize>();
            batch.push(row);
            if left == 0
                || bytes > BATCH_BYTES
                || batch.len() * table.columns.len() > Import::VALUES
            {
                let rows = std::mem::take(&mut batch);
                progress.advance(rows.len() as u64);
                bytes = 0;
                if stored.is_ok() {
                    let unfilled = || format!("cannot fill the table {}", table.name);
                    stored = import.insert(table, rows).await.with_context(unfilled);
                }
            }
        }
    }
    reader.finish()?;
    stored?;
    import.commit().await
}
