//! A PostgreSQL server, and what it must promise before it is trusted with moves.

use std::fmt;
use std::net::IpAddr;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, anyhow};
use sea_orm::sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sea_orm::sqlx::{self, ConnectOptions, Connection, Executor, PgConnection, Row};
use sea_orm::{DatabaseConnection, DbErr, FromQueryResult, QueryResult};
use tokio::time::timeout;
use tracing::Dispatch;
use url::Url;

use super::libpq::Parameters;
use super::{ACQUIRE_TIMEOUT, Purpose, tls};
use crate::platform::store::health::NotReady;

/// Makes PostgreSQL drop the work that a node has given up on, and with it the locks.
const DROP_ABANDONED_WORK: &str =
    "SET statement_timeout = '5s'; SET idle_in_transaction_session_timeout = '5s'";
/// A session's own value outlasts a change of the server's. Every value but `off` waits for the
/// disk, and says what the operator wants of standbys, so it is kept.
const PIN_SYNCHRONOUS_COMMIT: &str = "SELECT set_config('synchronous_commit',
    coalesce(nullif(current_setting('synchronous_commit'), 'off'), 'on'), false)";
/// The same for one transaction, since behind a pooler the next may be in another session.
pub(in crate::platform::store) const PIN_FOR_TRANSACTION: &str =
    "SELECT set_config('synchronous_commit',
    coalesce(nullif(current_setting('synchronous_commit'), 'off'), 'on'), true)";
pub(in crate::platform::store) const TIMEOUTS_FOR_TRANSACTION: &str =
    "SET LOCAL statement_timeout = '5s'; SET LOCAL idle_in_transaction_session_timeout = '5s'";
/// The driver sets these two as it connects. A pooler passes for PostgreSQL itself, but its sessions
/// were opened without them.
const IS_OWN_SESSION: &str = "SELECT count(*) = 2 FROM pg_settings
    WHERE name IN ('DateStyle', 'TimeZone') AND source = 'client'";
/// No timeout ends a commit's wait for a standby, and neither does closing its connection. Ending
/// its session would, but would show everyone a move that the standby does not have. So a node
/// leaves such commits to wait, and opens no new pool that would add to them.
const STRANDED_COMMITS: &str = "SELECT 1 FROM pg_stat_activity
    WHERE wait_event = 'SyncRep' AND datname = current_database() AND usename = session_user
    AND query_start < now() - interval '1 second'";
/// A connection that has been idle for this long is tested before it is used.
const IDLE_BEFORE_PING: Duration = Duration::from_millis(500);

pub const SETTINGS: &str = "SELECT pg_is_in_recovery() AS is_standby,
    current_setting('transaction_read_only') = 'on' AS is_read_only,
    current_setting('fsync') = 'on' AS has_fsync,
    current_setting('synchronous_commit') <> 'off' AS is_synchronous,
    current_setting('server_encoding') AS encoding";

#[derive(FromQueryResult)]
pub struct Settings {
    is_standby: bool,
    is_read_only: bool,
    has_fsync: bool,
    is_synchronous: bool,
    encoding: String,
}

impl Settings {
    pub fn read(row: &QueryResult) -> Result<Self, DbErr> {
        Self::from_query_result(row, "")
    }

    pub fn check_durable(&self) -> Result<(), NotReady> {
        self.check_writable()?;
        match self {
            Self { has_fsync: false, .. } => Err(NotReady::NoFsync),
            Self { is_synchronous: false, .. } => Err(NotReady::AsynchronousCommit),
            _ => Ok(()),
        }
    }

    fn check_writable(&self) -> Result<(), NotReady> {
        match self {
            Self { is_standby: true, .. } => Err(NotReady::Standby),
            Self { is_read_only: true, .. } => Err(NotReady::ReadOnly),
            _ => Ok(()),
        }
    }

    fn check_encoding(&self) -> Result<(), NotReady> {
        if self.encoding == "UTF8" {
            Ok(())
        } else {
            Err(NotReady::Encoding(self.encoding.clone()))
        }
    }
}

/// The hosts of a URL, of which one is the primary.
pub struct Server(Vec<Host>);

/// A way to the database that has just worked.
#[derive(Clone)]
pub struct Route {
    options: PgConnectOptions,
    /// Whether it leads through a pooler such as PgBouncer, so that a session lasts for one
    /// transaction: no setting, prepared statement or LISTEN outlives that.
    pub is_pooled: bool,
}

impl Server {
    /// `url` is what follows `postgres://`.
    pub fn parse(url: &str) -> anyhow::Result<Self> {
        let hosts = Parameters::parse(url)?.each_host()?;
        hosts.iter().map(|it| Host::new(it, hosts.len() > 1)).collect::<Result<_, _>>().map(Self)
    }

    pub fn has_several_hosts(&self) -> bool {
        self.0.len() > 1
    }

    /// The first host that is fit for the purpose. Of the others' faults, one from a host that
    /// answers says the most.
    pub(in crate::platform::store) async fn check(
        &self,
        purpose: Purpose,
    ) -> Result<Route, NotReady> {
        let mut faults = Vec::new();
        for host in &self.0 {
            match host.check(purpose).await {
                Ok(route) => return Ok(route),
                Err(fault) => faults.push(fault),
            }
        }
        let rank =
            |it: &NotReady| (matches!(it, NotReady::Unreachable(_)), *it == NotReady::Standby);
        Err(faults.into_iter().min_by_key(rank).expect("a URL has a host"))
    }
}

struct Host {
    options: PgConnectOptions,
    /// For the modes that take a connection with TLS or without.
    fallback: Option<PgConnectOptions>,
    connect_timeout: Duration,
    must_be_primary: bool,
}

impl Host {
    fn new(parameters: &Parameters, is_one_of_several: bool) -> anyhow::Result<Self> {
        let (options, fallback) = tls::configure(driver_options(parameters)?, parameters)?;
        let seconds = parameters.get("connect_timeout").map(str::parse::<i32>).transpose();
        let connect_timeout = match seconds.ok().context("connect_timeout must be in seconds")? {
            Some(seconds @ 1..) => Duration::from_secs(seconds.unsigned_abs().into()),
            _ => ACQUIRE_TIMEOUT,
        };
        let must_be_primary = is_one_of_several
            || parameters.get("target_session_attrs").is_some_and(|it| it != "any");
        Ok(Self { options, fallback, connect_timeout, must_be_primary })
    }

    /// Connects outside any pool, which would report a refusal as its own timeout.
    async fn check(&self, purpose: Purpose) -> Result<Route, NotReady> {
        let check = async {
            let (mut db, options) = self.connect().await?;
            let is_pooled = !db.fetch_one(IS_OWN_SESSION).await?.try_get::<bool, _>(0)?;
            db.execute("BEGIN").await?;
            let verdict = self.examine(&mut db, purpose).await;
            _ = db.execute("ROLLBACK").await;
            _ = db.close().await;
            verdict?;

            let options = options.clone();
            Ok(Route {
                options: if is_pooled { options.statement_cache_capacity(0) } else { options },
                is_pooled,
            })
        };
        let seconds = self.connect_timeout.as_secs();
        let silence = |_| NotReady::Unreachable(format!("no answer came in {seconds} s"));
        timeout(self.connect_timeout, check).await.map_err(silence)?
    }

    async fn connect(&self) -> sqlx::Result<(PgConnection, &PgConnectOptions)> {
        /// No line of `pg_hba.conf` lets this kind of connection in.
        const NOT_AUTHORIZED: &str = "28000";
        let error = match self.options.connect().await {
            Ok(db) => return Ok((db, &self.options)),
            Err(error) => error,
        };
        let code = error.as_database_error().and_then(|error| error.code());
        match self.fallback.as_ref().filter(|_| code.is_some_and(|code| code == NOT_AUTHORIZED)) {
            Some(options) => options.connect().await.map(|db| (db, options)).or(Err(error)),
            None => Err(error),
        }
    }

    async fn examine(&self, db: &mut PgConnection, purpose: Purpose) -> Result<(), NotReady> {
        db.execute(PIN_FOR_TRANSACTION).await?;
        let settings = Settings::read(&db.fetch_one(SETTINGS).await?.into())?;
        match purpose {
            Purpose::Serve => {
                settings.check_encoding()?;
                settings.check_durable()?;
                let stranded = db.fetch_optional(STRANDED_COMMITS).await?;
                stranded.map_or(Ok(()), |_| Err(NotReady::MissingStandby))
            }
            Purpose::Restore => settings.check_encoding().and(settings.check_writable()),
            Purpose::Command if self.must_be_primary => settings.check_writable(),
            Purpose::Command => Ok(()),
        }
    }
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Host::to_string).collect::<Vec<_>>().join(" or "))
    }
}

/// Its URL, with nothing that could be secret.
impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (host, port) = (self.options.get_host(), self.options.get_port());
        let name = self.options.get_database().unwrap_or(self.options.get_username());
        match self.options.get_socket() {
            Some(folder) => write!(f, "postgres://:{port}/{name}?host={}", folder.display()),
            None if host.contains(':') => write!(f, "postgres://[{host}]:{port}/{name}"),
            None => write!(f, "postgres://{host}:{port}/{name}"),
        }
    }
}

impl From<sqlx::Error> for NotReady {
    fn from(error: sqlx::Error) -> Self {
        Self::Unreachable(match error {
            sqlx::Error::Io(error) => error.to_string(),
            sqlx::Error::Database(error) => error.message().into(),
            other => other.to_string(),
        })
    }
}

/// It connects when it is first used.
pub(in crate::platform::store) fn pool(
    Route { options, is_pooled }: Route,
    connections: u32,
    purpose: Purpose,
) -> DatabaseConnection {
    let pool = PgPoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(ACQUIRE_TIMEOUT)
        .test_before_acquire(false)
        .before_acquire(|db, used| {
            Box::pin(async move {
                if used.idle_for >= IDLE_BEFORE_PING {
                    db.ping().await?;
                }
                Ok(true)
            })
        })
        .after_connect(move |db, _| {
            Box::pin(async move {
                if is_pooled {
                    return Ok(());
                }
                if purpose == Purpose::Serve {
                    db.execute(DROP_ABANDONED_WORK).await?;
                }
                db.execute(PIN_SYNCHRONOUS_COMMIT).await.map(drop)
            })
        });
    pool.connect_lazy_with(options).into()
}

/// All but those of TLS.
fn driver_options(parameters: &Parameters) -> anyhow::Result<PgConnectOptions> {
    let port = parameters.get("port").unwrap_or("5432").parse::<u16>().ok();
    let port = port.context("its port is not a number. In a password, write / as %2F")?;
    let address = parameters.get("hostaddr");
    address.map(str::parse::<IpAddr>).transpose().ok().context("hostaddr is not an IP address")?;
    let host = parameters.get("host").or(address).unwrap_or_else(|| default_host(port));

    // The driver looks in ~/.pgpass only for options that come from a URL.
    let mut url = Url::parse(&format!("postgres://localhost:{port}"))?;
    let given =
        ["hostaddr", "user", "password", "options"].map(|name| (name, parameters.get(name)));
    let either = |name, other| (name, parameters.get(name).or(parameters.get(other)));
    let derived = [
        ("host", Some(host)),
        either("dbname", "user"),
        either("application_name", "fallback_application_name"),
    ];
    let pairs = given.into_iter().chain(derived).filter_map(|(name, value)| Some((name, value?)));
    url.query_pairs_mut().extend_pairs(pairs);
    // It would log a malformed line of that file, password and all.
    let options =
        tracing::dispatcher::with_default(&Dispatch::none(), || PgConnectOptions::from_url(&url));
    // PgBouncer refuses extra_float_digits, which changes nothing since PostgreSQL 12.
    Ok(options
        .map_err(|error| anyhow!("{error}"))?
        .extra_float_digits(None)
        .disable_statement_logging())
}

/// libpq's default is a socket, in a folder that differs from one system to the next.
fn default_host(port: u16) -> &'static str {
    let has_socket = |folder: &&str| Path::new(folder).join(format!(".s.PGSQL.{port}")).exists();
    ["/var/run/postgresql", "/tmp"].into_iter().find(has_socket).unwrap_or("localhost")
}
