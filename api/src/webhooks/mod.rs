//! Webhooks: tells other programs of each public game and tournament that finishes.

mod delivery;
mod payload;
mod sender;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
pub use delivery::Delivery;
use domain::{Game, GameId, Refusal, Visibility, reasons};
use sender::Sender;
use serde::{Deserialize, Serialize};

use crate::accounts::Accounts;
use crate::eventlog::Commit;
use crate::eventlog::outbox::{Message, Outbox};
use crate::games::{GameHook, Games};
use crate::platform::Platform;
use crate::platform::error::Result;
use crate::platform::jobs::{Jobs, MINUTE, SECOND};
use crate::platform::secret::{random_bytes, random_id};
use crate::platform::store::{execute, select};
use crate::tournaments::{Finished, Tournaments};

const MOST: usize = 10;

/// Leaves each finished game in the outbox, unless the site has no webhook.
#[derive(Clone, Default)]
pub struct AnnounceGames(Arc<AtomicBool>);

impl GameHook for AnnounceGames {
    fn finished(&self, id: GameId, game: &Game, commit: &mut Commit) {
        if self.0.load(Ordering::Relaxed) && game.settings().visibility == Visibility::Public {
            commit.enqueue(&GameFinished(id));
        }
    }
}

#[derive(Serialize, Deserialize)]
struct GameFinished(GameId);

impl Message for GameFinished {
    const TOPIC: &str = "announce-game";
}

pub struct Webhook {
    pub id: i64,
    pub url: String,
    secret: Vec<u8>,
}

pub struct Webhooks {
    platform: Arc<Platform>,
    accounts: Arc<Accounts>,
    games: Arc<Games>,
    tournaments: Arc<Tournaments>,
    hook: AnnounceGames,
    sender: Sender,
}

impl Webhooks {
    pub async fn new(
        platform: &Arc<Platform>,
        accounts: &Arc<Accounts>,
        games: &Arc<Games>,
        tournaments: &Arc<Tournaments>,
        hook: AnnounceGames,
    ) -> anyhow::Result<Arc<Self>> {
        let webhooks = Self {
            platform: platform.clone(),
            accounts: accounts.clone(),
            games: games.clone(),
            tournaments: tournaments.clone(),
            hook,
            sender: Sender::new(platform.config.private_webhooks)?,
        };
        webhooks.all().await?;
        Ok(Arc::new(webhooks))
    }

    pub fn start_jobs(self: &Arc<Self>, jobs: &mut Jobs, outbox: &Outbox) {
        outbox.consume::<GameFinished>(jobs, self);
        outbox.consume::<Finished>(jobs, self);
        jobs.every(
            SECOND,
            "reading the webhooks",
            self,
            |it| async move { it.all().await.map(drop) },
        );
        jobs.every(10 * MINUTE, "forgetting deliveries", self, |it| async move {
            it.forget_deliveries().await
        });
        jobs.spawn(self.clone().deliver_all());
    }

    /// Oldest first. It also tells the hook whether there are any.
    pub async fn all(&self) -> Result<Vec<Webhook>> {
        let rows = select(
            &self.platform.store.reads,
            "SELECT id, url, secret FROM webhooks ORDER BY created_at",
            [],
        )
        .await?;
        self.hook.0.store(!rows.is_empty(), Ordering::Relaxed);
        Ok(rows.into_iter().map(|(id, url, secret)| Webhook { id, url, secret }).collect())
    }

    /// Returns its secret, in the form that the libraries of Standard Webhooks take.
    pub async fn create(&self, url: &str) -> Result<String> {
        let url = self.sender.check(url).map_err(|refusal: Refusal| refusal.within("url"))?;
        if self.all().await?.len() >= MOST {
            return Err(reasons::TOO_MANY_WEBHOOKS.with("max", MOST).into());
        }
        let secret = random_bytes::<32>().to_vec();
        let values = [
            random_id().into(),
            self.platform.now().0.into(),
            url.as_str().into(),
            secret.clone().into(),
        ];
        execute(
            &self.platform.store.writes,
            "INSERT INTO webhooks VALUES ($1, $2, $3, $4)",
            values,
        )
        .await?;
        self.all().await?;
        Ok(format!("whsec_{}", BASE64_STANDARD.encode(secret)))
    }

    pub async fn delete(&self, id: i64) -> Result<()> {
        for sql in [
            "DELETE FROM webhooks WHERE id = $1",
            "DELETE FROM webhook_deliveries WHERE webhook_id = $1",
        ] {
            execute(&self.platform.store.writes, sql, [id.into()]).await?;
        }
        self.all().await.map(drop)
    }
}
