//! Personal API tokens. Only a hash is stored, so the secret can be shown only once.

use std::collections::HashSet;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use domain::{MINUTE, PlayerId, Timestamp, reasons, text};
use sha2::{Digest, Sha256};

use super::Accounts;
use super::tables::api_token;
use super::{Grant, Scopes, Session};
use crate::platform::error::{Error, Result};
use crate::platform::quotas::{Activity, Actor};
use crate::platform::secret::{random_bytes, random_id};

/// Tells a token from a JWT, and lets a secret scanner find one that has leaked.
pub(super) const PREFIX: &str = "gridfold_";
const MAX_NAME: usize = 60;
const MAX_TOKENS: usize = 20;

pub(super) type TokenHash = [u8; 32];

/// A fast hash is enough, because 240 random bits cannot be guessed.
pub(super) fn hash(secret: &str) -> TokenHash {
    Sha256::digest(secret).into()
}

impl Accounts {
    /// The token's row, and its secret.
    pub async fn create_token(
        &self,
        session: Session,
        name: String,
        scopes: Scopes,
    ) -> Result<(api_token::Model, String)> {
        let player = session.player;
        self.platform.quotas.spend(Activity::Upkeep, Actor::Player(player))?;
        reasons::NEEDS_ACCOUNT.when(self.account(player).await?.is_guest)?;
        text::check_visible_line(&name, MAX_NAME).map_err(|refusal| refusal.within("name"))?;
        if self.tokens.tokens_of(player).await?.len() >= MAX_TOKENS {
            return Err(reasons::TOO_MANY_TOKENS.with("max", MAX_TOKENS).into());
        }
        let secret = format!("{PREFIX}{}", BASE64_URL_SAFE_NO_PAD.encode(random_bytes::<30>()));
        let token = api_token::Model {
            id: random_id(),
            player_id: player.bits(),
            name,
            hash: hash(&secret).into(),
            scopes: scopes.0,
            created_at: self.platform.now().0,
            last_used_at: None,
        };
        match self.tokens.insert_token(&token, session.id).await? {
            true => Ok((token, secret)),
            false => Err(Error::InvalidToken),
        }
    }

    pub async fn revoke_token(&self, player: PlayerId, id: i64) -> Result<()> {
        reasons::TOKEN_NOT_FOUND.when(!self.tokens.delete_token(player, id).await?)?;
        self.enforce_revocations().await
    }

    pub(super) async fn token_session(&self, hash: TokenHash) -> Result<Session> {
        let token = self.tokens.token_with_hash(&hash).await?.ok_or(Error::InvalidToken)?;
        self.note_use(std::slice::from_ref(&token)).await?;
        Ok(Session {
            id: token.id,
            player: PlayerId::from_bits(token.player_id),
            grant: Grant::Token(Scopes(token.scopes)),
        })
    }

    /// Those of these tokens that are still good. Each has a socket open, which counts as a use.
    pub(super) async fn live_tokens(&self, ids: &[i64]) -> Result<HashSet<i64>> {
        let tokens = self.tokens.tokens(ids).await?;
        self.note_use(&tokens).await?;
        Ok(tokens.iter().map(|token| token.id).collect())
    }

    /// Writes at most once a minute for each token.
    async fn note_use(&self, tokens: &[api_token::Model]) -> Result<()> {
        let now = self.platform.now();
        let is_due = |token: &&api_token::Model| {
            token.last_used_at.is_none_or(|at| now.since(Timestamp(at)) >= MINUTE)
        };
        let due: Vec<_> = tokens.iter().filter(is_due).map(|token| token.id).collect();
        self.tokens.mark_tokens_used(&due, now).await
    }
}
