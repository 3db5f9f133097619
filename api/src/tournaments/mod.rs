//! Tournaments on the server. Any node runs any of them: the log's primary key decides between two
//! that act at once, and a round is stored in one transaction with its games.

mod audit;
mod commands;
mod player_data;
mod progress;
mod queries;
mod stream;
mod tables;

use std::sync::Arc;
use std::time::Duration;

pub use audit::TournamentAudit;
use domain::tournament::{Standings, Tournament};
use domain::{Timestamp, TournamentId, Version};
use player_data::EraseTournamentNames;
use progress::ScoreGame;
pub use progress::{Finished, ScoreGames, Starting};
pub use tables::TournamentFilter;

use crate::accounts::Accounts;
use crate::eventlog::Log;
use crate::eventlog::outbox::Outbox;
use crate::games::Games;
use crate::platform::Platform;
use crate::platform::jobs::Jobs;
use crate::presence::Cluster;

const SWEEP: Duration = Duration::from_millis(250);
const CACHED_STANDINGS: usize = 256;

pub struct Tournaments {
    platform: Arc<Platform>,
    cluster: Arc<Cluster>,
    accounts: Arc<Accounts>,
    games: Arc<Games>,
    log: Arc<Log<Tournament>>,
    /// The latest of each tournament, which all its viewers share, and the event that they follow.
    standings: quick_cache::sync::Cache<TournamentId, ((Version, Timestamp), Arc<Standings>)>,
}

/// A tournament at one version. Nothing in it is secret from whoever knows its id.
#[derive(Clone)]
pub struct Snapshot {
    pub id: TournamentId,
    pub state: Arc<Tournament>,
}

impl Tournaments {
    pub fn new(
        outbox: &Outbox,
        cluster: &Arc<Cluster>,
        accounts: &Arc<Accounts>,
        games: &Arc<Games>,
    ) -> Arc<Self> {
        Arc::new(Self {
            platform: outbox.platform.clone(),
            cluster: cluster.clone(),
            accounts: accounts.clone(),
            games: games.clone(),
            log: Log::new(&outbox.platform, &outbox.writer),
            standings: quick_cache::sync::Cache::new(CACHED_STANDINGS),
        })
    }

    pub fn start_jobs(self: &Arc<Self>, jobs: &mut Jobs, outbox: &Outbox) {
        self.log.start_jobs(jobs);
        jobs.every(SWEEP, "tournaments", self, |it| async move { it.sweep().await });
        outbox.consume::<ScoreGame>(jobs, self);
        outbox.consume::<EraseTournamentNames>(jobs, self);
    }
}
