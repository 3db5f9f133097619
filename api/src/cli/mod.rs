//! The command line.

mod env_file;
mod readiness;
mod serve;
mod service;
mod values;

use std::io::{Write, stderr, stdin, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::anyhow;
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;
use readiness::Readiness;
use serve::Serve;
use service::Service;
use tracing::level_filters::LevelFilter;

use crate::accounts::{KeyTable, Role};
use crate::games::Audit;
use crate::platform::monitoring::{self, LogFormat};
use crate::platform::store::Store;
use crate::{accounts, app, backup, computer};

const DEFAULT_DATABASE: &str = "sqlite://gridfold.db";

/// A self-hosted, real-time server for grid games.
#[derive(Parser)]
#[command(name = "gridfold", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,

    /// How much to log to standard error: off, error, warn, info or debug.
    #[arg(long, global = true, env = "GRIDFOLD_LOG", default_value = "info", value_name = "LEVEL")]
    log: LevelFilter,

    /// The form of the log's lines.
    #[arg(
        long,
        global = true,
        env = "GRIDFOLD_LOG_FORMAT",
        default_value = "text",
        value_name = "FORMAT"
    )]
    log_format: LogFormat,
}

#[derive(Subcommand)]
enum Command {
    /// Migrate the database, then serve everything on one port.
    Serve(Box<Serve>),
    /// Fold every stream again and compare the read tables. Exits with 1 on any difference.
    Verify(Database),
    /// Remake the read tables from the log.
    Rebuild(Database),
    /// Write everything in the database, as of one instant, to a new file. Nodes can go on serving.
    Backup(Archive),
    /// Fill an empty database, of either kind, from a backup. If it fails, nothing is stored.
    Restore(Archive),
    /// Read one position a line, as the columns played from 1, and print `POSITION SCORE`.
    ///
    /// The score is for the side to move: 0 for a draw, and otherwise 22 less the winner's stones at
    /// the end, negative for a loss. `-` is the empty board. Anything after a space is ignored.
    /// Exits with 1 if a line is bad.
    Solve {
        /// The game that the positions are from.
        #[arg(long, env = "GRIDFOLD_PRESET")]
        preset: Solvable,
        /// How many threads share a hard position [default: one for each core]
        #[arg(long, env = "GRIDFOLD_THREADS", value_name = "COUNT", value_parser = clap::value_parser!(u16).range(1..=1_024))]
        threads: Option<u16>,
    },
    /// Play freestyle Gomoku for a manager such as Piskvork, by the Gomocup protocol.
    Brain,
    /// Make a player an administrator, who runs the site from /admin and is a moderator too.
    GrantAdmin(Account),
    /// Take the administrator and moderator roles away.
    RevokeAdmin(Account),
    /// Make a player a moderator.
    GrantModerator(Account),
    /// Take the moderator role away.
    RevokeModerator(Account),
    /// Give a player a new random password, print it, and sign them out everywhere.
    ResetPassword(Account),
    /// Put a new signing key in the database. The older ones still verify, so nobody is signed out.
    RotateSigningKey(Database),
    /// Delete all but the newest signing key in the database. Their tokens stop working.
    RetireSigningKeys(Database),
    /// Exit with 0 if the node is up and its database can store moves, and otherwise with 1.
    CheckReady(Readiness),
    /// Print the GraphQL schema.
    Schema,
    /// Print a shell's completions for this command.
    Completions { shell: Shell },
}

#[derive(Args)]
struct Database {
    /// sqlite://PATH or postgres://USER:PASSWORD@HOST/NAME. Also read from DATABASE_URL
    /// [default: sqlite://gridfold.db. Where the systemd service is installed, every command but
    /// `serve` uses the service's database]
    #[arg(long, env = "GRIDFOLD_DATABASE_URL", hide_env_values = true, value_name = "URL")]
    database_url: Option<String>,
}

#[derive(Args)]
struct Archive {
    /// The backup, or - for a pipe.
    file: PathBuf,
    #[command(flatten)]
    database: Database,
}

#[derive(Args)]
struct Account {
    /// The player's name, in any letter case.
    username: String,
    #[command(flatten)]
    database: Database,
}

#[derive(Clone, Copy, ValueEnum)]
enum Solvable {
    ConnectFour,
}

impl Cli {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        monitoring::start_log(self.log, self.log_format);

        match self.command {
            Command::Serve(options) => options.run().await?,
            Command::Verify(database) => {
                return report(app::audit(database.open().await?, false).await?);
            }
            Command::Rebuild(database) => {
                return report(app::audit(database.open().await?, true).await?);
            }
            Command::Backup(Archive { file, database }) => {
                // Standard output may be the backup itself.
                let contents = backup::back_up(&database.find()?, &file).await?;
                writeln!(stderr(), "Backed up. {contents}")?;
            }
            Command::Restore(Archive { file, database }) => {
                database.service()?.as_ref().map(Service::create_folder).transpose()?;
                let contents = backup::restore(&database.find()?, &file).await?;
                writeln!(stderr(), "Restored. {contents}")?;
            }
            Command::Solve { preset: Solvable::ConnectFour, threads } => {
                let threads =
                    threads.map_or(std::thread::available_parallelism()?.get(), usize::from);
                return Ok(exit_code(computer::solve(
                    stdin().lock(),
                    stdout(),
                    stderr(),
                    threads,
                )?));
            }
            Command::Brain => engine::gomoku::brain::run(stdin().lock(), stdout())?,
            Command::GrantAdmin(account) => account.set_role(Role::Administrator, true).await?,
            Command::RevokeAdmin(account) => account.set_role(Role::Administrator, false).await?,
            Command::GrantModerator(account) => account.set_role(Role::Moderator, true).await?,
            Command::RevokeModerator(account) => account.set_role(Role::Moderator, false).await?,
            Command::ResetPassword(Account { username, database }) => {
                say(accounts::reset_password(&database.open().await?, &username).await?)?;
            }
            Command::RotateSigningKey(database) => {
                let older = KeyTable(database.open().await?).add_signing_key().await?;
                say(format_args!("The new key is stored. Older keys that still verify: {older}."))?;
            }
            Command::RetireSigningKeys(database) => {
                let retired = KeyTable(database.open().await?).retire_signing_keys().await?;
                say(format_args!("Keys retired: {retired}."))?;
            }
            Command::CheckReady(readiness) => readiness.check().await?,
            Command::Schema => say(crate::graphql::sdl().trim_end())?,
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "gridfold", &mut script);
                stdout().write_all(&script)?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

impl Database {
    fn given(&self) -> Option<String> {
        self.database_url.clone().or_else(|| std::env::var("DATABASE_URL").ok())
    }

    /// For `serve`, which gets the service's settings from systemd alone. A server that is started
    /// by hand so never joins the live site by surprise.
    fn url(self) -> String {
        self.given().unwrap_or_else(|| DEFAULT_DATABASE.into())
    }

    /// The installed service, unless the operator has named a database.
    fn service(&self) -> anyhow::Result<Option<Service>> {
        if self.given().is_some() {
            return Ok(None);
        }
        Service::find()
            .map_err(|error| anyhow!("{error:#}. Run this as root, or pass --database-url"))
    }

    /// The URL for an operator's command. It is named on standard error, as scripts read the output.
    fn find(self) -> anyhow::Result<String> {
        if let Some(service) = self.service()? {
            match service.rerun_on_its_database()? {}
        }
        let url = self.url();
        writeln!(stderr(), "Using the database at {}", Store::name_of(&url)?)?;
        Ok(url)
    }

    async fn open(self) -> anyhow::Result<Store> {
        Store::open_existing(&self.find()?).await
    }
}

impl Account {
    async fn set_role(self, role: Role, has_it: bool) -> anyhow::Result<()> {
        accounts::set_role(&self.database.open().await?, &self.username, role, has_it).await?;
        let now = if has_it { "now" } else { "no longer" };
        let role = if role == Role::Moderator { "a moderator" } else { "an administrator" };
        say(format_args!("{} is {now} {role}.", self.username))
    }
}

fn report(audit: Audit) -> anyhow::Result<ExitCode> {
    say(&audit)?;
    Ok(exit_code(audit.faults.is_empty()))
}

const fn exit_code(success: bool) -> ExitCode {
    if success { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Prints a line. Unlike `println!`, it does not panic when the reader has gone.
fn say(line: impl std::fmt::Display) -> anyhow::Result<()> {
    Ok(writeln!(stdout(), "{line}")?)
}
