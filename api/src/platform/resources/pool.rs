//! A limited resource, such as connections or memory, counted for the node and for each address.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use crate::platform::error::{Error, Result};
use crate::platform::limits::MIB;

pub struct Pool {
    /// Its name in the error "Too many …".
    what: &'static str,
    unit: Unit,
    per_node: Option<usize>,
    per_address: Option<usize>,
    lent: Mutex<Lent>,
}

#[derive(Clone, Copy)]
pub enum Unit {
    Each,
    Bytes,
}

#[derive(Default)]
struct Lent {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// A part of a pool, which goes back when this is dropped.
pub struct Lease {
    pool: Arc<Pool>,
    address: IpAddr,
    amount: usize,
}

impl Pool {
    pub fn new(
        what: &'static str,
        unit: Unit,
        per_node: Option<usize>,
        per_address: Option<usize>,
    ) -> Arc<Self> {
        Arc::new(Self { what, unit, per_node, per_address, lent: Mutex::default() })
    }

    pub fn lend(self: &Arc<Self>, address: IpAddr, amount: usize) -> Result<Lease> {
        let mut lease = Lease { pool: self.clone(), address, amount: 0 };
        lease.raise_to(amount).map(|()| lease)
    }

    /// Raises a lease to `amount`, or takes one out.
    pub fn cover(
        self: &Arc<Self>,
        lease: &mut Option<Lease>,
        address: IpAddr,
        amount: usize,
    ) -> Result<()> {
        lease
            .get_or_insert_with(|| Lease { pool: self.clone(), address, amount: 0 })
            .raise_to(amount)
    }

    fn refusal(&self, limit: usize, holder: &str) -> Error {
        let limit = match self.unit {
            Unit::Each => format!("{limit} for one {holder}"),
            Unit::Bytes => format!("{} MiB for one {holder}", limit / MIB),
        };
        // Nobody knows when a lease will end, so this is the shortest wait that can be named.
        Error::RateLimited { what: self.what, limit, retry_after: Duration::ZERO }
    }
}

impl Lease {
    fn raise_to(&mut self, amount: usize) -> Result<()> {
        let (pool, more) = (&self.pool, amount.saturating_sub(self.amount));
        if more == 0 || (pool.per_node, pool.per_address) == (None, None) {
            return Ok(());
        }
        let mut lent = pool.lent.lock();
        let held = lent.by_address.get(&self.address).copied().unwrap_or_default();
        if let Some(limit) = pool.per_address.filter(|&limit| held + more > limit) {
            return Err(pool.refusal(limit, "address"));
        }
        if let Some(limit) = pool.per_node.filter(|&limit| lent.total + more > limit) {
            return Err(pool.refusal(limit, "node"));
        }
        lent.total += more;
        lent.by_address.insert(self.address, held + more);
        self.amount = amount;
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if self.amount == 0 {
            return;
        }
        let mut lent = self.pool.lent.lock();
        lent.total -= self.amount;
        let held = lent.by_address.remove(&self.address).unwrap_or_default() - self.amount;
        if held > 0 {
            lent.by_address.insert(self.address, held);
        }
    }
}
