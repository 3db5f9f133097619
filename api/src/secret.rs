//! The server's secrets, and the ids that come from chance or from them.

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

    pub fn game_id(&self, purpose: &str, seed: &[u8]) -> GameId {
        let tag = self.0.clone().chain_update(purpose).chain_update(seed).finalize().into_bytes();
        GameId::from_bits(i64::from_le_bytes(std::array::from_fn(|index| tag[index])))
    }

    pub fn rematch_of(&self, game: GameId) -> GameId {
        self.game_id("rematch", &game.bits().to_le_bytes())
    }

    /// Twelve letters and digits.
    pub fn tag(&self, purpose: &str, seed: &str) -> String {
        self.game_id(purpose, seed.as_bytes()).to_string()
    }
}
