//! E-mail addresses, and resetting a password by one.
//!
//! A request only leaves a message in the outbox, so neither its reply nor its timing shows whether
//! an address is known.

mod mailer;

use std::net::IpAddr;
use std::sync::Arc;

use domain::{DAY, HOUR, MINUTE, Millis, PlayerId, Refusal, Timestamp, reasons};
use lettre::Address;
use mailer::Mailer;
use sea_orm::prelude::async_trait::async_trait;
use serde::{Deserialize, Serialize};

use crate::accounts::links::LinkKind;
use crate::accounts::{Accounts, Export, PlayerData};
use crate::eventlog::outbox::{self, Handler, Message};
use crate::platform::error::Result;
use crate::platform::quotas::{Activity, Actor};
use crate::platform::store::bulk::Row;
use crate::platform::store::{Transaction, execute, select};
use crate::platform::{Platform, texts};

/// A parent's address may serve several children.
const ACCOUNTS_PER_ADDRESS: usize = 5;

pub struct Email {
    platform: Arc<Platform>,
    accounts: Arc<Accounts>,
    mailer: Option<Mailer>,
}

#[derive(Serialize, Deserialize)]
pub struct SendMail {
    address: String,
    language: String,
    /// Who wants the address confirmed, and the tag of their password. `None` for a reset.
    confirm_for: Option<(PlayerId, String)>,
    asked_at: Timestamp,
}

impl Message for SendMail {
    const TOPIC: &str = "send-mail";
    const BATCH: usize = 1;
    const CLAIM: Millis = MINUTE;
}

impl Email {
    pub fn new(platform: &Arc<Platform>, accounts: &Arc<Accounts>) -> anyhow::Result<Arc<Self>> {
        let mailer = Mailer::new(&platform.config)?;
        Ok(Arc::new(Self { platform: platform.clone(), accounts: accounts.clone(), mailer }))
    }

    pub const fn is_on(&self) -> bool {
        self.mailer.is_some()
    }

    pub async fn address_of(&self, player: PlayerId) -> Result<Option<String>> {
        let sql = "SELECT address FROM emails WHERE player_id = $1";
        Ok(select(&self.platform.store.reads, sql, [player.bits().into()]).await?.pop())
    }

    /// A new address takes the old one's place once it is confirmed. `None` removes it at once.
    pub async fn change(
        &self,
        (player, from): (PlayerId, IpAddr),
        password: &str,
        address: Option<&str>,
        language: &str,
    ) -> Result<()> {
        let account = self.accounts.account(player).await?;
        let tag = self.accounts.password_tag(&account).ok_or(reasons::NEEDS_ACCOUNT)?;
        self.accounts.check_password(&account, password, "password").await?;
        match address {
            Some(address) => self.request(from, address, language, Some((player, tag))).await,
            None => self.store(player, None).await,
        }
    }

    pub async fn confirm(&self, token: &str) -> Result<()> {
        let (player, data) = self.accounts.use_link(LinkKind::EmailConfirmation, token).await?;
        let (tag, address) = data.split_once(' ').unwrap_or_default();
        // Whoever knew an old password must not be left with a way back in.
        let account = self.accounts.players.player(player).await?;
        reasons::LINK_EXPIRED
            .when(account.and_then(|it| self.accounts.password_tag(&it)).as_deref() != Some(tag))?;
        self.store(player, Some(address)).await
    }

    pub async fn request_reset(&self, from: IpAddr, address: &str, language: &str) -> Result<()> {
        self.request(from, address, language, None).await
    }

    async fn request(
        &self,
        from: IpAddr,
        address: &str,
        language: &str,
        confirm_for: Option<(PlayerId, String)>,
    ) -> Result<()> {
        reasons::EMAIL_OFF.when(!self.is_on())?;
        let address = address
            .trim()
            .parse::<Address>()
            .ok()
            .filter(|it| it.user().len() + it.domain().len() < 254);
        let address =
            address.ok_or_else(|| Refusal::from(reasons::EMAIL_INVALID).within("address"))?;
        self.platform.quotas.spend(Activity::MailRequest, Actor::Address(from))?;
        let kind =
            if confirm_for.is_some() { Activity::Confirmation } else { Activity::PasswordReset };
        // In silence, since an error would show that someone else has named this address.
        if self.platform.quotas.spend(kind, Actor::Name(mailbox(&address))).is_err() {
            return Ok(());
        }
        let (address, language) = (address.to_string(), texts::nearest(language).into());
        let db = self.platform.store.writes.begin().await?;
        outbox::enqueue(
            &db,
            &SendMail { address, language, confirm_for, asked_at: self.platform.now() },
        )
        .await?;
        Ok(db.commit().await?)
    }

    /// Also ends the links that were sent to the address before.
    async fn store(&self, player: PlayerId, address: Option<&str>) -> Result<()> {
        self.accounts.delete_links_of(player).await?;
        let db = self.platform.store.writes.begin().await?;
        self.erase(&db, player).await?;
        if let Some(address) = address {
            let insert = "INSERT INTO emails SELECT id, $2, $3 FROM players WHERE id = $1 AND name IS NOT NULL";
            execute(
                &db,
                insert,
                [player.bits().into(), address.into(), address.to_lowercase().into()],
            )
            .await?;
        }
        db.commit().await?;
        self.platform.store.note_erasure();
        Ok(())
    }

    async fn send_resets(&self, mailer: &Mailer, mail: &SendMail) -> Result<()> {
        let sql = format!(
            "SELECT player_id, address FROM emails WHERE address_key = $1 LIMIT {ACCOUNTS_PER_ADDRESS}"
        );
        let found = select::<(i64, String)>(
            &self.platform.store.reads,
            &sql,
            [mail.address.to_lowercase().into()],
        );
        // To the address as it was confirmed, and not as a stranger has spelt it.
        for (player, address) in found.await? {
            let account = self.accounts.players.player(PlayerId::from_bits(player)).await?;
            if let Some(account) = account.filter(|it| !it.is_gone()) {
                let path = self.accounts.create_reset_link(&account, HOUR).await?;
                let name = account.name.as_deref().unwrap_or_default();
                mailer
                    .send(&self.platform, &address, (&mail.language, "reset"), &path, name)
                    .await?;
            }
        }
        Ok(())
    }
}

/// The inbox behind an address. Many providers ignore letter case, dots and what follows a plus.
fn mailbox(address: &Address) -> String {
    let user = address.user().split('+').next().unwrap_or_default().replace('.', "");
    format!("{user}@{}", address.domain()).to_lowercase()
}

impl Handler<SendMail> for Email {
    async fn handle(&self, messages: &[SendMail]) -> Result<Vec<Row>> {
        // After an hour nobody is waiting for it.
        for mail in messages.iter().filter(|it| self.platform.now().since(it.asked_at) < HOUR) {
            let mailer = self.mailer.as_ref().ok_or(reasons::EMAIL_OFF)?;
            let Some((player, tag)) = &mail.confirm_for else {
                self.send_resets(mailer, mail).await?;
                continue;
            };
            if self.accounts.players.player(*player).await?.is_some_and(|it| !it.is_gone()) {
                let link = (*player, format!("{tag} {}", mail.address));
                let path =
                    self.accounts.create_link(LinkKind::EmailConfirmation, link, DAY).await?;
                // It may go to a stranger, so it holds nothing that the player wrote.
                mailer
                    .send(&self.platform, &mail.address, (&mail.language, "confirm"), &path, "")
                    .await?;
            }
        }
        Ok(Vec::new())
    }

    fn stored(&self, _: &[Row]) {
        self.platform.store.note_erasure();
    }
}

#[async_trait]
impl PlayerData for Email {
    async fn export(&self, player: PlayerId, export: &mut Export) -> Result<()> {
        export.set("email", &self.address_of(player).await?);
        Ok(())
    }

    async fn erase(&self, db: &Transaction, player: PlayerId) -> Result<()> {
        Ok(execute(db, "DELETE FROM emails WHERE player_id = $1", [player.bits().into()])
            .await
            .map(drop)?)
    }
}
