//! How a node is set up.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use axum::http::{HeaderValue, Uri};
use domain::{Millis, SECOND};
use ipnet::IpNet;

use super::limits;
use super::time::Time;

#[derive(Clone)]
#[non_exhaustive]
pub struct Config {
    pub listen: SocketAddr,
    pub database_url: String,
    /// The same PostgreSQL, where `database_url` leads through a pooler.
    pub direct_database_url: Option<String>,
    pub rate_limits: bool,
    /// Scales the limits and quotas of an address.
    pub people_per_address: u32,
    /// Without one, the first start makes a key and keeps it in the database.
    pub signing_key: Option<String>,
    /// Keys that verify tokens and sign none.
    pub accepted_keys: Vec<String>,
    /// Whether the database's keys verify tokens even beside a `signing_key`.
    pub accepts_stored_keys: bool,
    /// Where browsers reach the app, if a proxy stands in between.
    pub public_url: Option<Uri>,
    /// The peers whose `X-Forwarded-For` and `X-Forwarded-Proto` headers are believed.
    pub trusted_proxies: Vec<IpNet>,
    /// The other sites whose pages may call the API.
    pub allowed_origins: Vec<HeaderValue>,
    pub metrics_listen: Option<SocketAddr>,
    /// The server that sends e-mail. Links in it lead to `public_url`.
    pub smtp_url: Option<String>,
    pub mail_from: Option<String>,
    /// Push services beside those of the browsers' makers.
    pub push_origins: Vec<Uri>,
    /// Whether a webhook may call an address that is not on the internet.
    pub private_webhooks: bool,
    /// How long a request's headers may take to arrive.
    pub header_time: Duration,
    /// How long a request's body may take to arrive.
    pub body_time: Duration,
    /// A bundle to serve in place of the embedded one.
    pub web_dir: Option<PathBuf>,
    pub time: Time,
    /// A longer gap in the heartbeats of all nodes is an outage.
    pub outage_after: Millis,
    /// The same for the gap that a node finds when it starts.
    pub outage_at_start: Millis,
}

impl Config {
    pub fn new(listen: SocketAddr, database_url: impl Into<String>) -> Self {
        Self {
            listen,
            database_url: database_url.into(),
            rate_limits: true,
            people_per_address: limits::PEOPLE_PER_ADDRESS,
            signing_key: None,
            accepted_keys: Vec::new(),
            accepts_stored_keys: false,
            public_url: None,
            trusted_proxies: [IpAddr::from(Ipv4Addr::LOCALHOST), Ipv6Addr::LOCALHOST.into()]
                .map(IpNet::from)
                .into(),
            allowed_origins: Vec::new(),
            metrics_listen: None,
            smtp_url: None,
            direct_database_url: None,
            mail_from: None,
            push_origins: Vec::new(),
            private_webhooks: false,
            header_time: limits::HEADERS,
            body_time: limits::BODY_TIME,
            web_dir: None,
            time: Time::default(),
            outage_after: SECOND,
            outage_at_start: 0,
        }
    }

    /// How many people the limits of an address are for. `None` when they are off.
    pub(crate) fn people_per_limited_address(&self) -> Option<u32> {
        self.rate_limits.then_some(self.people_per_address)
    }

    pub(crate) fn is_proxy(&self, address: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|network| network.contains(&address.to_canonical()))
    }
}
