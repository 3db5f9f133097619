//! argon2id, on a bounded number of blocking threads.

use std::sync::Arc;

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use domain::reasons;
use tokio::sync::Semaphore;
use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result};

const LENGTHS: std::ops::RangeInclusive<usize> = 8..=256;

pub struct Passwords(Arc<Semaphore>);

impl Passwords {
    /// Takes half the cores at most, so that a rush of sign-ins cannot stall the games.
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self(Arc::new(Semaphore::new(cores.div_ceil(2))))
    }

    pub async fn hash(&self, password: &str) -> Result<String> {
        reasons::PASSWORD_LENGTH.unless_in(password.chars().count(), LENGTHS)?;
        let password = normalized(password);
        let hash = self.run(move || Argon2::default().hash_password(password.as_bytes())).await?;
        hash.map(|hash| hash.to_string()).map_err(|_| Error::Unavailable("hashing failed"))
    }

    /// Without a hash it does the same work, so that its time does not tell who has an account.
    pub async fn verify(&self, password: &str, hash: Option<String>) -> Result<bool> {
        // Even fully decomposed, no password that was accepted is this long.
        if password.len() > 16 * LENGTHS.end() {
            return Ok(false);
        }
        let password = normalized(password);
        self.run(move || match hash.and_then(|hash| PasswordHash::new(&hash).ok()) {
            Some(hash) => Argon2::default().verify_password(password.as_bytes(), &hash).is_ok(),
            None => {
                _ = std::hint::black_box(Argon2::default().hash_password(password.as_bytes()));
                false
            }
        })
        .await
    }

    /// Runs work that keeps a core busy.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let permit = self.0.clone().acquire_owned().await;
        Ok(tokio::task::spawn_blocking(move || (work(), permit).0).await?)
    }
}

/// Keyboards differ in how they compose the same letters.
fn normalized(password: &str) -> String {
    password.nfkc().collect()
}
