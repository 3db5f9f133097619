//! argon2id, on a bounded number of blocking threads.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use domain::reasons;
use unicode_normalization::UnicodeNormalization;

use crate::platform::error::{Error, Result};
use crate::platform::workers::Workers;

const LENGTHS: std::ops::RangeInclusive<usize> = 8..=256;

pub struct Passwords(Workers);

impl Passwords {
    pub fn new() -> Self {
        Self(Workers::new())
    }

    pub async fn hash(&self, password: &str) -> Result<String> {
        reasons::PASSWORD_LENGTH.unless_in(password.chars().count(), LENGTHS)?;
        let password = normalized(password);
        let hash = self.0.run(move || Argon2::default().hash_password(password.as_bytes())).await?;
        hash.map(|hash| hash.to_string()).map_err(|_| Error::Unavailable("hashing failed"))
    }

    /// Without a hash it does the same work, so that its time does not tell who has an account.
    pub async fn verify(&self, password: &str, hash: Option<String>) -> Result<bool> {
        // Even fully decomposed, no password that was accepted is this long.
        if password.len() > 16 * LENGTHS.end() {
            return Ok(false);
        }
        let password = normalized(password);
        self.0
            .run(move || match hash.and_then(|hash| PasswordHash::new(&hash).ok()) {
                Some(hash) => Argon2::default().verify_password(password.as_bytes(), &hash).is_ok(),
                None => {
                    _ = std::hint::black_box(Argon2::default().hash_password(password.as_bytes()));
                    false
                }
            })
            .await
    }
}

/// Keyboards differ in how they compose the same letters.
fn normalized(password: &str) -> String {
    password.nfkc().collect()
}
