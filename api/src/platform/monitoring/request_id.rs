//! A request's id, which links the error that a client got to a line in the log.

use axum::http::HeaderValue;

use crate::platform::secret::random_bytes;

const MAX_BYTES: usize = 64;

tokio::task_local! {
    static CURRENT: RequestId;
}

#[derive(Clone)]
pub struct RequestId(HeaderValue);

impl RequestId {
    pub fn fresh() -> Self {
        let digits = format!("{:016x}", u64::from_le_bytes(random_bytes()));
        Self(digits.try_into().expect("hexadecimal digits make a header"))
    }

    /// A proxy's own id, if it is short and safe to log.
    pub fn adopt(given: &HeaderValue) -> Option<Self> {
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
        let is_fit =
            (1..=MAX_BYTES).contains(&given.len()) && given.as_bytes().iter().all(is_plain);
        is_fit.then(|| Self(given.clone()))
    }

    /// The id of the HTTP request being served. Outside one, as on a socket, a new id.
    pub fn current() -> Self {
        CURRENT.try_with(Self::clone).unwrap_or_else(|_| Self::fresh())
    }

    pub fn scope<F: Future>(self, work: F) -> impl Future<Output = F::Output> {
        CURRENT.scope(self, work)
    }

    pub fn as_str(&self) -> &str {
        self.0.to_str().unwrap_or_default()
    }
}

impl From<RequestId> for HeaderValue {
    fn from(id: RequestId) -> Self {
        id.0
    }
}
