//! Signs and sends a request, as Standard Webhooks says.
//!
//! An administrator need not be the operator, and so by default cannot make this server call into
//! its own network. No redirect is followed.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use domain::{Refusal, SECOND, Timestamp, reasons};
use hmac::{Hmac, KeyInit, Mac};
use ipnet::IpNet;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use reqwest::header::CONTENT_TYPE;
use reqwest::{Client, StatusCode, Url, redirect};
use sha2::Sha256;
use url::Host;

use super::Webhook;

const TIMEOUT: Duration = Duration::from_secs(10);
const URL_CHARS: usize = 2_000;
/// The IPv4 networks that are not on the internet. In IPv6, only `2000::/3` is.
const PRIVATE: &str = "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 \
    192.0.0.0/24 192.168.0.0/16 198.18.0.0/15 224.0.0.0/3";

pub struct Sender {
    client: Client,
    allows_private: bool,
}

impl Sender {
    pub fn new(allows_private: bool) -> reqwest::Result<Self> {
        let builder =
            Client::builder().redirect(redirect::Policy::none()).no_proxy().timeout(TIMEOUT);
        let builder =
            if allows_private { builder } else { builder.dns_resolver(Arc::new(PublicOnly)) };
        Ok(Self { client: builder.build()?, allows_private })
    }

    pub fn check(&self, address: &str) -> Result<Url, Refusal> {
        let url = Url::parse(address.trim())
            .ok()
            .filter(|it| address.len() <= URL_CHARS && ["http", "https"].contains(&it.scheme()));
        let url = url.ok_or_else(|| reasons::WEBHOOK_URL.with("max", URL_CHARS))?;
        let is_private = match url.host() {
            Some(Host::Ipv4(address)) => !is_public(address.into()),
            Some(Host::Ipv6(address)) => !is_public(address.into()),
            Some(Host::Domain(name)) => name == "localhost",
            None => true,
        };
        reasons::WEBHOOK_PRIVATE.when(is_private && !self.allows_private)?;
        Ok(url)
    }

    /// `None` if no reply came.
    pub async fn send(
        &self,
        webhook: &Webhook,
        id: i64,
        now: Timestamp,
        body: String,
    ) -> Option<StatusCode> {
        let (id, seconds) = (format!("msg_{id:015x}"), now.0 / SECOND);
        let mac = Hmac::<Sha256>::new_from_slice(&webhook.secret)
            .ok()?
            .chain_update(format!("{id}.{seconds}.{body}"));
        let request = (self.client.post(self.check(&webhook.url).ok()?))
            .header(CONTENT_TYPE, "application/json")
            .header("webhook-id", id)
            .header("webhook-timestamp", seconds)
            .header(
                "webhook-signature",
                format!("v1,{}", BASE64_STANDARD.encode(mac.finalize().into_bytes())),
            );
        Some(request.body(body).send().await.ok()?.status())
    }
}

/// Checks a name's addresses as they are used, since they can change after the webhook is made.
struct PublicOnly;

impl Resolve for PublicOnly {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(async move {
            let found = tokio::net::lookup_host((name.as_str().to_owned(), 0)).await?;
            Ok(Box::new(found.filter(|it| is_public(it.ip()))) as Addrs)
        })
    }
}

fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V6(address) => address.segments()[0] >> 13 == 1,
        v4 => {
            !PRIVATE.split(' ').flat_map(str::parse::<IpNet>).any(|network| network.contains(&v4))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_private_address_is_refused_however_it_is_spelt() {
        let sender = Sender::new(false).expect("a client");
        let refusal = |url| sender.check(url).err().map(|it| it.reason.name);

        for url in [
            "http://127.1",
            "http://2130706433",
            "http://[::1]",
            "http://[::ffff:10.0.0.1]",
            "http://192.168.1.1",
            "http://[fd00::1]",
            "http://LOCALHOST:1",
        ] {
            assert_eq!(refusal(url), Some("webhook-private"), "{url}");
        }
        assert_eq!(
            ["https://example.org/hook", "ftp://example.org"].map(refusal),
            [None, Some("webhook-url")]
        );
    }

    #[tokio::test]
    async fn a_name_that_leads_to_a_private_address_has_none() {
        let addresses = PublicOnly.resolve("localhost".parse().expect("a name")).await;

        assert_eq!(addresses.expect("it is in the hosts file").count(), 0);
    }
}
