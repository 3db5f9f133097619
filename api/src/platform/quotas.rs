//! How often one player or one address may do each thing. Each node counts for itself.

use std::collections::HashMap;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use domain::PlayerId;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota};
use parking_lot::Mutex;

use crate::platform::error::{Error, Result};

#[derive(Debug, Clone, Copy)]
pub enum Activity {
    SignIn,
    PasswordGuess,
    StrangersGuess,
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
    MailRequest,
    Confirmation,
    PasswordReset,
}

/// In the order of [`Activity`]: what it is called, the burst, and the milliseconds that earn one
/// more. Those for an address leave room for so many `people` behind it.
const fn quotas(people: u32) -> [(&'static str, u32, u32); 17] {
    [
        ("sign-ins", 3 * people, 30_000_u32.div_ceil(people)),
        ("password attempts", 10, 10_000),
        ("password attempts from new places", 30, 60_000),
        ("new accounts", 3 * people, 300_000_u32.div_ceil(people)),
        ("usage reports", 6 * people, 15_000_u32.div_ceil(people)),
        ("new games", 30, 2_000),
        ("moves", 300, 20),
        ("offers", 10, 5_000),
        ("messages", 6, 2_000),
        ("changes", 20, 10_000),
        ("analyses", 30, 1_000),
        ("downloads of a game", 3 * people, 75_000_u32.div_ceil(people)),
        ("downloads of a player's games", people, 3_000_000_u32.div_ceil(people)),
        ("hundreds of items in large replies", 1_100, 2),
        ("requests for e-mail", people, 600_000_u32.div_ceil(people)),
        ("e-mails to confirm an address", 3, 86_400_000),
        ("e-mails to reset a password", 3, 3_000_000),
    ]
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Actor {
    /// Everyone together.
    Node,
    Player(PlayerId),
    Address(IpAddr),
    /// One address trying one name.
    Guesser(IpAddr, String),
    /// Everyone who tries one name.
    Name(String),
}

/// The address that limits count by. An IPv6 customer holds a whole /64, so that counts as one.
pub fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => IpAddr::V6((address.to_bits() >> 64 << 64).into()),
        v4 => v4,
    }
}

/// Empty when quotas are off.
pub struct Quotas(Vec<Limiter>);

struct Limiter {
    what: &'static str,
    burst: u32,
    period: Duration,
    counts: DefaultKeyedRateLimiter<Actor>,
    /// When the last one refused at each address was told to come back.
    last_told: Mutex<HashMap<IpAddr, Instant>>,
}

impl Quotas {
    /// Without a number of `people` for each address, nothing is limited.
    pub fn new(people: Option<u32>) -> Self {
        let limiter = |(what, burst, period): (_, _, u32)| {
            let period = Duration::from_millis(period.into());
            let quota = Quota::with_period(period).zip(NonZeroU32::new(burst));
            let quota = quota.map(|(quota, burst)| quota.allow_burst(burst));
            let counts = DefaultKeyedRateLimiter::keyed(quota.expect("every quota is above zero"));
            Limiter { what, burst, period, counts, last_told: Mutex::default() }
        };
        Self(people.into_iter().flat_map(quotas).map(limiter).collect())
    }

    pub fn spend(&self, activity: Activity, actor: Actor) -> Result<()> {
        self.spend_many(activity, actor, 1)
    }

    /// More than the burst counts as the whole burst.
    pub fn spend_many(&self, activity: Activity, actor: Actor, count: u32) -> Result<()> {
        let Some(limiter) = self.0.get(activity as usize) else { return Ok(()) };
        let Limiter { what, burst, period, ref counts, .. } = *limiter;
        let Some(count) = NonZeroU32::new(count.min(burst)) else { return Ok(()) };
        counts.check_key_n(&actor, count).unwrap_or(Ok(())).map_err(|denial| Error::RateLimited {
            what,
            limit: format!("{burst} at once, then one every {period:?}"),
            retry_after: limiter.wait_for(&actor, denial.wait_time_from(counts.clock().now())),
        })
    }

    /// Forgets the actors whose quotas are full again.
    pub fn forget_idle(&self) {
        for limiter in &self.0 {
            limiter.counts.retain_recent();
            limiter.last_told.lock().retain(|_, told| *told > Instant::now());
        }
    }
}

impl Limiter {
    /// If every refused client at an address retried after `soonest`, only one would succeed. So
    /// each is told to wait one period longer than the one before, up to a whole burst.
    fn wait_for(&self, actor: &Actor, soonest: Duration) -> Duration {
        let &Actor::Address(address) = actor else { return soonest };
        let (now, mut last_told) = (Instant::now(), self.last_told.lock());
        let after_last = last_told
            .get(&address)
            .map(|&told| (told + self.period).saturating_duration_since(now));
        let wait = after_last.unwrap_or_default().min(self.period * self.burst).max(soonest);
        last_told.insert(address, now + wait);
        wait
    }
}
