//! News as the payloads of notifications. Any role that can connect to the database can LISTEN and
//! NOTIFY, so they are encrypted under a secret that only the readers of its tables have.

use base64::prelude::*;
use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use sha2::{Digest, Sha256};

use super::News;
use crate::platform::secret::random_bytes;

/// Keeps a payload under PostgreSQL's limit of 8,000 bytes.
const PLAIN_BYTES: usize = 5_800;

pub struct Envelopes {
    /// Starts each payload, so that a node need not open its own.
    sender: String,
    key: LessSafeKey,
}

impl Envelopes {
    pub fn new(node: i64, secret: &[u8]) -> Self {
        let key = Sha256::new().chain_update("notifications").chain_update(secret).finalize();
        let key = UnboundKey::new(&CHACHA20_POLY1305, &key).expect("a digest has a key's length");
        Self { sender: node.to_string(), key: LessSafeKey::new(key) }
    }

    pub fn seal(&self, news: impl Iterator<Item = News>) -> Vec<String> {
        let mut texts = Vec::<Vec<u8>>::new();
        for json in news.filter_map(|it| serde_json::to_vec(&it).ok()) {
            match texts.last_mut().filter(|text| text.len() + json.len() <= PLAIN_BYTES) {
                Some(text) => text.extend(json),
                None => texts.push(json),
            }
        }
        let seal = |mut text: Vec<u8>| {
            let nonce = random_bytes();
            self.key
                .seal_in_place_append_tag(
                    Nonce::assume_unique_for_key(nonce),
                    Aad::empty(),
                    &mut text,
                )
                .ok()?;
            text.extend(nonce);
            Some(format!("{} {}", self.sender, BASE64_STANDARD.encode(text)))
        };
        texts.into_iter().filter_map(seal).collect()
    }

    /// `None` for this node's own, and for what it cannot read, as from a node of another release.
    pub fn open(&self, payload: &str) -> Option<Vec<News>> {
        let (_, sealed) = payload.split_once(' ').filter(|it| it.0 != self.sender)?;
        let mut sealed = BASE64_STANDARD.decode(sealed).ok()?;
        let (text, nonce) = sealed.split_last_chunk_mut::<NONCE_LEN>()?;
        let text = self
            .key
            .open_in_place(Nonce::assume_unique_for_key(*nonce), Aad::empty(), text)
            .ok()?;
        serde_json::Deserializer::from_slice(text).into_iter().collect::<Result<_, _>>().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::bus::Hint;

    #[test]
    fn only_another_node_with_the_secret_reads_the_news_and_in_order() {
        let fleet = || serde_json::value::to_raw_value(&"fleet".repeat(399)).ok();
        let sender = Envelopes::new(i64::MAX, b"secret");

        let payloads = sender
            .seal((0..500).map(|id| News(Hint::new("game", id), fleet().filter(|_| id % 50 == 0))));

        let read_by = |node: &Envelopes| -> Vec<_> {
            payloads.iter().filter_map(|it| node.open(it)).flatten().map(|it| it.0.1).collect()
        };
        assert!(payloads.iter().all(|it| it.len() < 8_000));
        assert_eq!(read_by(&Envelopes::new(2, b"secret")), Vec::from_iter(0..500));
        assert!(read_by(&Envelopes::new(2, b"other")).is_empty());
        assert!(read_by(&sender).is_empty());
    }
}
