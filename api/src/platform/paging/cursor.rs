//! The text of a cursor.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;

/// A place in a list: the value that it is sorted by, then the id that breaks ties.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cursor(pub i64, pub i64);

impl Cursor {
    pub fn encode(self) -> String {
        BASE64.encode([self.0.to_be_bytes(), self.1.to_be_bytes()].concat())
    }

    pub fn decode(text: &str) -> Option<Self> {
        let bytes = BASE64.decode(text).ok()?;
        let (key, id) = bytes.split_first_chunk()?;
        Some(Self(i64::from_be_bytes(*key), i64::from_be_bytes(id.try_into().ok()?)))
    }
}
