//! The keys for tokens. One signs, and any of them verifies, so that they can be rotated.

use std::sync::Arc;

use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use parking_lot::RwLock;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Config;
use crate::error::{Error, Result};
use crate::store::Store;

pub struct Keys {
    sources: Sources,
    ring: RwLock<Arc<Ring>>,
}

struct Sources {
    signing: Option<String>,
    store: Option<Store>,
    accepted: Vec<String>,
}

struct Ring {
    signer: EncodingKey,
    /// The signer's comes first.
    verifiers: Vec<DecodingKey>,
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
            store.ensure_signing_key().await?;
        }
        let uses_store = config.signing_key.is_none() || config.accepts_stored_keys;
        let sources = Sources {
            signing: config.signing_key.clone(),
            store: uses_store.then(|| store.clone()),
            accepted: config.accepted_keys.clone(),
        };
        Ok(Self { ring: Arc::new(sources.read().await?).into(), sources })
    }

    /// Takes up the keys that were added or retired in the database.
    pub async fn reload(&self) -> Result<()> {
        self.reloaded().await.map(drop)
    }

    async fn reloaded(&self) -> Result<Arc<Ring>> {
        let ring = Arc::new(self.sources.read().await?);
        *self.ring.write() = ring.clone();
        Ok(ring)
    }

    pub fn sign(&self, claims: &impl Serialize) -> Result<String> {
        let token = jsonwebtoken::encode(&Header::default(), claims, &self.ring.read().signer);
        token.map_err(|_| Error::Unavailable("signing failed"))
    }

    pub async fn verify<T: DeserializeOwned>(&self, token: &str) -> Result<T> {
        let mut verdict = self.ring.read().judge(token);
        // Another node may be a moment ahead with a new key, and a refusal would clear the cookie.
        if matches!(verdict, Verdict::UnknownKey) && self.sources.store.is_some() {
            verdict = self.reloaded().await?.judge(token);
        }
        match verdict {
            Verdict::Good { claims, .. } => Ok(claims),
            Verdict::UnknownKey | Verdict::Malformed => Err(Error::InvalidToken),
        }
    }

    /// The same claims signed afresh, if the token is under a key that only verifies.
    pub fn renew<T: Serialize + DeserializeOwned>(&self, token: &str) -> Option<String> {
        let ring = Some(self.ring.read().clone()).filter(|ring| ring.verifiers.len() > 1)?;
        match ring.judge::<T>(token) {
            Verdict::Good { claims, is_current: false } => self.sign(&claims).ok(),
            _ => None,
        }
    }
}

impl Sources {
    async fn read(&self) -> Result<Ring> {
        let stored = match &self.store {
            Some(store) => store.signing_keys().await?,
            None => Vec::new(),
        };
        let keys: Vec<&[u8]> = (self.signing.iter().map(String::as_bytes))
            .chain(stored.iter().map(|key| key.value.as_slice()))
            .chain(self.accepted.iter().map(String::as_bytes))
            .collect();
        let first = keys.first().ok_or(Error::Unavailable("the signing key has gone missing"))?;
        let unusable = |_| Error::Unavailable("a signing key is unusable");
        let verifiers = keys.iter().map(|key| DecodingKey::from_secret(key).map_err(unusable));
        let mut validation = Validation::new(Algorithm::HS256);
        // The session's row holds the expiry, and the server's own clock reads it.
        validation.validate_exp = false;
        Ok(Ring {
            signer: EncodingKey::from_secret(first).map_err(unusable)?,
            verifiers: verifiers.collect::<Result<_>>()?,
            validation,
        })
    }
}

impl Ring {
    fn judge<T: DeserializeOwned>(&self, token: &str) -> Verdict<T> {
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
