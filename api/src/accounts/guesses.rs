//! Bounds the guesses at one account's password, without letting a stranger lock its owner out.
//!
//! All unknown clients share one quota for the account. A browser that has been signed in to it has
//! its own quota, and so has an address from which the right password was given.

use std::net::IpAddr;

use domain::{PlayerId, text};
use quick_cache::sync::Cache;

use super::Accounts;
use super::usernames;
use crate::platform::error::Result;
use crate::platform::quotas::{Activity, Actor};

/// The addresses from which each account has signed in at this node.
pub struct Guesses(Cache<(IpAddr, PlayerId), ()>);

impl Guesses {
    pub fn new() -> Self {
        Self(Cache::new(50_000))
    }

    pub(super) fn trust(&self, address: IpAddr, player: PlayerId) {
        self.0.insert((address, player), ());
    }
}

impl Accounts {
    /// What a browser keeps to show that it has been signed in as this player. It does not say who.
    pub fn device_mark(&self, player: PlayerId) -> String {
        self.platform.id_key.tag("device", &player.to_string())
    }

    pub(super) fn count_guess(
        &self,
        from: IpAddr,
        marks: &[String],
        name: &str,
        player: Option<PlayerId>,
    ) -> Result<()> {
        let owner = player.filter(|&player| marks.contains(&self.device_mark(player)));
        if owner.is_some_and(|it| {
            self.platform.quotas.spend(Activity::PasswordGuess, Actor::Player(it)).is_ok()
        }) {
            return Ok(());
        }
        let name = text::excerpt(&usernames::key(name));
        self.platform.quotas.spend(Activity::PasswordGuess, Actor::Guesser(from, name.clone()))?;
        if player.is_some_and(|player| self.guesses.0.get(&(from, player)).is_some()) {
            return Ok(());
        }
        self.platform.quotas.spend(Activity::StrangersGuess, Actor::Name(name))
    }
}
