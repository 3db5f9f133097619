//! Tokens. A JWT names a session row, so it can be revoked.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use domain::{DAY, Millis, PlayerId, SECOND};
use parking_lot::Mutex;
use quick_cache::sync::Cache;
use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;

use crate::app::App;
use crate::error::{Error, Result};
use crate::secret::random_id;
use crate::store::entities::{player, session};

/// Long, because a guest has no other way back to their games.
pub const LIFETIME: Millis = 365 * DAY;
/// How long a node trusts a row that it has read.
const TRUST: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, Copy)]
pub struct Session {
    pub id: i64,
    pub player: PlayerId,
}

#[derive(Serialize, Deserialize)]
struct Claims {
    sub: PlayerId,
    /// As text, since JavaScript would round the number.
    sid: String,
    iat: i64,
    exp: i64,
}

pub struct Sessions {
    /// When each session was last found good, and after how many revocations on this node.
    checked: Cache<(i64, PlayerId), (Instant, u64)>,
    revocations: AtomicU64,
    /// The sessions with an open socket.
    watched: Mutex<HashMap<i64, Weak<CancellationToken>>>,
}

impl Sessions {
    pub fn new() -> Self {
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

impl App {
    /// A token for a new session. `None` if the account has changed since `player` was read.
    pub(super) async fn open_session(&self, player: &player::Model) -> Result<Option<String>> {
        let now = self.now();
        let row = session::Model {
            id: random_id(),
            player_id: player.id,
            expires_at: (now + LIFETIME).0,
        };
        if !self.store.insert_session(&row, player).await? {
            return Ok(None);
        }
        let claims = Claims {
            sub: player.player_id(),
            sid: row.id.to_string(),
            iat: now.0 / SECOND,
            exp: row.expires_at / SECOND,
        };
        self.keys.sign(&claims).map(Some)
    }

    /// The same session under the key that signs now, if `token` is under another.
    pub fn renewed_token(&self, token: &str) -> Option<String> {
        self.keys.renew::<Claims>(token)
    }

    pub async fn authenticate(&self, token: &str) -> Result<Session> {
        let sessions = &self.sessions;
        let claims: Claims = self.keys.verify(token).await?;
        let id = claims.sid.parse().map_err(|_| Error::InvalidToken)?;

        // Both are taken before the row is read, so a revocation during the read voids the entry.
        let check = (Instant::now(), sessions.revocations.load(Ordering::SeqCst));
        let is_trusted =
            |(at, revocations): (Instant, u64)| revocations == check.1 && at.elapsed() < TRUST;
        if !sessions.checked.get(&(id, claims.sub)).is_some_and(is_trusted) {
            // The row says whose session it is, so a leaked key cannot lend it to another player.
            if !self.store.is_session_of(id, claims.sub, self.now()).await? {
                return Err(Error::InvalidToken);
            }
            sessions.checked.insert((id, claims.sub), check);
        }
        self.roster.touch(claims.sub);
        Ok(Session { id, player: claims.sub })
    }

    pub async fn sign_out(&self, session: Session) -> Result<()> {
        self.store.delete_session(session.id).await?;
        self.enforce_revocations().await
    }

    /// Makes deleted sessions end on this node now. The others notice within two seconds.
    pub async fn enforce_revocations(&self) -> Result<()> {
        self.sessions.revocations.fetch_add(1, Ordering::SeqCst);
        self.poll_sessions().await
    }

    /// Closes the sockets of sessions that have ended.
    pub async fn poll_sessions(&self) -> Result<()> {
        let ids: Vec<_> = {
            let mut watched = self.sessions.watched.lock();
            watched.retain(|_, ending| ending.strong_count() > 0);
            watched.keys().copied().collect()
        };
        let live = self.store.live_sessions(&ids, self.now()).await?;
        let watched = self.sessions.watched.lock();
        let ended = ids.iter().filter(|id| !live.contains(id));
        ended.filter_map(|id| watched.get(id)?.upgrade()).for_each(|ending| ending.cancel());
        Ok(())
    }
}
