//! Random ids, and ids derived from a secret key.

use domain::GameId;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system has a source of randomness");
    bytes
}

/// 60 random bits.
pub fn random_id() -> i64 {
    GameId::from_bits(i64::from_le_bytes(random_bytes())).bits()
}

/// Makes ids that every node agrees on and nobody else can predict.
pub struct IdKey(Hmac<Sha256>);

impl IdKey {
    pub fn new(secret: &[u8]) -> Self {
        Self(Hmac::new_from_slice(secret).expect("HMAC takes a key of any length"))
    }

    /// 60 bits that are the same for the same `purpose` and `seed`.
    pub fn derive(&self, purpose: &str, seed: &[u8]) -> i64 {
        let tag = self.0.clone().chain_update(purpose).chain_update(seed).finalize().into_bytes();
        GameId::from_bits(i64::from_le_bytes(std::array::from_fn(|index| tag[index]))).bits()
    }

    /// Twelve letters and digits.
    pub fn tag(&self, purpose: &str, seed: &str) -> String {
        GameId::from_bits(self.derive(purpose, seed.as_bytes())).to_string()
    }
}
