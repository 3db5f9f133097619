//! Writes an e-mail, and hands it to the SMTP server.

use std::time::Duration;

use anyhow::{Context, anyhow};
use lettre::message::Mailbox;
use lettre::message::header::ContentType;
use lettre::{Address, AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor};

use crate::platform::Platform;
use crate::platform::config::Config;
use crate::platform::error::{Error, Result};
use crate::platform::texts::text;

const TIMEOUT: Duration = Duration::from_secs(10);

pub struct Mailer {
    transport: AsyncSmtpTransport<Tokio1Executor>,
    sender: Address,
    /// From `--public-url`. A request's `Host` could send the link, and its secret, anywhere.
    origin: String,
}

impl Mailer {
    pub fn new(config: &Config) -> anyhow::Result<Option<Self>> {
        let Some(url) = &config.smtp_url else { return Ok(None) };
        let site = config
            .public_url
            .as_ref()
            .context("--smtp-url needs --public-url, for the links in e-mail")?;
        // The library's own message could quote the password.
        let transport = AsyncSmtpTransport::<Tokio1Executor>::from_url(url).map_err(|_| {
            anyhow!("--smtp-url must look like smtps://USER:PASSWORD@HOST or smtp://HOST:587?tls=required")
        })?;
        let sender = config
            .mail_from
            .clone()
            .unwrap_or_else(|| format!("noreply@{}", site.host().unwrap_or_default()));
        Ok(Some(Self {
            transport: transport.timeout(Some(TIMEOUT)).build(),
            sender: sender
                .parse()
                .with_context(|| format!("{sender:?} is no address. Set --mail-from"))?,
            origin: site.to_string().trim_end_matches('/').into(),
        }))
    }

    /// An error means that it is worth trying again.
    pub async fn send(
        &self,
        platform: &Platform,
        to: &str,
        (language, kind): (&str, &str),
        path: &str,
        name: &str,
    ) -> Result<()> {
        let (site, link) = (platform.settings.get(), format!("{}{path}", self.origin));
        let values = [("site", &*site.name), ("link", &link), ("name", name)];
        let message = to.parse::<Address>().ok().and_then(|to| {
            let builder = Message::builder()
                .from(Mailbox::new(Some(site.name.clone()), self.sender.clone()))
                .to(to.into())
                .message_id(Some(format!(
                    "<{}@{}>",
                    crate::platform::secret::random_id(),
                    self.sender.domain()
                )))
                .subject(text(language, &format!("{kind}-subject"), &values))
                .header(ContentType::TEXT_PLAIN);
            builder.body(text(language, &format!("{kind}-body"), &values)).ok()
        });
        let Some(message) = message else { return Ok(()) };
        let sent = tokio::time::timeout(3 * TIMEOUT, self.transport.send(message)).await;
        let Err(error) = sent.map_err(|_| Error::Unavailable("the SMTP server is too slow"))?
        else {
            return Ok(());
        };
        // The server's own words may quote the address, which does not belong in the log.
        let cause =
            error.status().map_or_else(|| error.to_string(), |code| format!("status {code}"));
        tracing::warn!("the SMTP server did not take an e-mail: {cause}");
        if error.is_permanent() {
            Ok(())
        } else {
            Err(Error::Unavailable("the SMTP server failed"))
        }
    }
}
