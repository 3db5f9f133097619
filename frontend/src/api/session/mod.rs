//! Who the viewer is, and every way of changing that.

mod account;
mod account_dialog;
mod ban_notice;
mod entry_button;
mod entry_dialog;
mod operations;
mod provider;

use std::{cell::RefCell, rc::Rc};

pub use account::Account;
pub use ban_notice::BanNotice;
use domain::PlayerId;
pub use entry_button::EntryButton;
pub use entry_dialog::Entry;
pub use provider::SessionProvider;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use self::operations::{
    SignIn, SignInAsGuest, SignOut, SignUp, Viewer, sign_in, sign_in_as_guest, sign_out, sign_up,
    viewer,
};
use super::{Failure, socket, stored};
use crate::{
    api, host,
    play::online,
    storage, t,
    ui::{Player, toast},
};

/// Tabs share the cookie but cannot see it change, so they nudge each other through this entry.
const NUDGE: &str = "v1.session-nudge";

#[derive(Clone, Default, PartialEq)]
struct Identity {
    is_known: bool,
    viewer: Option<Player>,
    changes: u32,
}

#[derive(Clone)]
pub struct Session {
    /// As it was when the page was drawn.
    drawn: Identity,
    /// As it is now, for work that outlasts a drawing.
    current: Rc<RefCell<Identity>>,
    redraw: UseForceUpdateHandle,
}

impl PartialEq for Session {
    fn eq(&self, other: &Self) -> bool {
        self.drawn == other.drawn
    }
}

#[hook]
pub fn use_session() -> Session {
    use_context().expect("the app is inside a SessionProvider")
}

impl Session {
    /// False until the server has said who the viewer is.
    pub fn is_known(&self) -> bool {
        self.drawn.is_known
    }

    pub fn viewer(&self) -> Option<&Player> {
        self.drawn.viewer.as_ref()
    }

    pub fn viewer_id(&self) -> Option<PlayerId> {
        self.viewer().map(|viewer| viewer.id)
    }

    pub fn has_account(&self) -> bool {
        self.viewer().is_some_and(|viewer| !viewer.is_guest)
    }

    /// How often the viewer has become someone else. What was loaded before then is out of date.
    pub fn changes(&self) -> u32 {
        self.drawn.changes
    }

    /// Asks the server again, as after a change of name. A failure leaves things as they are.
    pub fn refresh(&self) {
        let session = self.clone();
        spawn_local(async move {
            host::turn().await;
            _ = session.load().await;
        });
    }

    /// Makes a guest of a visitor who is not signed in.
    pub async fn ensure_player(&self) -> Result<(), Failure> {
        // A guest's cookie would replace any other, so this asks even if the last answer was nobody.
        if self.current.borrow().viewer.is_none() {
            self.load().await?;
        }
        if self.current.borrow().viewer.is_none() {
            self.enter(
                api::mutate::<SignInAsGuest>(sign_in_as_guest::Variables).await?.result.player,
            );
        }
        Ok(())
    }

    pub async fn sign_up(&self, username: String, password: String) -> Result<(), Failure> {
        let input = sign_up::CredentialsInput { username, password };
        self.enter(api::mutate::<SignUp>(sign_up::Variables { input }).await?.result.player);
        Ok(())
    }

    pub async fn sign_in(&self, username: String, password: String) -> Result<(), Failure> {
        let input = sign_in::CredentialsInput { username, password };
        self.enter(api::mutate::<SignIn>(sign_in::Variables { input }).await?.result.player);
        Ok(())
    }

    pub async fn sign_out(&self) -> Result<(), Failure> {
        match api::mutate::<SignOut>(sign_out::Variables).await {
            Ok(_) | Err(Failure::SignedOut) => self.enter(None),
            Err(failure) => return Err(failure),
        }
        Ok(())
    }

    async fn load(&self) -> Result<(), Failure> {
        let before = self.current.borrow().clone();
        let who = api::query::<Viewer>(viewer::Variables).await?;
        // Someone may have signed in while the question was on its way.
        if *self.current.borrow() == before {
            self.adopt(who.player, before.is_known);
        }
        Ok(())
    }

    fn enter(&self, viewer: Option<Player>) {
        self.adopt(viewer, true);
        storage::write(NUDGE, &api::idempotency_key());
    }

    /// The first answer is no news to the socket, which was opened with the same cookie.
    fn adopt(&self, viewer: Option<Player>, is_news: bool) {
        let id = |viewer: &Option<Player>| viewer.as_ref().map(|viewer| viewer.id);
        let before = self.current.borrow().clone();
        let has_changed = is_news && id(&viewer) != id(&before.viewer);
        if has_changed && viewer.is_none() && !api::ban::is_unread() {
            toast::info(t!("signed-out"));
        }
        online::remove_fleets_of_others(id(&viewer));
        stored::remove_playground_tabs();
        let changes = before.changes + u32::from(has_changed);
        self.current.replace(Identity { is_known: true, viewer, changes });
        if has_changed {
            socket::change_identity();
        }
        self.redraw.force_update();
    }
}
