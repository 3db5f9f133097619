//! Links with a secret in them. Only its hash is stored, so a copy of the database opens none.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use domain::{DAY, Millis, PlayerId, reasons};
use sea_orm::Set;

use super::{Accounts, Arrival, SignedIn, player, tokens};
use crate::platform::error::Result;
use crate::platform::quotas::{Activity, Actor};
use crate::platform::secret::random_bytes;
use crate::platform::store::{execute, select};

/// The values are stored.
#[derive(Clone, Copy)]
pub enum LinkKind {
    PasswordReset = 0,
    EmailConfirmation = 1,
    Invitation = 2,
}

/// The player whom a link is for, and what was stored with it.
pub type Link = (PlayerId, String);

const INVITATION_LIFETIME: Millis = 30 * DAY;
/// An invitation is the site's, and outlasts whoever made it.
const NOBODY: PlayerId = PlayerId::from_bits(0);

impl Accounts {
    /// Returns its path. The secret is in the fragment, which browsers send to no server or log.
    pub async fn create_link(
        &self,
        kind: LinkKind,
        (player, data): Link,
        lifetime: Millis,
    ) -> Result<String> {
        let token = BASE64_URL_SAFE_NO_PAD.encode(random_bytes::<18>());
        let (hash, until) = (tokens::hash(&token).to_vec(), self.platform.now() + lifetime);
        let values =
            [hash.into(), (kind as i32).into(), player.bits().into(), data.into(), until.0.into()];
        execute(
            &self.platform.store.writes,
            "INSERT INTO links VALUES ($1, $2, $3, $4, $5)",
            values,
        )
        .await?;
        let page = match kind {
            LinkKind::PasswordReset => "reset",
            LinkKind::EmailConfirmation => "confirm",
            LinkKind::Invitation => "join",
        };
        Ok(format!("/account/{page}#{token}"))
    }

    pub(super) async fn link(&self, kind: LinkKind, token: &str) -> Result<Option<Link>> {
        self.find_link("SELECT player_id, data FROM links WHERE {}", kind, token).await
    }

    /// Of two who use a link at once, one gets it.
    pub async fn use_link(&self, kind: LinkKind, token: &str) -> Result<Link> {
        let link =
            self.find_link("DELETE FROM links WHERE {} RETURNING player_id, data", kind, token);
        Ok(link.await?.ok_or(reasons::LINK_EXPIRED)?)
    }

    async fn find_link(&self, sql: &str, kind: LinkKind, token: &str) -> Result<Option<Link>> {
        let sql = sql.replace("{}", "hash = $1 AND kind = $2 AND expires_at > $3");
        let values = [
            tokens::hash(token).to_vec().into(),
            (kind as i32).into(),
            self.platform.now().0.into(),
        ];
        let found = select::<(i64, String)>(&self.platform.store.writes, &sql, values).await?.pop();
        Ok(found.map(|(player, data)| (PlayerId::from_bits(player), data)))
    }

    pub async fn delete_links_of(&self, player: PlayerId) -> Result<()> {
        let delete = "DELETE FROM links WHERE player_id = $1";
        Ok(execute(&self.platform.store.writes, delete, [player.bits().into()]).await.map(drop)?)
    }

    pub(super) async fn delete_expired_links(&self) -> Result<()> {
        let (store, delete) = (&self.platform.store, "DELETE FROM links WHERE expires_at <= $1");
        if execute(&store.writes, delete, [self.platform.now().0.into()]).await? > 0 {
            store.note_erasure();
        }
        Ok(())
    }

    /// Any number of people can use it. It replaces the one before.
    pub async fn create_invitation(&self) -> Result<String> {
        self.delete_links_of(NOBODY).await?;
        self.create_link(LinkKind::Invitation, (NOBODY, String::new()), INVITATION_LIFETIME).await
    }

    /// It is tied to the present password, so any change of that ends it.
    pub async fn create_reset_link(
        &self,
        account: &player::Model,
        lifetime: Millis,
    ) -> Result<String> {
        let link = (account.player_id(), self.password_tag(account).ok_or(reasons::NOT_A_MEMBER)?);
        self.create_link(LinkKind::PasswordReset, link, lifetime).await
    }

    /// Signs the player in here, and out everywhere else.
    pub async fn reset_password(
        &self,
        arrival: Arrival<'_>,
        token: &str,
        password: &str,
    ) -> Result<SignedIn> {
        self.platform.quotas.spend(Activity::SignIn, Actor::Address(arrival.address))?;
        self.link(LinkKind::PasswordReset, token).await?.ok_or(reasons::LINK_EXPIRED)?;
        // Before the link is used up, as the password may be refused.
        let hash = self.passwords.hash(password).await.map_err(|error| error.within("password"))?;
        let (id, tag) = self.use_link(LinkKind::PasswordReset, token).await?;
        let account =
            self.players.player(id).await?.filter(|it| self.password_tag(it) == Some(tag));
        reasons::BANNED.when(account.ok_or(reasons::LINK_EXPIRED)?.is_banned)?;
        let change = player::ActiveModel { password_hash: Set(Some(hash)), ..Default::default() };
        self.players.update_player(id, change).await?;
        self.delete_links_of(id).await?;
        self.revoke_credentials(id, None).await?;
        self.guesses.trust(arrival.address, id);
        self.start_session(self.account(id).await?, arrival).await
    }

    pub fn password_tag(&self, account: &player::Model) -> Option<String> {
        Some(self.platform.id_key.tag("password", account.password_hash.as_ref()?))
    }
}
