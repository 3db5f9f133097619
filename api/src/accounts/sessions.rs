//! Who a request is from. A JWT names a session row and an API token has a row of its own, so
//! either can be revoked. Each carries a secret of which the row holds only the hash, so a copy of
//! the database signs nobody in.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use domain::{DAY, Millis, PlayerId, SECOND};
use parking_lot::Mutex;
use quick_cache::sync::Cache;
use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;

use super::Accounts;
use super::tables::{player, session};
use super::tokens::{self, TokenHash};
use super::{Grant, Scope, keys};
use crate::platform::error::{Error, Result};
use crate::platform::secret::{random_bytes, random_id};

/// From the last use. Long, because a guest has no other way back to their games.
pub const LIFETIME: Millis = 365 * DAY;
/// How often use extends a session, and renews its cookie.
const RENEWAL: Millis = DAY;
const USER_AGENT_CHARS: usize = 200;
/// How long a node trusts a row that it has read.
const TRUST: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, Copy)]
pub struct Session {
    /// Of a row of `sessions` or of `api_tokens`, as the grant says.
    pub id: i64,
    pub player: PlayerId,
    pub grant: Grant,
}

impl Session {
    /// The player, if they may act within this scope.
    pub const fn player_in(self, scope: Scope) -> Result<PlayerId> {
        match self.grant {
            Grant::Token(scopes) if !scopes.has(scope) => Err(Error::MissingScope(scope.name())),
            _ => Ok(self.player),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Claims {
    sub: PlayerId,
    /// As text, since JavaScript would round the number.
    sid: String,
    iat: i64,
    exp: i64,
    /// The secret. In a token without one, the signature is the secret.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sec: Option<String>,
}

impl Claims {
    /// For a session that has not been extended, these are the claims that it was opened with.
    pub(super) fn of(row: &session::Model, sec: Option<String>) -> Self {
        Self {
            sub: PlayerId::from_bits(row.player_id),
            sid: row.id.to_string(),
            iat: (row.expires_at - LIFETIME) / SECOND,
            exp: row.expires_at / SECOND,
            sec,
        }
    }

    pub(super) fn secret<'a>(&'a self, token: &'a str) -> &'a str {
        self.sec.as_deref().or(token.rsplit('.').next()).unwrap_or_default()
    }
}

#[derive(Clone, Copy)]
struct Checked {
    session: Session,
    at: Instant,
    /// How many revocations there had been on this node when it was checked.
    revocations: u64,
}

pub struct Sessions {
    /// The credentials that were found good, by their hashes.
    checked: Cache<TokenHash, Checked>,
    revocations: AtomicU64,
    /// The sessions with an open socket.
    watched: Mutex<HashMap<i64, Weak<CancellationToken>>>,
}

impl Sessions {
    pub(super) fn new() -> Self {
        Self {
            checked: Cache::new(20_000),
            revocations: AtomicU64::new(0),
            watched: Mutex::default(),
        }
    }

    /// Is cancelled when the session ends, on whichever node.
    pub fn ending(&self, session: Session) -> Arc<CancellationToken> {
        let mut watched = self.watched.lock();
        let ending = watched.get(&session.id).and_then(Weak::upgrade).unwrap_or_default();
        watched.insert(session.id, Arc::downgrade(&ending));
        ending
    }
}

impl Accounts {
    /// A token for a new session. `None` if the account has changed since `player` was read.
    pub(super) async fn open_session(
        &self,
        player: &player::Model,
        arrival: super::Arrival<'_>,
    ) -> Result<Option<String>> {
        let secret = BASE64_URL_SAFE_NO_PAD.encode(random_bytes::<18>());
        let row = session::Model {
            id: random_id(),
            player_id: player.id,
            expires_at: (self.platform.now() + LIFETIME).0,
            secret_hashes: Some(tokens::hash(&secret).into()),
            user_agent: arrival.user_agent.map(|it| it.chars().take(USER_AGENT_CHARS).collect()),
            address_hash: Some(self.address_hash(arrival.address)),
        };
        if !self.session_table.insert_session(&row, player).await? {
            return Ok(None);
        }
        self.keys.sign(&Claims::of(&row, Some(secret))).map(Some)
    }

    /// A new token for the session of a good one, if that is a day old or under an older key.
    pub fn renewed_token(&self, token: &str) -> Option<String> {
        let (claims, now) = (keys::claims_of::<Claims>(token)?, self.platform.now().0 / SECOND);
        if now - claims.iat < RENEWAL / SECOND && self.keys.is_current(token) {
            return None;
        }
        let sec = Some(claims.secret(token).to_owned());
        self.keys.sign(&Claims { iat: now, exp: now + LIFETIME / SECOND, sec, ..claims }).ok()
    }

    /// Takes a session's JWT or an API token.
    pub async fn authenticate(&self, token: &str) -> Result<Session> {
        let (sessions, hash) = (&self.sessions, tokens::hash(token));
        // Both are taken before the row is read, so a revocation during the read voids the entry.
        let (at, revocations) = (Instant::now(), sessions.revocations.load(Ordering::SeqCst));
        let is_trusted = |it: &Checked| it.revocations == revocations && it.at.elapsed() < TRUST;
        let session = match sessions.checked.get(&hash).filter(is_trusted) {
            Some(checked) => checked.session,
            None => {
                let session = match token.starts_with(tokens::PREFIX) {
                    true => self.token_session(hash).await?,
                    false => self.jwt_session(token).await?,
                };
                sessions.checked.insert(hash, Checked { session, at, revocations });
                session
            }
        };
        self.cluster.roster.touch(session.player);
        Ok(session)
    }

    async fn jwt_session(&self, token: &str) -> Result<Session> {
        let (claims, is_signed) = self.keys.verify::<Claims>(token).await?;
        let (id, player, now) =
            (claims.sid.parse().map_err(|_| Error::InvalidToken)?, claims.sub, self.platform.now());
        let hash = tokens::hash(claims.secret(token));
        // The row says whose session it is, so its holder cannot lend it to another player.
        let is_good = |row: &session::Model| {
            let knows_secret = |hashes: &Vec<u8>| hashes.as_chunks().0.contains(&hash);
            row.player_id == player.bits()
                && row.expires_at > now.0
                && row.secret_hashes.as_ref().map_or(is_signed, knows_secret)
        };
        let Some(row) = self.session_table.session(id).await?.filter(is_good) else {
            let is_banned = self.players.player(player).await?.is_some_and(|it| it.is_banned);
            return Err(if is_banned { Error::Banned } else { Error::InvalidToken });
        };
        // The upgrade works out the tokens of a session without a secret from its first expiry.
        if row.secret_hashes.is_some()
            && row.expires_at < (now + LIFETIME - RENEWAL).0
            && let Err(error) = self.session_table.extend_session(id, now + LIFETIME).await
        {
            tracing::debug!("a session was not extended: {error}");
        }
        Ok(Session { id, player, grant: Grant::Account })
    }

    pub async fn sign_out(&self, session: Session) -> Result<()> {
        self.session_table.delete_session(session.id).await?;
        self.enforce_revocations().await
    }

    /// Ends the player's sessions, API tokens and sockets.
    pub async fn revoke_credentials(
        &self,
        player: PlayerId,
        except_session: Option<i64>,
    ) -> Result<()> {
        self.session_table.delete_credentials_of(player, except_session).await?;
        self.enforce_revocations().await
    }

    /// Makes deleted sessions end on this node now. The others notice within two seconds.
    pub async fn enforce_revocations(&self) -> Result<()> {
        self.sessions.revocations.fetch_add(1, Ordering::SeqCst);
        self.poll_sessions().await
    }

    /// Closes the sockets of sessions that have ended, and of API tokens that were revoked.
    pub async fn poll_sessions(&self) -> Result<()> {
        let ids: Vec<_> = {
            let mut watched = self.sessions.watched.lock();
            watched.retain(|_, ending| ending.strong_count() > 0);
            watched.keys().copied().collect()
        };
        let sessions = self.session_table.live_sessions(&ids, self.platform.now()).await?;
        let others: Vec<_> = ids.into_iter().filter(|id| !sessions.contains(id)).collect();
        let tokens = self.live_tokens(&others).await?;
        let watched = self.sessions.watched.lock();
        let ended = others.iter().filter(|id| !tokens.contains(id));
        ended.filter_map(|id| watched.get(id)?.upgrade()).for_each(|ending| ending.cancel());
        Ok(())
    }
}
