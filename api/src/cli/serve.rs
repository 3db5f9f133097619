//! `gridfold serve`.

use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::ensure;
use axum::http::{HeaderValue, Uri};
use clap::{Args, ValueEnum, value_parser};

use super::{Database, say, values};
use crate::platform::config::Config;
use crate::platform::limits;
use crate::platform::monitoring::sentry;
use crate::platform::signals::stop_signal;
use crate::server::Server;

const KEY_BYTES: usize = 32;
/// Stands for the keys in the database. It is too short to be a key itself.
const STORED_KEYS: &str = "stored";

#[derive(Args)]
pub struct Serve {
    /// The address and port to listen on.
    #[arg(long, env = "GRIDFOLD_LISTEN", default_value = values::DEFAULT_ADDRESS, value_name = "ADDR", value_parser = values::socket_address)]
    listen: SocketAddr,

    #[command(flatten)]
    database: Database,

    /// The same PostgreSQL without its pooler, for the one connection that hears of other nodes' moves.
    #[arg(long, env = "GRIDFOLD_DIRECT_DATABASE_URL", hide_env_values = true, value_name = "URL")]
    direct_database_url: Option<String>,

    /// `off` lifts every per-player and per-address quota, for load tests.
    #[arg(long, env = "GRIDFOLD_RATE_LIMITS", default_value = "on")]
    rate_limits: Switch,
    /// How many people may share one address, as at a school. It scales an address's limits.
    #[arg(long, env = "GRIDFOLD_PEOPLE_PER_ADDRESS", default_value_t = limits::PEOPLE_PER_ADDRESS, value_name = "COUNT", value_parser = value_parser!(u32).range(1..=1_000_000))]
    people_per_address: u32,

    /// Signs session tokens; at least 32 bytes [default: made once and kept in the database]
    #[arg(long, env = "GRIDFOLD_SIGNING_KEY", hide_env_values = true, value_name = "KEY")]
    signing_key: Option<String>,

    /// More keys whose tokens are good, parted by commas. `stored` means those in the database.
    #[arg(
        long,
        env = "GRIDFOLD_ACCEPTED_KEYS",
        hide_env_values = true,
        value_name = "KEYS",
        value_delimiter = ','
    )]
    accepted_keys: Vec<String>,

    /// Where browsers reach the app when it is behind a proxy, such as https://games.example.org
    #[arg(long, env = "GRIDFOLD_PUBLIC_URL", value_name = "URL", value_parser = values::origin)]
    public_url: Option<Uri>,

    /// The addresses or networks whose X-Forwarded-For and X-Forwarded-Proto count, parted by commas,
    /// or `none` [default: 127.0.0.1,::1]
    #[arg(long, env = "GRIDFOLD_TRUSTED_PROXIES", value_name = "NETWORKS", value_delimiter = ',', value_parser = values::proxy)]
    trusted_proxies: Vec<values::Proxy>,

    /// The sites whose pages may call the API with a token, parted by commas, or `*` for all.
    #[arg(long, env = "GRIDFOLD_ALLOWED_ORIGINS", value_name = "ORIGINS", value_delimiter = ',', value_parser = values::allowed_origin)]
    allowed_origins: Vec<HeaderValue>,

    /// Lets players reset a password by e-mail, such as smtps://USER:PASSWORD@HOST. Needs --public-url.
    #[arg(long, env = "GRIDFOLD_SMTP_URL", hide_env_values = true, value_name = "URL")]
    smtp_url: Option<String>,

    /// The sender of that e-mail [default: noreply@ and the host of --public-url]
    #[arg(long, env = "GRIDFOLD_MAIL_FROM", value_name = "ADDRESS")]
    mail_from: Option<String>,

    /// Push services to send to beside those of Chrome, Firefox, Safari and Edge, parted by commas.
    #[arg(long, env = "GRIDFOLD_PUSH_ORIGINS", value_name = "ORIGINS", value_delimiter = ',', value_parser = values::origin)]
    push_origins: Vec<Uri>,

    /// Let webhooks call this machine and private networks.
    #[arg(long, env = "GRIDFOLD_PRIVATE_WEBHOOKS")]
    private_webhooks: bool,

    /// Serve Prometheus metrics at /metrics on this address, which should not be public.
    #[arg(long, env = "GRIDFOLD_METRICS_LISTEN", value_name = "ADDR", value_parser = values::socket_address)]
    metrics_listen: Option<SocketAddr>,

    /// Send errors and panics, the web app's too, to this Sentry project.
    #[arg(long, env = "GRIDFOLD_SENTRY_DSN", hide_env_values = true, value_name = "DSN")]
    sentry_dsn: Option<String>,

    /// Serve the web app from a folder made by the bundler, in place of the embedded one.
    #[arg(long, env = "GRIDFOLD_WEB_DIR", value_name = "DIR")]
    web_dir: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Switch {
    On,
    Off,
}

impl Serve {
    pub async fn run(mut self) -> anyhow::Result<()> {
        let dsn = self.sentry_dsn.take().filter(|dsn| !dsn.is_empty());
        let reporter = dsn.as_deref().map(sentry::start).transpose()?;
        let stop_signal = stop_signal()?;
        let server = Server::start(self.config()?).await?;
        say(format_args!("Gridfold is ready at http://{}", server.address()))?;
        if let Some(address) = server.metrics_address() {
            // Whoever started the server may have read only the line that they waited for.
            _ = say(format_args!("Its metrics are at http://{address}/metrics"));
        }
        if !server.has_administrator().await.unwrap_or(true) {
            _ = say(
                "To run this site from /admin, sign up, and then run: gridfold grant-admin NAME",
            );
        }
        stop_signal.await;
        server.stop().await;
        if let Some(reporter) = reporter {
            reporter.finish().await;
        }
        Ok(())
    }

    fn config(self) -> anyhow::Result<Config> {
        let (stored, accepted_keys): (Vec<_>, _) =
            self.accepted_keys.into_iter().partition(|key| key == STORED_KEYS);
        // Checked here because clap would print a refused value.
        for bytes in self.signing_key.iter().chain(&accepted_keys).map(String::len) {
            ensure!(bytes >= KEY_BYTES, "a signing key has {bytes} bytes and needs {KEY_BYTES}");
        }
        let defaults = Config::new(self.listen, self.database.url());
        Ok(Config {
            rate_limits: self.rate_limits == Switch::On,
            people_per_address: self.people_per_address,
            signing_key: self.signing_key,
            accepted_keys,
            accepts_stored_keys: !stored.is_empty(),
            public_url: self.public_url,
            trusted_proxies: match self.trusted_proxies.is_empty() {
                true => defaults.trusted_proxies,
                false => self.trusted_proxies.into_iter().flatten().collect(),
            },
            allowed_origins: self.allowed_origins,
            metrics_listen: self.metrics_listen,
            smtp_url: self.smtp_url.filter(|url| !url.is_empty()),
            mail_from: self.mail_from,
            direct_database_url: self.direct_database_url.filter(|url| !url.is_empty()),
            push_origins: self.push_origins,
            private_webhooks: self.private_webhooks,
            web_dir: self.web_dir,
            ..defaults
        })
    }
}
