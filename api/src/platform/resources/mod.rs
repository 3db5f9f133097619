//! How much one address, and everyone together, may have a node hold at once: connections,
//! subscriptions, and memory for requests. `quotas` is about how often, and this about how much.
//!
//! A move is too small to be counted, so it takes no lock here and succeeds when every pool is full.

mod pool;
mod weight;

use std::net::IpAddr;
use std::sync::Arc;

pub use pool::Lease;
use pool::{Pool, Unit};

use crate::platform::error::{Error, Result};
use crate::platform::limits::{
    BUFFERS_PER_ADDRESS, BUFFERS_PER_NODE, CONNECTIONS_PER_PERSON, EXPORT_BYTES,
    HTTP_CONNECTIONS_PER_PERSON, LARGE_PER_NODE, MEDIUM_PER_ADDRESS, MIB, SUBSCRIPTIONS_PER_PERSON,
};
use crate::platform::metrics::{self, Connected, Transport};

/// A request of up to this many bytes is not weighed.
const SMALL_TEXT: usize = 1 << 10;
/// A request that needs up to this much memory does not compete with the large ones.
const MEDIUM_WEIGHT: usize = 1 << 20;
const HUGE_WEIGHT: usize = 64 << 20;
/// This much of a body or a message may arrive without a lease.
const SMALL_BUFFER: usize = 16 << 10;
pub struct ResourceLimits {
    http: Arc<Pool>,
    connections: Arc<Pool>,
    subscriptions: Arc<Pool>,
    arriving: Arc<Pool>,
    unread: Arc<Pool>,
    medium: Arc<Pool>,
    large: Arc<Pool>,
}

impl ResourceLimits {
    /// Without a number of `people` for each address, only the limits of the whole node hold.
    pub fn new(people: Option<u32>) -> Self {
        let pool = |what, unit, per_node, per_address: Option<usize>| {
            Pool::new(what, unit, per_node, per_address.filter(|_| people.is_some()))
        };
        let counted =
            |what, each| pool(what, Unit::Each, None, people.map(|people| people as usize * each));
        let buffers =
            |what| pool(what, Unit::Bytes, Some(BUFFERS_PER_NODE), Some(BUFFERS_PER_ADDRESS));
        Self {
            http: counted("HTTP connections", HTTP_CONNECTIONS_PER_PERSON),
            connections: counted("sockets and event streams", CONNECTIONS_PER_PERSON),
            subscriptions: counted("subscriptions", SUBSCRIPTIONS_PER_PERSON),
            arriving: buffers("large requests arriving"),
            unread: buffers("large replies unread"),
            medium: pool(
                "requests and replies under way",
                Unit::Bytes,
                None,
                Some(MEDIUM_PER_ADDRESS),
            ),
            large: pool("large requests running", Unit::Bytes, Some(LARGE_PER_NODE), None),
        }
    }

    pub fn accept(&self, address: IpAddr) -> Result<Lease> {
        self.http.lend(address, 1)
    }

    pub fn connect(&self, address: IpAddr, transport: Transport) -> Result<Pass> {
        Ok(Pass {
            _place: self.connections.lend(address, 1)?,
            _connected: metrics::connected(transport),
            address,
        })
    }

    pub fn subscribe(&self, address: IpAddr) -> Result<Lease> {
        self.subscriptions.lend(address, 1)
    }

    /// Makes `lease` cover a buffer of `bytes`.
    pub fn buffer(&self, lease: &mut Option<Lease>, address: IpAddr, bytes: usize) -> Result<()> {
        if bytes <= SMALL_BUFFER { Ok(()) } else { self.arriving.cover(lease, address, bytes) }
    }

    /// Makes `lease` cover a reply of so many items while it is built.
    pub fn reply(&self, lease: &mut Option<Lease>, address: IpAddr, items: usize) -> Result<()> {
        let weight = items * weight::REPLY_ITEM;
        if weight <= MEDIUM_WEIGHT { Ok(()) } else { self.large.cover(lease, address, weight) }
    }

    /// Makes `lease` cover the copies that are made of `bytes` of a player's data.
    pub fn export(&self, lease: &mut Option<Lease>, address: IpAddr, bytes: usize) -> Result<()> {
        if bytes > EXPORT_BYTES {
            return Err(Error::TooComplex(format!(
                "The games come to more than {} MiB. Download them from /export/players/NAME.jsonl.",
                EXPORT_BYTES / MIB
            )));
        }
        let weight = bytes * weight::BYTE;
        if weight <= MEDIUM_WEIGHT { Ok(()) } else { self.large.cover(lease, address, weight) }
    }

    /// Sets memory aside for a reply that waits for its client.
    pub fn unread(&self, address: IpAddr, bytes: usize) -> Result<Option<Lease>> {
        match bytes {
            _ if bytes <= SMALL_TEXT => Ok(None),
            ..=SMALL_BUFFER => self.medium.lend(address, bytes).map(Some),
            // One that is larger than the limit needs all of it.
            _ => self.unread.lend(address, bytes.min(BUFFERS_PER_ADDRESS)).map(Some),
        }
    }

    /// Sets memory aside for decoding a picture. The largest take all that their request leaves.
    pub fn picture(&self, address: IpAddr, bytes: usize) -> Result<Lease> {
        self.lend_large(address, bytes.min(LARGE_PER_NODE - weight::UPLOAD))
    }

    /// Sets memory aside for parsing and running the request in `json`.
    pub fn admit(&self, address: IpAddr, json: &[u8]) -> Result<Option<Lease>> {
        if json.len() <= SMALL_TEXT {
            return Ok(None);
        }
        let weight = weight::weigh(json)?;
        match weight {
            ..=MEDIUM_WEIGHT => self.medium.lend(address, weight).map(Some),
            _ => self.lend_large(address, weight).map(Some),
        }
    }

    fn lend_large(&self, address: IpAddr, bytes: usize) -> Result<Lease> {
        let lease = self.large.lend(address, bytes)?;
        // The allocator is slow to give back what the last such request freed, and may not reuse it.
        if bytes >= HUGE_WEIGHT {
            mimalloc::collect(true);
        }
        Ok(lease)
    }
}

/// Held for as long as a socket or an event stream is open.
pub struct Pass {
    pub address: IpAddr,
    _place: Lease,
    _connected: Connected,
}
