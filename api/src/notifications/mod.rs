//! What a player is told while they are elsewhere: in their inbox, and by Web Push.
//!
//! A game's transaction leaves a message in the outbox. Its handler looks at the game as it then
//! stands, and stores the notification with its pushes in the transaction that deletes the message.

mod inbox;
mod push;
mod sources;

use std::sync::Arc;

use domain::PlayerId;
pub use inbox::Notification;
pub use push::PushSubscription;
use sea_orm::prelude::async_trait::async_trait;
use serde::{Deserialize, Serialize};
use serde_json::json;
pub use sources::NotifyPlayers;

use crate::accounts::{Accounts, Export, PlayerData};
use crate::eventlog::outbox::Outbox;
use crate::games::Games;
use crate::platform::Platform;
use crate::platform::error::Result;
use crate::platform::jobs::{Jobs, MINUTE};
use crate::platform::paging::PageRequest;
use crate::platform::store::{Transaction, execute};
use crate::presence::Cluster;
use crate::tournaments::{Starting, Tournaments};

/// The values are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Invitation = 0,
    YourTurn = 1,
    TimeRunningOut = 2,
    GameOver = 3,
    TournamentStarting = 4,
}

impl Kind {
    const ALL: [Self; 5] = [
        Self::Invitation,
        Self::YourTurn,
        Self::TimeRunningOut,
        Self::GameOver,
        Self::TournamentStarting,
    ];
}

pub struct Notifications {
    platform: Arc<Platform>,
    cluster: Arc<Cluster>,
    accounts: Arc<Accounts>,
    games: Arc<Games>,
    tournaments: Arc<Tournaments>,
    pub sender: push::Sender,
}

impl Notifications {
    pub async fn new(
        platform: &Arc<Platform>,
        cluster: &Arc<Cluster>,
        accounts: &Arc<Accounts>,
        games: &Arc<Games>,
        tournaments: &Arc<Tournaments>,
    ) -> anyhow::Result<Arc<Self>> {
        Ok(Arc::new(Self {
            sender: push::Sender::new(platform).await?,
            platform: platform.clone(),
            cluster: cluster.clone(),
            accounts: accounts.clone(),
            games: games.clone(),
            tournaments: tournaments.clone(),
        }))
    }

    pub fn start_jobs(self: &Arc<Self>, jobs: &mut Jobs, outbox: &Outbox) {
        outbox.consume::<sources::Notify>(jobs, self);
        outbox.consume::<Starting>(jobs, self);
        jobs.spawn(self.clone().deliver_pushes());
        jobs.every(MINUTE, "tidying notifications", self, |it| async move {
            it.delete_expired().await?;
            it.delete_signed_out_subscriptions().await
        });
    }
}

#[async_trait]
impl PlayerData for Notifications {
    async fn export(&self, player: PlayerId, export: &mut Export) -> Result<()> {
        let all = PageRequest { size: i32::MAX as usize, after: None };
        let inbox = self.inbox(player, all).await?.items.into_iter();
        let inbox = inbox
            .map(|it| json!({ "kind": it.kind, "path": it.path(), "createdAt": it.created_at }));
        export.set("notifications", &inbox.collect::<Vec<_>>());
        let pushes = self.subscriptions_of(&[player]).await?.into_iter();
        let pushes =
            pushes.map(|it| json!({ "endpoint": it.data.endpoint, "kinds": it.data.kinds }));
        export.set("pushSubscriptions", &pushes.collect::<Vec<_>>());
        Ok(())
    }

    async fn erase(&self, db: &Transaction, player: PlayerId) -> Result<()> {
        for delete in [
            "DELETE FROM push_deliveries WHERE subscription_id IN (SELECT id FROM push_subscriptions WHERE player_id = $1)",
            "DELETE FROM push_subscriptions WHERE player_id = $1",
            "DELETE FROM notifications WHERE player_id = $1",
        ] {
            execute(db, delete, [player.bits().into()]).await?;
        }
        Ok(())
    }
}
