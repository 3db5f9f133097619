//! A new private file, which goes away again unless the work on it is finished.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;

use crate::platform::signals::stop_signal;

/// What shells report for a command that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

pub struct Draft(Arc<Mutex<Option<PathBuf>>>);

impl Draft {
    /// From now on Ctrl-C and SIGTERM remove the file before they end the process.
    pub fn create(path: &Path) -> io::Result<(Self, File)> {
        let interruption = stop_signal()?;
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.write(true).create_new(true).open(path)?;
        let draft = Self(Arc::new(Mutex::new(Some(path.into()))));
        let unfinished = draft.0.clone();
        tokio::spawn(async move {
            interruption.await;
            let mut path = unfinished.lock();
            if let Some(path) = path.take() {
                remove(&path);
                eprintln!("gridfold: interrupted, so {} was not kept", path.display());
                std::process::exit(INTERRUPTED);
            }
        });
        Ok((draft, file))
    }

    /// Keeps the file, under the name `path`, so that it outlasts a power cut.
    pub fn keep_as(self, path: &Path) -> io::Result<()> {
        let mut draft = self.0.lock();
        draft.iter().try_for_each(|draft| std::fs::rename(draft, path))?;
        *draft = None;
        // Not every file system can sync a folder.
        _ = File::open(std::path::absolute(path)?.with_file_name("")).map(|it| it.sync_all());
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        self.0.lock().take().inspect(|path| remove(path));
    }
}

/// A private file that root makes in a service's folder would be closed to that service. SQLite
/// then gives the same owner to the files that it keeps beside a database.
#[cfg(unix)]
pub fn give_to_folder_owner(file: &File, path: &Path) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    let folder = path.with_file_name("").metadata()?;
    if file.metadata()?.uid() == 0 && folder.uid() != 0 {
        fchown(file, Some(folder.uid()), Some(folder.gid()))?;
    }
    Ok(())
}

#[cfg(not(unix))]
pub fn give_to_folder_owner(_: &File, _: &Path) -> io::Result<()> {
    Ok(())
}

/// With the files that SQLite keeps beside a database.
fn remove(path: &Path) {
    for suffix in ["", "-wal", "-shm", "-journal"] {
        _ = std::fs::remove_file(with_suffix(path, suffix));
    }
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
