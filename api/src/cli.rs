//! The command line.

use std::io::{Write, stderr, stdin, stdout};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;

use axum::http::Uri;
use clap::{Args, Parser, Subcommand, ValueEnum};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::store::Store;
use crate::{Config, Server, accounts, audit, computer};

/// A self-hosted, real-time server for grid games.
#[derive(Parser)]
#[command(name = "gridfold", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,

    /// How much to log to standard error: off, error, warn, info or debug.
    #[arg(long, global = true, env = "GRIDFOLD_LOG", default_value = "info", value_name = "LEVEL")]
    log: LevelFilter,
}

#[derive(Subcommand)]
enum Command {
    /// Migrate the database, then serve everything on one port.
    Serve(Serve),
    /// Fold every stream again and compare the read tables. Exits with 1 on any difference.
    Verify(Database),
    /// Remake the read tables from the log.
    Rebuild(Database),
    /// Read one position a line, as the columns played from 1, and print `POSITION SCORE`.
    ///
    /// The score is for the side to move: 0 for a draw, and otherwise 22 less the winner's stones at
    /// the end, negative for a loss. Anything after a space is ignored. Exits with 1 if a line is bad.
    Solve {
        /// The game that the positions are from.
        #[arg(long, env = "GRIDFOLD_PRESET")]
        preset: Solvable,
    },
    /// Make a player a moderator.
    GrantModerator(Account),
    /// Take the moderator role away.
    RevokeModerator(Account),
    /// Give a player a new random password, print it, and sign them out everywhere.
    ResetPassword(Account),
    /// Print the GraphQL schema.
    Schema,
}

#[derive(Args)]
struct Database {
    /// sqlite://PATH or postgres://USER:PASSWORD@HOST/NAME. Also read from DATABASE_URL
    /// [default: sqlite://gridfold.db]
    #[arg(long, env = "GRIDFOLD_DATABASE_URL", hide_env_values = true, value_name = "URL")]
    database_url: Option<String>,
}

#[derive(Args)]
struct Account {
    /// The player's name, in any letter case.
    username: String,
    #[command(flatten)]
    database: Database,
}

#[derive(Args)]
struct Serve {
    /// The address and port to listen on.
    #[arg(long, env = "GRIDFOLD_LISTEN", default_value = "127.0.0.1:8080", value_name = "ADDR", value_parser = socket_address)]
    listen: SocketAddr,

    #[command(flatten)]
    database: Database,

    /// `off` lifts every per-player and per-address quota, for load tests.
    #[arg(long, env = "GRIDFOLD_RATE_LIMITS", default_value = "on")]
    rate_limits: Switch,

    /// Signs session tokens; at least 32 bytes [default: made once and kept in the database]
    #[arg(long, env = "GRIDFOLD_SIGNING_KEY", hide_env_values = true, value_name = "KEY")]
    signing_key: Option<String>,

    /// Where browsers reach the app when it is behind a proxy, such as https://games.example.org
    #[arg(long, env = "GRIDFOLD_PUBLIC_URL", value_name = "URL", value_parser = origin)]
    public_url: Option<Uri>,

    /// Serve the web app from a folder made by the bundler, in place of the embedded one.
    #[arg(long, env = "GRIDFOLD_WEB_DIR", value_name = "DIR")]
    web_dir: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Solvable {
    ConnectFour,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Switch {
    On,
    Off,
}

impl Cli {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        // Libraries' own debug logs hold whole socket messages, and with them tokens and fleets.
        let targets = Targets::new()
            .with_default(self.log.min(LevelFilter::WARN))
            .with_target("gridfold", self.log);
        let log = tracing_subscriber::fmt::layer().with_writer(stderr);
        tracing_subscriber::registry().with(log).with(targets).init();

        match self.command {
            Command::Serve(options) => serve(options).await?,
            Command::Verify(database) => {
                return report(audit::verify(&database.open().await?).await?);
            }
            Command::Rebuild(database) => {
                return report(audit::rebuild(&database.open().await?).await?);
            }
            Command::Solve { preset: Solvable::ConnectFour } => {
                return Ok(exit_code(computer::solve(stdin().lock(), stdout(), stderr())?));
            }
            Command::GrantModerator(account) => account.set_moderator(true).await?,
            Command::RevokeModerator(account) => account.set_moderator(false).await?,
            Command::ResetPassword(Account { username, database }) => {
                say(accounts::reset_password(&database.open().await?, &username).await?)?;
            }
            Command::Schema => say(crate::sdl().trim_end())?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

impl Database {
    fn url(self) -> String {
        let url = self.database_url.or_else(|| std::env::var("DATABASE_URL").ok());
        url.unwrap_or_else(|| "sqlite://gridfold.db".into())
    }

    async fn open(self) -> anyhow::Result<Store> {
        Store::open_existing(&self.url()).await
    }
}

impl Account {
    async fn set_moderator(self, is_moderator: bool) -> anyhow::Result<()> {
        accounts::set_moderator(&self.database.open().await?, &self.username, is_moderator).await?;
        let now = if is_moderator { "now" } else { "no longer" };
        say(format_args!("{} is {now} a moderator.", self.username))
    }
}

async fn serve(options: Serve) -> anyhow::Result<()> {
    // Checked here because clap would print a refused value.
    if let Some(key) = &options.signing_key {
        anyhow::ensure!(key.len() >= 32, "the signing key has {} bytes and needs 32", key.len());
    }
    let config = Config {
        rate_limits: options.rate_limits == Switch::On,
        signing_key: options.signing_key,
        public_url: options.public_url,
        web_dir: options.web_dir,
        ..Config::new(options.listen, options.database.url())
    };
    let stop_signal = stop_signal()?;
    let server = Server::start(config).await?;
    say(format_args!("Gridfold is ready at http://{}", server.address()))?;
    stop_signal.await;
    server.stop().await;
    Ok(())
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}

fn report(audit: audit::Audit) -> anyhow::Result<ExitCode> {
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

fn socket_address(text: &str) -> Result<SocketAddr, &'static str> {
    let addresses = std::net::ToSocketAddrs::to_socket_addrs(text).ok();
    addresses.and_then(|mut all| all.next()).ok_or("give a host and a port, such as 0.0.0.0:8080")
}

fn origin(text: &str) -> Result<Uri, &'static str> {
    let is_origin =
        |url: &Uri| matches!(url.scheme_str(), Some("http" | "https")) && url.path() == "/";
    let url = text.parse().ok().filter(is_origin);
    url.ok_or("give a scheme and a host with no path, such as https://games.example.org")
}
