//! The state of one node. Each application module adds its operations to [`App`].

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use domain::Timestamp;

use crate::Config;
use crate::accounts::{Guesses, Keys, Passwords, Sessions};
use crate::competition::Featured;
use crate::computer::Computer;
use crate::games::{Feeds, Tables};
use crate::intake::Intake;
use crate::live::{Bus, Cluster, Lobby, Roster};
use crate::quotas::Quotas;
use crate::secret::IdKey;
use crate::store::{BlockChecks, Store, Writer};
use crate::workers::Workers;

pub struct App {
    pub config: Config,
    pub store: Store,
    pub writer: Writer,
    pub block_checks: BlockChecks,
    pub tables: Tables,
    pub feeds: Feeds,
    pub bus: Bus,
    pub roster: Roster,
    pub cluster: Cluster,
    pub lobby: Lobby,
    pub featured: Featured,
    pub computer: Computer,
    pub sessions: Sessions,
    pub keys: Keys,
    pub passwords: Passwords,
    pub guesses: Guesses,
    pub image_workers: Workers,
    pub quotas: Quotas,
    pub intake: Intake,
    pub id_key: IdKey,
    /// Whether SQLite's write-ahead log may hold text that has been erased.
    pub has_erased_text: AtomicBool,
}

impl App {
    pub async fn new(config: Config, store: Store) -> anyhow::Result<Arc<Self>> {
        Ok(Arc::new(Self {
            writer: Writer::start(store.clone()),
            block_checks: BlockChecks::start(store.clone()),
            tables: Tables::new(),
            feeds: Feeds::default(),
            bus: Bus::default(),
            roster: Roster::new(config.time.clone()),
            cluster: Cluster::new(),
            lobby: Lobby::default(),
            featured: Featured::default(),
            computer: Computer::new(),
            sessions: Sessions::new(),
            keys: Keys::load(&config, &store).await?,
            passwords: Passwords::new(),
            guesses: Guesses::new(),
            // The node may have been killed just after an erasure.
            has_erased_text: true.into(),
            image_workers: Workers::new(),
            quotas: Quotas::new(config.crowd()),
            intake: Intake::new(config.crowd()),
            // Apart from the signing key, so that changing that key cannot undo a retried creation.
            id_key: IdKey::new(&store.secret("id-key").await?),
            config,
            store,
        }))
    }

    pub fn now(&self) -> Timestamp {
        self.config.time.now()
    }
}
