//! Who may come in: the closed site, and the banned player who tries again.
//!
//! A ban bars the browsers that its player has signed in from. That is undone by clearing cookies,
//! so for a day the new accounts from their addresses also start muted. Others at that address, such
//! as a whole school, can still sign in, sign up and play.

use std::net::IpAddr;

use domain::{DAY, PlayerId, Timestamp, reasons};

use super::links::LinkKind;
use super::{Accounts, SESSION_LIFETIME, player};
use crate::platform::error::Result;
use crate::platform::settings::Access;
use crate::platform::store::{execute, select};

/// The players who were found to be admitted. Nobody goes back to being a guest, so that stays true.
pub(super) type Admitted = quick_cache::sync::Cache<(PlayerId, Access), ()>;

/// What is known of someone who signs in or up.
#[derive(Clone, Copy)]
pub struct Arrival<'a> {
    pub address: IpAddr,
    /// They say whom the browser has been signed in as.
    pub marks: &'a [String],
    pub user_agent: Option<&'a str>,
    pub invitation: Option<&'a str>,
}

/// What a new account starts with.
pub(super) struct Entry {
    is_invited: bool,
    muted_until: Option<i64>,
}

impl Entry {
    pub fn apply(&self, row: player::Model) -> player::Model {
        player::Model { is_invited: self.is_invited, muted_until: self.muted_until, ..row }
    }
}

impl Accounts {
    /// Whether the site's settings let this viewer see anything of it.
    pub async fn is_admitted(&self, viewer: Option<PlayerId>) -> Result<bool> {
        let access = self.platform.settings.access();
        let (Access::Members | Access::Invited, Some(viewer)) = (access, viewer) else {
            return Ok(access == Access::Anyone);
        };
        if self.admitted.get(&(viewer, access)).is_none() {
            let row = Box::pin(self.players.player(viewer)).await?;
            if !row.is_some_and(|it| !it.is_guest || (it.is_invited && access == Access::Invited)) {
                return Ok(false);
            }
            self.admitted.insert((viewer, access), ());
        }
        Ok(true)
    }

    pub async fn check_admitted(&self, viewer: Option<PlayerId>) -> Result<()> {
        Ok(reasons::SITE_CLOSED.when(!self.is_admitted(viewer).await?)?)
    }

    /// Decides on a new account, or on a `guest` who signs up.
    pub(super) async fn admit(
        &self,
        arrival: Arrival<'_>,
        guest: Option<&player::Model>,
    ) -> Result<Entry> {
        let is_invited = match arrival.invitation {
            Some(token) => self.link(LinkKind::Invitation, token).await?.is_some(),
            None => false,
        } || guest.is_some_and(|it| it.is_invited);
        let (access, now) = (self.platform.settings.access(), self.platform.now());
        reasons::SIGN_UPS_CLOSED.when(access == Access::Members)?;
        reasons::NEEDS_INVITATION.when(access == Access::Invited && !is_invited)?;
        for mark in arrival.marks {
            reasons::DEVICE_BANNED
                .when(self.players.is_name_held(self.mark_hold(mark), now).await?)?;
        }
        let held = "SELECT until FROM held_names WHERE id = $1 AND until > $2";
        let values = [self.address_hash(arrival.address).into(), now.0.into()];
        Ok(Entry {
            is_invited,
            muted_until: select(&self.platform.store.reads, held, values).await?.pop(),
        })
    }

    /// Call it while the player's sessions still exist.
    pub async fn bar_return(&self, player: PlayerId, is_banned: bool) -> Result<()> {
        let now = self.platform.now();
        let until = if is_banned { now + SESSION_LIFETIME } else { Timestamp(0) };
        self.players.hold_name(self.mark_hold(&self.device_mark(player)), until).await?;
        let hold_addresses = "INSERT INTO held_names SELECT DISTINCT address_hash, $2 FROM sessions
            WHERE player_id = $1 AND address_hash IS NOT NULL ON CONFLICT (id) DO UPDATE SET until = $2";
        if is_banned {
            let values = [player.bits().into(), (now + DAY).0.into()];
            execute(&self.platform.store.writes, hold_addresses, values).await?;
        }
        Ok(())
    }

    pub(super) fn address_hash(&self, address: IpAddr) -> i64 {
        self.platform.id_key.derive("address", address.to_string().as_bytes())
    }

    fn mark_hold(&self, mark: &str) -> i64 {
        self.platform.id_key.derive("banned device", mark.as_bytes())
    }
}
