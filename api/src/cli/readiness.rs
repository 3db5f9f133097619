//! `gridfold check-ready`, for health checks where there is no curl.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use clap::Args;

use super::service::Service;
use super::values;

const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Args)]
pub struct Readiness {
    /// What the node was given as --listen [default: the systemd service's, or else 127.0.0.1:8080]
    #[arg(long, env = "GRIDFOLD_LISTEN", value_name = "ADDR", value_parser = values::socket_address)]
    listen: Option<SocketAddr>,
}

impl Readiness {
    pub async fn check(self) -> anyhow::Result<()> {
        let mut address = self.listen.map_or_else(default_address, Ok)?;
        if address.ip().is_unspecified() {
            let is_v4 = address.is_ipv4();
            address.set_ip(if is_v4 {
                Ipv4Addr::LOCALHOST.into()
            } else {
                Ipv6Addr::LOCALHOST.into()
            });
        }
        let client = reqwest::Client::builder().no_proxy().timeout(PATIENCE).build()?;
        let response = client.get(format!("http://{address}/readyz")).send().await;
        let response = response.with_context(|| format!("no node answers at {address}"))?;
        ensure!(response.status().is_success(), "not ready: {}", response.text().await?.trim_end());
        Ok(())
    }
}

fn default_address() -> anyhow::Result<SocketAddr> {
    // Health checks seldom run as root, and asking the wrong address changes nothing.
    let service = Service::find().unwrap_or_else(|error| {
        tracing::warn!("{error:#}. Asking {}, unless you pass --listen", values::DEFAULT_ADDRESS);
        None
    });
    let listen = service.as_ref().and_then(|service| service.setting("GRIDFOLD_LISTEN"));
    values::socket_address(listen.unwrap_or(values::DEFAULT_ADDRESS))
        .map_err(|advice| anyhow!("the service's GRIDFOLD_LISTEN is not an address: {advice}"))
}
