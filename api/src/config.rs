//! How a node is set up.

use std::net::SocketAddr;
use std::path::PathBuf;

use axum::http::Uri;
use domain::{Millis, SECOND};

use crate::Time;

#[derive(Clone)]
#[non_exhaustive]
pub struct Config {
    pub listen: SocketAddr,
    pub database_url: String,
    pub rate_limits: bool,
    /// Without one, the first start makes a key and keeps it in the database.
    pub signing_key: Option<String>,
    /// Where browsers reach the app, if a proxy stands in between.
    pub public_url: Option<Uri>,
    /// A bundle to serve in place of the embedded one.
    pub web_dir: Option<PathBuf>,
    pub time: Time,
    /// A silence of every node that lasts longer than this is an outage.
    pub outage_after: Millis,
}

impl Config {
    pub fn new(listen: SocketAddr, database_url: impl Into<String>) -> Self {
        Self {
            listen,
            database_url: database_url.into(),
            rate_limits: true,
            signing_key: None,
            public_url: None,
            web_dir: None,
            time: Time::default(),
            outage_after: 4 * SECOND,
        }
    }
}
