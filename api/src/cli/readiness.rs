//! `gridfold check-ready`, for health checks where there is no curl.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Args;

use super::values;

const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Args)]
pub struct Readiness {
    /// What the node was given as --listen.
    #[arg(long, env = "GRIDFOLD_LISTEN", default_value = values::DEFAULT_ADDRESS, value_name = "ADDR", value_parser = values::socket_address)]
    listen: SocketAddr,
}

impl Readiness {
    pub async fn check(self) -> anyhow::Result<()> {
        let mut address = self.listen;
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
