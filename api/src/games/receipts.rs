//! Idempotency keys, which make a command safe to send again.

use domain::{PlayerId, reasons, text};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::error::Result;
use crate::limits;
use crate::store::Receipt;

/// The receipt that `command` would leave under `key`.
pub fn receipt(
    player: PlayerId,
    key: Option<&str>,
    command: &impl Serialize,
) -> Result<Option<Receipt>> {
    let Some(key) = key else { return Ok(None) };
    text::check_line(key, limits::IDEMPOTENCY_KEY_CHARS)
        .map_err(|refusal| refusal.within("idempotencyKey"))?;
    Ok(Some(Receipt { key: hash(&(player, key)), command: hash(command) }))
}

/// Whether the command has been carried out already. Refuses a key that served another command.
pub fn is_repeat(receipt: Option<Receipt>, stored: Option<Receipt>) -> Result<bool> {
    reasons::KEY_REUSED
        .when(stored.is_some() && stored != receipt)
        .map_err(|refusal| refusal.within("idempotencyKey"))?;
    Ok(stored.is_some())
}

fn hash(value: &impl Serialize) -> [u8; 16] {
    let digest = Sha256::digest(serde_json::to_vec(value).expect("a command is plain data"));
    std::array::from_fn(|index| digest[index])
}
