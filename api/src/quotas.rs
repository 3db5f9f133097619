//! How often one player or one address may do each thing. Each node counts for itself.

use std::net::IpAddr;
use std::num::NonZeroU32;
use std::time::Duration;

use domain::PlayerId;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota};

use crate::error::{Error, Result};

#[derive(Debug, Clone, Copy)]
pub enum Activity {
    SignIn,
    PasswordGuess,
    NewAccount,
    Telemetry,
    NewGame,
    Command,
    Offer,
    Message,
    Upkeep,
    Analysis,
    GameExport,
    PlayerExport,
    LargeReply,
}

/// In the order of [`Activity`]: what it is called, the burst, and the milliseconds that earn one
/// more. The bursts for an address leave room for a classroom behind it.
const QUOTAS: [(&str, u32, u64); 13] = [
    ("sign-ins", 120, 1_000),
    ("password attempts", 10, 10_000),
    ("new accounts", 120, 5_000),
    ("usage reports", 240, 250),
    ("new games", 30, 2_000),
    ("moves", 300, 20),
    ("offers", 10, 5_000),
    ("messages", 6, 2_000),
    ("changes", 20, 10_000),
    ("analyses", 30, 1_000),
    ("downloads of a game", 120, 250),
    ("downloads of a player's games", 10, 10_000),
    ("hundreds of items in large replies", 1_100, 2),
];

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Actor {
    /// Everyone together.
    Node,
    Player(PlayerId),
    Address(IpAddr),
    /// One address trying one name. Counting by name alone would let anyone lock a player out.
    Guesser(IpAddr, String),
}

/// The part of an address that one subscriber cannot vary: an IPv6 customer holds a whole /64.
pub fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => IpAddr::V6((address.to_bits() >> 64 << 64).into()),
        v4 => v4,
    }
}

pub struct Quotas(Option<[DefaultKeyedRateLimiter<Actor>; QUOTAS.len()]>);

impl Quotas {
    pub fn new(enforced: bool) -> Self {
        let limiter = |(_, burst, period)| {
            let quota =
                Quota::with_period(Duration::from_millis(period)).zip(NonZeroU32::new(burst));
            let (quota, burst) = quota.expect("every quota is above zero");
            DefaultKeyedRateLimiter::keyed(quota.allow_burst(burst))
        };
        Self(enforced.then(|| QUOTAS.map(limiter)))
    }

    pub fn spend(&self, activity: Activity, actor: Actor) -> Result<()> {
        self.spend_many(activity, actor, 1)
    }

    /// More than the burst counts as the whole burst.
    pub fn spend_many(&self, activity: Activity, actor: Actor, count: u32) -> Result<()> {
        let Some(limiters) = &self.0 else { return Ok(()) };
        let limiter = &limiters[activity as usize];
        let (what, burst, period) = QUOTAS[activity as usize];
        let Some(count) = NonZeroU32::new(count.min(burst)) else { return Ok(()) };
        limiter.check_key_n(&actor, count).unwrap_or(Ok(())).map_err(|denial| Error::RateLimited {
            what,
            limit: format!("{burst} at once, then one every {:?}", Duration::from_millis(period)),
            retry_after: denial.wait_time_from(limiter.clock().now()),
        })
    }

    /// Forgets the actors whose quotas are full again.
    pub fn tidy(&self) {
        self.0.iter().flatten().for_each(DefaultKeyedRateLimiter::retain_recent);
    }
}
