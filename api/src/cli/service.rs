//! The systemd service of `deploy/gridfold.service`, whose settings an operator's commands share.

use std::collections::HashMap;
use std::convert::Infallible;
use std::env;
use std::fs::{self, DirBuilder};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::{DEFAULT_DATABASE, env_file};
use crate::platform::store::Store;

/// The unit's `EnvironmentFile` and `WorkingDirectory`, under `/` or `GRIDFOLD_ROOT`.
const SETTINGS: &str = "etc/gridfold.env";
const FOLDER: &str = "var/lib/gridfold";
/// What a SQLite URL would not take for a part of the path.
const RESERVED: &AsciiSet = &CONTROLS.add(b'%').add(b'?');

pub struct Service {
    settings: HashMap<String, String>,
    folder: PathBuf,
}

impl Service {
    /// Nothing if it is not installed on this machine.
    pub fn find() -> anyhow::Result<Option<Self>> {
        let root = std::path::absolute(env::var_os("GRIDFOLD_ROOT").unwrap_or("/".into()))?;
        let (file, folder) = (root.join(SETTINGS), root.join(FOLDER));
        let is_there = |path: &Path| path.symlink_metadata().is_ok();
        let settings = match fs::read_to_string(&file) {
            Ok(text) => env_file::parse(&text),
            Err(error) if error.kind() != ErrorKind::NotFound || is_there(&file) => {
                let unread = format!("cannot read the service's settings in {}", file.display());
                return Err(error).context(unread);
            }
            Err(_) if is_there(&folder) => HashMap::new(),
            Err(_) => return Ok(None),
        };
        Ok(Some(Self { settings, folder }))
    }

    pub fn setting(&self, name: &str) -> Option<&str> {
        self.settings.get(name).map(String::as_str)
    }

    /// For a restore before the service's first start, at which systemd takes the folder over.
    pub fn create_folder(&self) -> anyhow::Result<()> {
        if Store::file_of(&self.database_url()).is_none_or(|file| !file.starts_with(&self.folder)) {
            return Ok(());
        }
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let created = builder.recursive(true).create(&self.folder);
        created.with_context(|| format!("cannot create {}", self.folder.display()))
    }

    /// Replaces this process with the same command under the service's database settings. The
    /// driver reads libpq's variables from the environment, which a running process cannot change.
    pub fn rerun_on_its_database(&self) -> anyhow::Result<Infallible> {
        let url = self.database_url();
        self.check_no_other_site_is_here(&url)?;
        let mut command = Command::new(env::current_exe()?);
        for (name, _) in
            env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"PG"))
        {
            command.env_remove(name);
        }
        command.envs(self.settings.iter().filter(|(name, _)| name.starts_with("PG")));
        command.env("GRIDFOLD_DATABASE_URL", url).args(env::args_os().skip(1));
        exec(&mut command).context("cannot run with the service's settings")
    }

    /// As the service reads it, with a relative path made absolute.
    fn database_url(&self) -> String {
        let url = self.setting("GRIDFOLD_DATABASE_URL").or(self.setting("DATABASE_URL"));
        let url = url.unwrap_or(DEFAULT_DATABASE);
        match url.strip_prefix("sqlite://").or(url.strip_prefix("sqlite:")) {
            Some(path) if !path.starts_with('/') => {
                let folder = self.folder.to_string_lossy();
                format!("sqlite://{}/{path}", utf8_percent_encode(&folder, RESERVED))
            }
            _ => url.into(),
        }
    }

    /// Someone in the folder of another site, such as a developer's, may mean either.
    fn check_no_other_site_is_here(&self, url: &str) -> anyhow::Result<()> {
        let real = |path: PathBuf| path.canonicalize().ok();
        let Some(here) = Store::file_of(DEFAULT_DATABASE).and_then(real) else { return Ok(()) };
        // What the service has left in its own folder, on moving to PostgreSQL, is no other site.
        let its_own = [Store::file_of(url), here.file_name().map(|it| self.folder.join(it))];
        ensure!(
            its_own.into_iter().flatten().filter_map(real).any(|path| path == here),
            "there are two databases: the service's, and {}. Pass --database-url \
             {DEFAULT_DATABASE} for this one, or run the command in another folder",
            here.display()
        );
        Ok(())
    }
}

#[cfg(unix)]
fn exec(command: &mut Command) -> io::Result<Infallible> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

#[cfg(not(unix))]
fn exec(command: &mut Command) -> io::Result<Infallible> {
    std::process::exit(command.status()?.code().unwrap_or(1))
}
