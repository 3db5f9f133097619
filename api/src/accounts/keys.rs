//! The keys for tokens. One signs, and any of them verifies, so that they can be rotated.

use std::sync::Arc;

use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use parking_lot::RwLock;
use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::KeyTable;
use crate::platform::config::Config;
use crate::platform::error::{Error, Result};
use crate::platform::store::Store;

pub struct Keys {
    sources: Sources,
    set: RwLock<Arc<KeySet>>,
}

struct Sources {
    signing: Option<String>,
    store: Option<KeyTable>,
    accepted: Vec<String>,
}

struct KeySet {
    /// The first is the one that signs.
    signers: Vec<EncodingKey>,
    /// In the same order.
    verifiers: Vec<DecodingKey>,
    /// Whether a key that is not retired has been erased from the database.
    has_erased_key: bool,
    validation: Validation,
}

enum Verdict<T> {
    Good { claims: T, is_current: bool },
    UnknownKey,
    Malformed,
}

impl Keys {
    pub async fn load(config: &Config, store: &Store) -> Result<Self> {
        if config.signing_key.is_none() {
            KeyTable(store.clone()).ensure_signing_key().await?;
        }
        let uses_store = config.signing_key.is_none() || config.accepts_stored_keys;
        let sources = Sources {
            signing: config.signing_key.clone(),
            store: uses_store.then(|| KeyTable(store.clone())),
            accepted: config.accepted_keys.clone(),
        };
        Ok(Self { set: Arc::new(sources.read().await?).into(), sources })
    }

    /// Takes up the keys that were added or retired in the database.
    pub async fn reload(&self) -> Result<()> {
        self.reloaded().await.map(drop)
    }

    async fn reloaded(&self) -> Result<Arc<KeySet>> {
        let set = Arc::new(self.sources.read().await?);
        *self.set.write() = set.clone();
        Ok(set)
    }

    pub fn sign(&self, claims: &impl Serialize) -> Result<String> {
        sign(claims, &self.set.read().signers[0])
    }

    /// Every token that these claims can have been given.
    pub fn sign_with_each(&self, claims: &impl Serialize) -> Result<Vec<String>> {
        self.set.read().signers.iter().map(|key| sign(claims, key)).collect()
    }

    /// The claims, and whether the signature vouches for them. It cannot once its key is erased.
    pub async fn verify<T: DeserializeOwned>(&self, token: &str) -> Result<(T, bool)> {
        let mut set = self.set.read().clone();
        let mut verdict = set.check(token);
        // Another node may be a moment ahead with a new key, and a refusal would clear the cookie.
        if matches!(verdict, Verdict::UnknownKey) && self.sources.store.is_some() {
            set = self.reloaded().await?;
            verdict = set.check(token);
        }
        match verdict {
            Verdict::Good { claims, .. } => Ok((claims, true)),
            Verdict::UnknownKey if set.has_erased_key => {
                Ok((claims_of(token).ok_or(Error::InvalidToken)?, false))
            }
            Verdict::UnknownKey | Verdict::Malformed => Err(Error::InvalidToken),
        }
    }

    /// Whether a token that was verified is under the key that signs now.
    pub fn is_current(&self, token: &str) -> bool {
        let set = self.set.read();
        (set.verifiers.len() == 1 && !set.has_erased_key)
            || matches!(set.check::<IgnoredAny>(token), Verdict::Good { is_current: true, .. })
    }
}

/// Without a look at the signature.
pub fn claims_of<T: DeserializeOwned>(token: &str) -> Option<T> {
    jsonwebtoken::dangerous::insecure_decode_claims(token).ok()
}

fn sign(claims: &impl Serialize, key: &EncodingKey) -> Result<String> {
    jsonwebtoken::encode(&Header::default(), claims, key)
        .map_err(|_| Error::Unavailable("signing failed"))
}

impl Sources {
    async fn read(&self) -> Result<KeySet> {
        let stored = match &self.store {
            Some(store) => store.signing_keys().await?,
            None => Vec::new(),
        };
        let keys: Vec<&[u8]> = (self.signing.iter().map(String::as_bytes))
            .chain(stored.iter().map(|key| key.value.as_slice()).filter(|key| !key.is_empty()))
            .chain(self.accepted.iter().map(String::as_bytes))
            .collect();
        if keys.is_empty() {
            return Err(Error::Unavailable("the signing key has gone missing"));
        }
        let unusable = |_| Error::Unavailable("a signing key is unusable");
        let signers = keys.iter().map(|key| EncodingKey::from_secret(key).map_err(unusable));
        let verifiers = keys.iter().map(|key| DecodingKey::from_secret(key).map_err(unusable));
        let mut validation = Validation::new(Algorithm::HS256);
        // The session's row holds the expiry, and the server's own clock reads it.
        validation.validate_exp = false;
        Ok(KeySet {
            signers: signers.collect::<Result<_>>()?,
            has_erased_key: stored.iter().any(|key| key.value.is_empty()),
            verifiers: verifiers.collect::<Result<_>>()?,
            validation,
        })
    }
}

impl KeySet {
    fn check<T: DeserializeOwned>(&self, token: &str) -> Verdict<T> {
        for (index, key) in self.verifiers.iter().enumerate() {
            match jsonwebtoken::decode(token, key, &self.validation) {
                Ok(token) => return Verdict::Good { claims: token.claims, is_current: index == 0 },
                Err(error) if matches!(error.kind(), ErrorKind::InvalidSignature) => {}
                Err(_) => return Verdict::Malformed,
            }
        }
        Verdict::UnknownKey
    }
}
