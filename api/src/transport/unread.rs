//! Counts a large reply against the node's memory until its client has read it.

use std::net::IpAddr;

use axum::body::{Body, Bytes, HttpBody, to_bytes};
use axum::response::Response;

use crate::platform::error::Result;
use crate::platform::resources::{Lease, ResourceLimits};

/// hyper drops it when the last byte is written, or the connection ends.
struct Unread {
    bytes: Bytes,
    _lease: Lease,
}

impl AsRef<[u8]> for Unread {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

pub async fn count(
    resources: &ResourceLimits,
    reader: IpAddr,
    response: Response,
) -> Result<Response> {
    let length = response.body().size_hint().exact().unwrap_or_default();
    let Some(lease) = resources.unread(reader, length as usize)? else { return Ok(response) };
    let (head, body) = response.into_parts();
    let bytes = to_bytes(body, usize::MAX).await.expect("a body of known length is in memory");
    Ok(Response::from_parts(head, Body::from(Bytes::from_owner(Unread { bytes, _lease: lease }))))
}

/// The same for one chunk of a stream.
pub fn count_chunk(resources: &ResourceLimits, reader: IpAddr, bytes: Bytes) -> Result<Bytes> {
    Ok(match resources.unread(reader, bytes.len())? {
        Some(lease) => Bytes::from_owner(Unread { bytes, _lease: lease }),
        None => bytes,
    })
}
