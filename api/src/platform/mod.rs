//! What every feature stands on: the database, limits, hints between nodes, jobs and metrics.

pub mod bus;
pub mod config;
pub mod crowd;
pub mod error;
pub mod hub;
pub mod jobs;
pub mod limits;
pub mod metrics;
pub mod monitoring;
pub mod paging;
pub mod quotas;
pub mod renderings;
pub mod resources;
pub mod secret;
pub mod settings;
pub mod signals;
pub mod store;
pub mod texts;
pub mod time;
pub mod workers;

use std::sync::Arc;

use bus::Bus;
use config::Config;
use domain::Timestamp;
use error::Result;
use jobs::{Jobs, MINUTE, SECOND};
use quotas::Quotas;
use resources::ResourceLimits;
use secret::IdKey;
use settings::Settings;
use store::Store;

pub struct Platform {
    pub config: Config,
    pub store: Store,
    pub bus: Arc<Bus>,
    pub quotas: Quotas,
    pub resources: ResourceLimits,
    pub id_key: IdKey,
    pub settings: Settings,
}

impl Platform {
    pub async fn new(config: Config, store: Store) -> Result<Arc<Self>> {
        Ok(Arc::new(Self {
            bus: Bus::new(store.clone()).await?,
            quotas: Quotas::new(config.people_per_limited_address()),
            resources: ResourceLimits::new(config.people_per_limited_address()),
            // Not the signing key: after a rotation, a retried creation must still get the same id.
            id_key: IdKey::new(&store.secret("id-key").await?),
            settings: Settings::load(store.clone()).await?,
            config,
            store,
        }))
    }

    pub fn now(&self) -> Timestamp {
        self.config.time.now()
    }

    pub fn start_jobs(self: &Arc<Self>, jobs: &mut Jobs) {
        self.bus.start_jobs(jobs);
        jobs.every(SECOND, "emptying the WAL", self, |it| async move {
            it.store.purge_erased_text().await
        });
        jobs.every(
            SECOND,
            "reading settings",
            self,
            |it| async move { it.settings.reload().await },
        );
        jobs.every(MINUTE, "tidying quotas", self, |it| async move {
            it.quotas.forget_idle();
            Ok(())
        });
    }
}
