//! The client of one operation, and how resolvers reach it through their context.

use std::net::IpAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use async_graphql::Context;
use domain::PlayerId;
use parking_lot::Mutex;

use super::execution::budget::Budget;
use super::loaders::Loaders;
use crate::accounts::{Arrival, Grant, Scope, Session};
use crate::app::App;
use crate::platform::error::{Error, Result};

pub enum CookieChange {
    Set(PlayerId, String),
    Clear,
}

pub struct Caller {
    pub address: IpAddr,
    /// The players that this browser has signed in as. See `accounts::guesses`.
    pub device_marks: OnceLock<Vec<String>>,
    pub user_agent: OnceLock<String>,
    session: Mutex<Option<Session>>,
    cookie: Mutex<Option<CookieChange>>,
    pub(super) budget: Budget,
    session_was_read: AtomicBool,
}

impl Caller {
    pub fn new(address: IpAddr, session: Option<Session>) -> Arc<Self> {
        Arc::new(Self {
            address,
            device_marks: OnceLock::new(),
            user_agent: OnceLock::new(),
            session: session.into(),
            cookie: None.into(),
            budget: Budget::new(address),
            session_was_read: false.into(),
        })
    }

    pub fn arrival<'a>(&'a self, invitation: Option<&'a str>) -> Arrival<'a> {
        let marks = self.device_marks.get().map_or(&[][..], Vec::as_slice);
        Arrival {
            address: self.address,
            marks,
            user_agent: self.user_agent.get().map(String::as_str),
            invitation,
        }
    }

    pub fn session(&self) -> Option<Session> {
        self.session_was_read.store(true, Ordering::Relaxed);
        *self.session.lock()
    }

    /// Whether the reply may have depended on the session.
    pub(super) fn session_was_read(&self) -> bool {
        self.session_was_read.load(Ordering::Relaxed)
    }

    /// Ends the session for the rest of this request too.
    pub fn sign_out(&self) {
        *self.session.lock() = None;
        *self.cookie.lock() = Some(CookieChange::Clear);
    }

    pub fn set_cookie(&self, player: PlayerId, token: String) {
        *self.cookie.lock() = Some(CookieChange::Set(player, token));
    }

    pub fn take_cookie_change(&self) -> Option<CookieChange> {
        self.cookie.lock().take()
    }
}

/// Accessors for what the executor puts in every resolver's context.
pub trait ContextExt {
    fn app(&self) -> &Arc<App>;
    fn loaders(&self) -> &Loaders;
    fn caller(&self) -> &Caller;

    fn viewer(&self) -> Option<PlayerId> {
        self.caller().session().map(|session| session.player)
    }

    /// Refuses an API token, so a field is closed to tokens unless it names a scope.
    fn session(&self) -> Result<Session> {
        match self.caller().session().ok_or(Error::SignedOut)? {
            session if session.grant == Grant::Account => Ok(session),
            _ => Err(Error::Forbidden("No API token can do that. Sign in with the password.")),
        }
    }

    /// The viewer, who must have signed in.
    fn player(&self) -> Result<PlayerId> {
        Ok(self.session()?.player)
    }

    /// The viewer, who must have signed in or have an API token with this scope.
    fn player_in(&self, scope: Scope) -> Result<PlayerId> {
        self.caller().session().ok_or(Error::SignedOut)?.player_in(scope)
    }

    /// Counts items towards the size of the reply, before they are made.
    fn spend(&self, items: usize) -> Result<()> {
        self.caller().budget.spend_items(self.app(), items)
    }
}

impl ContextExt for Context<'_> {
    fn app(&self) -> &Arc<App> {
        self.data_unchecked()
    }

    fn loaders(&self) -> &Loaders {
        self.data_unchecked()
    }

    fn caller(&self) -> &Caller {
        self.data_unchecked::<Arc<Caller>>()
    }
}
