//! How much more a reply may hold.

use std::net::IpAddr;

use parking_lot::Mutex;

use crate::app::App;
use crate::error::{Error, Result};
use crate::intake::Lease;
use crate::limits::{LARGE_REPLY_ITEMS, REPLY_ITEMS, REPLY_VALUES};
use crate::quotas::{Activity, Actor};

pub struct Budget {
    address: IpAddr,
    spent: Mutex<Spent>,
}

#[derive(Default)]
struct Spent {
    /// What is read or made, whichever of its fields are asked for.
    items: usize,
    /// The fields that are asked of the items.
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

    pub fn refill(&self) {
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
        // Building a reply holds a thread that moves need too.
        if size > LARGE_REPLY_ITEMS {
            let hundreds = size / 100 - before / 100;
            app.quotas.spend_many(Activity::LargeReply, Actor::Node, hundreds as u32)?;
        }
        app.intake.reply(&mut spent.lease, self.address, size)
    }
}
