//! Limits the size of a reply while it is being built.

use std::net::IpAddr;

use parking_lot::Mutex;

use crate::app::App;
use crate::platform::error::{Error, Result};
use crate::platform::limits::{LARGE_REPLY_ITEMS, REPLY_ITEMS, REPLY_VALUES};
use crate::platform::quotas::{Activity, Actor};
use crate::platform::resources::Lease;

pub struct Budget {
    address: IpAddr,
    spent: Mutex<Spent>,
}

#[derive(Default)]
struct Spent {
    /// The objects that were read or built, whichever of their fields are selected.
    items: usize,
    /// The fields that are selected on those objects.
    values: usize,
    /// Memory for a large reply while it is built.
    lease: Option<Lease>,
}

impl Spent {
    /// In items.
    fn size(&self) -> usize {
        self.items.max(self.values / (REPLY_VALUES / REPLY_ITEMS))
    }
}

impl Budget {
    pub fn new(address: IpAddr) -> Self {
        Self { address, spent: Mutex::default() }
    }

    pub fn reset(&self) {
        *self.spent.lock() = Spent::default();
    }

    pub fn spend_items(&self, app: &App, items: usize) -> Result<()> {
        self.spend(app, items, 0)
    }

    pub fn spend_values(&self, app: &App, values: usize) -> Result<()> {
        self.spend(app, 0, values)
    }

    fn spend(&self, app: &App, items: usize, values: usize) -> Result<()> {
        let mut spent = self.spent.lock();
        let before = spent.size();
        spent.items += items;
        spent.values += values;
        let excess = |limit, what| {
            Err(Error::TooComplex(format!("The reply would hold more than {limit} {what}.")))
        };
        if spent.items > REPLY_ITEMS {
            return excess(REPLY_ITEMS, "items. Ask for a smaller page or area");
        }
        if spent.values > REPLY_VALUES {
            return excess(REPLY_VALUES, "values. Ask for fewer fields or items");
        }
        let size = spent.size();
        // Large replies are rate-limited, since building one blocks a thread that moves need too.
        if size > LARGE_REPLY_ITEMS {
            let hundreds = size / 100 - before / 100;
            app.platform.quotas.spend_many(Activity::LargeReply, Actor::Node, hundreds as u32)?;
        }
        app.platform.resources.reply(&mut spent.lease, self.address, size)
    }
}
