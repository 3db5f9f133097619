//! Players: signing up and in, sessions and API tokens, blocks, and changing or ending an account.

mod admission;
mod avatars;
mod devices;
mod directory;
mod guesses;
mod keys;
pub mod links;
mod naming;
mod operator;
mod passwords;
mod player_data;
mod scopes;
mod sessions;
mod settings;
mod sign_in;
mod tables;
mod tokens;
mod upgrade;
mod usernames;

use std::sync::Arc;

pub use admission::Arrival;
pub use avatars::generated_avatar;
pub use devices::Device;
pub use operator::{Role, reset_password, set_role};
pub use player_data::{Export, PlayerData, Privacy};
pub use scopes::{Grant, Scope, Scopes};
pub use sessions::{LIFETIME as SESSION_LIFETIME, Session};
pub use sign_in::SignedIn;
use tables::{BlockChecks, BlockTable, PlayerTable, SessionTable, TokenTable};
pub use tables::{KeyTable, api_token, block, player};

use crate::platform::Platform;
use crate::platform::error::Result;
use crate::platform::jobs::{Jobs, MINUTE, SECOND};
use crate::platform::workers::Workers;
use crate::presence::Cluster;

pub struct Accounts {
    platform: Arc<Platform>,
    cluster: Arc<Cluster>,
    pub players: PlayerTable,
    pub blocks: BlockTable,
    pub tokens: TokenTable,
    pub sessions: sessions::Sessions,
    session_table: SessionTable,
    block_checks: BlockChecks,
    keys: keys::Keys,
    passwords: passwords::Passwords,
    guesses: guesses::Guesses,
    image_workers: Workers,
    admitted: admission::Admitted,
}

impl Accounts {
    pub async fn new(platform: &Arc<Platform>, cluster: &Arc<Cluster>) -> Result<Arc<Self>> {
        let store = &platform.store;
        let accounts = Self {
            platform: platform.clone(),
            cluster: cluster.clone(),
            players: PlayerTable(store.clone()),
            blocks: BlockTable(store.clone()),
            tokens: TokenTable(store.clone()),
            sessions: sessions::Sessions::new(),
            session_table: SessionTable(store.clone()),
            block_checks: BlockChecks::start(BlockTable(store.clone())),
            keys: keys::Keys::load(&platform.config, store).await?,
            passwords: passwords::Passwords::new(),
            guesses: guesses::Guesses::new(),
            image_workers: Workers::new(),
            admitted: admission::Admitted::new(50_000),
        };
        accounts.create_computer_players().await?;
        Ok(Arc::new(accounts))
    }

    pub fn start_jobs(self: &Arc<Self>, jobs: &mut Jobs) {
        jobs.every(SECOND, "checking sessions", self, |it| async move { it.poll_sessions().await });
        jobs.every(SECOND, "reading keys", self, |it| async move { it.keys.reload().await });
        jobs.every(SECOND / 2, "storing activity", self, |it| async move {
            it.store_activity(false).await
        });
        jobs.every(MINUTE, "tidying accounts", self, |it| async move {
            it.store_activity(true).await?;
            it.delete_expired_links().await?;
            it.players.release_names(it.platform.now()).await?;
            it.session_table.delete_expired_sessions(it.platform.now()).await
        });
        jobs.spawn(self.clone().upgrade_accounts());
    }

    /// Sets `last_active_at` for those who have made a request, and with `connected` for all who
    /// have a socket on this node.
    pub async fn store_activity(&self, connected: bool) -> Result<()> {
        for (second, players) in self.cluster.roster.take_active(connected) {
            self.players.mark_active(&players, domain::Timestamp(second * domain::SECOND)).await?;
        }
        Ok(())
    }
}
