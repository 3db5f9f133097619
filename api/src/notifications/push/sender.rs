//! Speaks the push protocol (RFC 8030), with its encryption (8291) and VAPID (8292).
//!
//! An endpoint is an address that a visitor chooses and this server then calls. So only known push
//! services are called, over HTTPS, and no redirect is followed.

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use domain::{DAY, HOUR, Millis, Refusal, SECOND, reasons};
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use reqwest::header::{AUTHORIZATION, CONTENT_ENCODING, CONTENT_TYPE, RETRY_AFTER};
use reqwest::{Client, Url, redirect};
use serde_json::json;
use tokio::sync::Semaphore;
use web_push_native::Auth;
use web_push_native::p256::elliptic_curve::sec1::ToEncodedPoint;
use web_push_native::p256::pkcs8::EncodePrivateKey;
use web_push_native::p256::{PublicKey, SecretKey};

use super::PushSubscription;
use crate::platform::Platform;
use crate::platform::time::Time;

/// Those of Chrome, Firefox, Safari and Edge. Each stands for its subdomains too.
const SERVICES: [&str; 4] =
    ["fcm.googleapis.com", "push.services.mozilla.com", "push.apple.com", "notify.windows.com"];
const TIMEOUT: Duration = Duration::from_secs(10);
/// The most requests under way to one service, so that a dead one takes nothing from the others.
const AT_ONCE: usize = 100;
const ENDPOINT_BYTES: usize = 2_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    /// It was taken, or never will be.
    Done,
    /// The subscription has ended.
    Gone,
    /// With the wait that the service asked for.
    Later(Option<Millis>),
}

pub struct Sender {
    /// As browsers take it for `applicationServerKey`.
    pub public_key: String,
    signing_key: EncodingKey,
    /// Whom a push service can turn to.
    contact: String,
    client: Client,
    time: Time,
    /// Those that the operator has added.
    origins: Vec<url::Origin>,
    /// For each of `SERVICES`, and then of `origins`.
    slots: Vec<Semaphore>,
}

impl Sender {
    pub async fn new(platform: &Platform) -> anyhow::Result<Self> {
        let (config, key) =
            (&platform.config, SecretKey::from_slice(&platform.store.secret("vapid-key").await?)?);
        let origins =
            config.push_origins.iter().map(|it| Ok(Url::parse(&it.to_string())?.origin()));
        let origins = origins.collect::<anyhow::Result<Vec<_>>>()?;
        let site = config
            .public_url
            .as_ref()
            .filter(|it| it.scheme_str() == Some("https"))
            .map(ToString::to_string);
        let mail = config.mail_from.as_ref().map(|it| format!("mailto:{it}"));
        Ok(Self {
            public_key: BASE64.encode(key.public_key().to_encoded_point(false)),
            signing_key: EncodingKey::from_ec_der(key.to_pkcs8_der()?.as_bytes()),
            contact: site.or(mail).unwrap_or_else(|| "mailto:operator@example.org".into()),
            client: Client::builder()
                .redirect(redirect::Policy::none())
                .timeout(TIMEOUT)
                .build()?,
            time: config.time.clone(),
            slots: (0..SERVICES.len() + origins.len()).map(|_| Semaphore::new(AT_ONCE)).collect(),
            origins,
        })
    }

    pub fn check(&self, subscription: &PushSubscription) -> Result<(), Refusal> {
        self.service(&subscription.endpoint)
            .ok_or_else(|| Refusal::from(reasons::PUSH_SERVICE).within("endpoint"))?;
        keys(subscription).map(drop).ok_or(reasons::PUSH_KEYS.into())
    }

    /// The endpoint, and the slots of its service.
    fn service(&self, endpoint: &str) -> Option<(Url, &Semaphore)> {
        let url = Url::parse(endpoint)
            .ok()
            .filter(|it| endpoint.len() <= ENDPOINT_BYTES && it.username().is_empty())?;
        let host = url
            .domain()
            .filter(|_| url.scheme() == "https" && url.port().is_none())
            .unwrap_or_default();
        let known = SERVICES.iter().map(|it| {
            host.strip_suffix(it).is_some_and(|sub| sub.is_empty() || sub.ends_with('.'))
        });
        let index = known
            .chain(self.origins.iter().map(|it| *it == url.origin()))
            .position(|is_it| is_it)?;
        Some((url, &self.slots[index]))
    }

    pub async fn send(
        &self,
        to: &PushSubscription,
        topic: &str,
        time_left: Millis,
        payload: Vec<u8>,
    ) -> Outcome {
        let Some(((url, slots), (key, auth))) = self.service(&to.endpoint).zip(keys(to)) else {
            return Outcome::Gone;
        };
        let Ok(_slot) = slots.try_acquire() else { return Outcome::Later(None) };
        let audience = url.origin().ascii_serialization();
        let claims = json!({ "aud": audience, "exp": (self.time.now() + 12 * HOUR).0 / SECOND, "sub": self.contact });
        let token =
            jsonwebtoken::encode(&Header::new(Algorithm::ES256), &claims, &self.signing_key);
        let (Ok(token), Ok(body)) = (token, web_push_native::encrypt(payload, &key, &auth)) else {
            tracing::error!("a push could not be signed or encrypted");
            return Outcome::Done;
        };
        let request = (self.client.post(url).body(body))
            .header(AUTHORIZATION, format!("vapid t={token}, k={}", self.public_key))
            .header(CONTENT_ENCODING, "aes128gcm")
            .header(CONTENT_TYPE, "application/octet-stream")
            .header("TTL", time_left / SECOND)
            .header("Topic", topic);
        let Ok(reply) = request.send().await else { return Outcome::Later(None) };
        match reply.status().as_u16() {
            200..300 => Outcome::Done,
            404 | 410 => Outcome::Gone,
            429 | 500.. => {
                let asked = reply.headers().get(RETRY_AFTER).and_then(|it| it.to_str().ok());
                Outcome::Later(asked.and_then(|it| self.wait(it)))
            }
            status => {
                tracing::warn!("{audience} refused a push with status {status}");
                Outcome::Done
            }
        }
    }

    /// `Retry-After` holds seconds or a date.
    fn wait(&self, header: &str) -> Option<Millis> {
        let until = || {
            Some(
                chrono::DateTime::parse_from_rfc2822(header).ok()?.timestamp_millis()
                    - self.time.now().0,
            )
        };
        Some(
            header.parse::<u32>().ok().map(|it| Millis::from(it) * SECOND).or_else(until)?.min(DAY),
        )
    }
}

fn keys(subscription: &PushSubscription) -> Option<(PublicKey, Auth)> {
    let decode = |text: &str| {
        BASE64.decode(text.strip_suffix("==").or(text.strip_suffix('=')).unwrap_or(text)).ok()
    };
    let auth: [u8; 16] = decode(&subscription.auth)?.try_into().ok()?;
    Some((PublicKey::from_sec1_bytes(&decode(&subscription.p256dh)?).ok()?, auth.into()))
}
