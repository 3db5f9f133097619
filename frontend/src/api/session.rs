//! Who the viewer is, and every way of changing that.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use domain::PlayerId;
use gloo_events::EventListener;
use serde::Deserialize;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::StorageEvent;
use yew::{html::ChildrenProps, prelude::*};

use super::{
    Failure, operation,
    socket::{self, Connection},
    stored,
};
use crate::{
    api, host,
    play::online,
    preferences::RETURNING,
    storage, t,
    ui::{Player, toast},
};

/// Tabs share the cookie but cannot see it change. Writing this entry fires a `storage` event in the others.
const CHANGE_SIGNAL: &str = "v1.session-nudge";

thread_local! {
/// The secret of the invitation link by which this tab came.
static INVITATION: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub fn keep_invitation(secret: String) {
    INVITATION.set(Some(secret));
}

pub fn invitation() -> Option<String> {
    INVITATION.with_borrow(Clone::clone)
}

#[derive(Clone, Default, PartialEq)]
struct Identity {
    is_known: bool,
    viewer: Option<Player>,
    changes: u32,
}

#[derive(Clone)]
pub struct Session {
    /// As it was at the last render.
    rendered: Identity,
    /// As it is now, for async work that outlasts a render.
    current: Rc<RefCell<Identity>>,
    redraw: UseForceUpdateHandle,
}

impl PartialEq for Session {
    fn eq(&self, other: &Self) -> bool {
        self.rendered == other.rendered
    }
}

#[hook]
pub fn use_session() -> Session {
    use_context().expect("the app is inside a SessionProvider")
}

impl Session {
    /// False until the server has said who the viewer is.
    pub fn is_known(&self) -> bool {
        self.rendered.is_known
    }

    pub fn viewer(&self) -> Option<&Player> {
        self.rendered.viewer.as_ref()
    }

    pub fn viewer_id(&self) -> Option<PlayerId> {
        self.viewer().map(|viewer| viewer.id)
    }

    pub fn has_account(&self) -> bool {
        self.viewer().is_some_and(|viewer| !viewer.is_guest)
    }

    /// How often the viewer has become someone else. What was loaded before then is out of date.
    pub fn changes(&self) -> u32 {
        self.rendered.changes
    }

    /// Asks the server again, as after a change of name. A failure leaves things as they are.
    pub fn refresh(&self) {
        let session = self.clone();
        spawn_local(async move {
            host::turn().await;
            _ = session.load().await;
        });
    }

    /// Signs in as a new guest, unless someone is signed in.
    pub async fn ensure_player(&self) -> Result<(), Failure> {
        // A guest's cookie would replace any other, so this asks even if the last answer was nobody.
        if self.current.borrow().viewer.is_none() {
            self.load().await?;
        }
        if self.current.borrow().viewer.is_none() {
            self.switch_to(
                api::mutate::<SignInAsGuest>(sign_in_as_guest::Variables {
                    invitation: invitation(),
                })
                .await?
                .result
                .player,
            );
        }
        Ok(())
    }

    pub async fn sign_up(&self, username: String, password: String) -> Result<(), Failure> {
        let input = sign_up::CredentialsInput { username, password };
        self.switch_to(
            api::mutate::<SignUp>(sign_up::Variables { input, invitation: invitation() })
                .await?
                .result
                .player,
        );
        Ok(())
    }

    pub async fn sign_in(&self, username: String, password: String) -> Result<(), Failure> {
        let input = sign_in::CredentialsInput { username, password };
        self.switch_to(api::mutate::<SignIn>(sign_in::Variables { input }).await?.result.player);
        Ok(())
    }

    pub async fn reset_password(&self, token: String, password: String) -> Result<(), Failure> {
        let input = reset_password::ResetPasswordInput { token, password };
        self.switch_to(
            api::mutate::<ResetPassword>(reset_password::Variables { input }).await?.result.player,
        );
        // The player may be the same, but the socket's session has ended.
        socket::change_identity();
        Ok(())
    }

    pub async fn sign_out(&self) -> Result<(), Failure> {
        match api::mutate::<SignOut>(sign_out::Variables).await {
            Ok(_) | Err(Failure::SignedOut) => self.switch_to(None),
            Err(failure) => return Err(failure),
        }
        Ok(())
    }

    async fn load(&self) -> Result<(), Failure> {
        let before = self.current.borrow().clone();
        let reply = api::query::<Viewer>(viewer::Variables).await?;
        // Someone may have signed in while the query was running.
        if *self.current.borrow() == before {
            self.set_viewer(reply.player, before.is_known);
        }
        Ok(())
    }

    fn switch_to(&self, viewer: Option<Player>) {
        self.set_viewer(viewer, true);
        storage::write(CHANGE_SIGNAL, &api::idempotency_key());
    }

    /// `may_reconnect` is false for the first answer, since the socket was opened with that cookie.
    fn set_viewer(&self, viewer: Option<Player>, may_reconnect: bool) {
        let id = |viewer: &Option<Player>| viewer.as_ref().map(|viewer| viewer.id);
        let before = self.current.borrow().clone();
        let has_changed = may_reconnect && id(&viewer) != id(&before.viewer);
        if has_changed && viewer.is_none() && !api::ban::is_unread() {
            toast::info(t!("signed-out"));
        }
        // An embedded page sees nobody, whoever is signed in.
        if !host::is_embedded() {
            online::remove_fleets_of_others(id(&viewer));
            stored::remove_playground_tabs();
            if RETURNING.is_on() != viewer.is_some() {
                RETURNING.set(viewer.is_some());
            }
        }
        let changes = before.changes + u32::from(has_changed);
        self.current.replace(Identity { is_known: true, viewer, changes });
        if has_changed {
            socket::change_identity();
        }
        self.redraw.force_update();
    }
}

#[derive(Deserialize)]
pub struct ViewerReply {
    pub player: Option<Player>,
}

#[derive(Deserialize)]
pub struct SessionReply {
    pub result: ViewerReply,
}

operation!(Viewer, "queries/session.graphql" => ViewerReply);
operation!(SignUp, "queries/session.graphql" => SessionReply);
operation!(SignIn, "queries/session.graphql" => SessionReply);
operation!(SignInAsGuest, "queries/session.graphql" => SessionReply);
operation!(ResetPassword, "queries/session.graphql" => SessionReply);
operation!(SignOut, "queries/session.graphql");

#[component]
pub fn SessionProvider(props: &ChildrenProps) -> Html {
    let current = use_mut_ref(Identity::default);
    let rendered = current.borrow().clone();
    let session = Session { rendered, current, redraw: use_force_update() };

    use_effect_with((), {
        let session = session.clone();
        move |()| {
            session.refresh();
            let (signalled, was_down) = (session.clone(), Cell::new(false));
            let other_tabs = EventListener::new(&host::window(), "storage", move |event| {
                if event.unchecked_ref::<StorageEvent>().key() == Some(storage::key(CHANGE_SIGNAL))
                {
                    signalled.refresh();
                }
            });
            let connection = socket::watch(move |connection| {
                let is_back =
                    was_down.replace(connection.is_down()) && connection == Connection::Open;
                if is_back || connection == Connection::Rejected {
                    session.refresh();
                }
            });
            || drop((other_tabs, connection))
        }
    });
    html! { <ContextProvider<Session> context={session}>{ props.children.clone() }</ContextProvider<Session>> }
}
