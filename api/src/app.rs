//! Wiring: builds each feature's service from those that it needs, and starts their jobs.

use std::sync::Arc;

use crate::accounts::{Accounts, PlayerData, Privacy};
use crate::chat::Chat;
use crate::computer::Computer;
use crate::downloads::Downloads;
use crate::email::Email;
use crate::eventlog::Writer;
use crate::eventlog::outbox::Outbox;
use crate::follows::Follows;
use crate::games::{Audit, DerivedData, GameHook, Games, SnapshotAudit};
use crate::lobby::Lobby;
use crate::matchmaking::Matchmaking;
use crate::moderation::{Moderation, ReportTable, StaffRecord};
use crate::notifications::{Notifications, NotifyPlayers};
use crate::platform::Platform;
use crate::platform::config::Config;
use crate::platform::error::Result;
use crate::platform::jobs::Jobs;
use crate::platform::store::Store;
use crate::platform::workers::Workers;
use crate::presence::Cluster;
use crate::previews::Previews;
use crate::puzzles::Puzzles;
use crate::ratings::{RateGames, RatingAudit, Ratings};
use crate::statistics::{CountGames, Statistics, Tallies};
use crate::tournaments::{ScoreGames, TournamentAudit, Tournaments};
use crate::webhooks::{AnnounceGames, Webhooks};

/// Only resolvers and routes are handed this. A feature is handed the services that it needs.
pub struct App {
    pub platform: Arc<Platform>,
    pub cluster: Arc<Cluster>,
    pub accounts: Arc<Accounts>,
    pub privacy: Arc<Privacy>,
    pub games: Arc<Games>,
    pub tournaments: Arc<Tournaments>,
    pub ratings: Arc<Ratings>,
    pub statistics: Arc<Statistics>,
    pub computer: Arc<Computer>,
    pub puzzles: Arc<Puzzles>,
    pub chat: Arc<Chat>,
    pub downloads: Arc<Downloads>,
    pub matchmaking: Arc<Matchmaking>,
    pub previews: Arc<Previews>,
    pub webhooks: Arc<Webhooks>,
    pub email: Arc<Email>,
    pub follows: Arc<Follows>,
    pub notifications: Arc<Notifications>,
    pub moderation: Arc<Moderation>,
    pub lobby: Arc<Lobby>,
}

impl App {
    pub async fn start(config: Config, store: Store, jobs: &mut Jobs) -> anyhow::Result<Arc<Self>> {
        let platform = Platform::new(config, store.clone()).await?;
        let outbox = Outbox { platform: platform.clone(), writer: Writer::start(store.clone()) };
        let cluster = Cluster::new(&platform);
        let accounts = Accounts::new(&platform, &cluster).await?;
        let announce_games = AnnounceGames::default();
        let hooks: Vec<Box<dyn GameHook>> = vec![
            Box::new(RateGames),
            Box::new(CountGames),
            Box::new(ScoreGames),
            Box::new(announce_games.clone()),
            Box::new(NotifyPlayers(cluster.clone())),
        ];
        let games = Games::new(&outbox, &cluster, &accounts, hooks);

        let tournaments = Tournaments::new(&outbox, &cluster, &accounts, &games);
        let ratings = Ratings::new(&platform, &accounts, &games);
        let statistics = Arc::new(Statistics { store: store.clone(), games: games.clone() });
        let computer = Computer::new(&platform, &games);
        let puzzles = Puzzles::new(&platform, &games);
        let chat = Chat::new(&platform, &accounts, &games, &tournaments);
        let downloads = Arc::new(Downloads { accounts: accounts.clone(), games: games.clone() });
        let matchmaking = Matchmaking::new(&platform, &cluster.roster, &accounts, &games, &ratings);
        let lobby =
            Lobby::new(&platform, &cluster.roster, &accounts, &games, &ratings, &matchmaking);

        let previews = Arc::new(Previews {
            platform: platform.clone(),
            accounts: accounts.clone(),
            games: games.clone(),
            tournaments: tournaments.clone(),
            painters: Workers::new(),
        });
        let webhooks =
            Webhooks::new(&platform, &accounts, &games, &tournaments, announce_games).await?;
        let email = Email::new(&platform, &accounts)?;
        let follows = Arc::new(Follows {
            platform: platform.clone(),
            accounts: accounts.clone(),
            games: games.clone(),
        });
        let notifications =
            Notifications::new(&platform, &cluster, &accounts, &games, &tournaments).await?;

        let record = Arc::new(StaffRecord(platform.clone()));
        let reports = Arc::new(ReportTable(store));
        // A player is withdrawn in this order, so whatever starts games comes before `games`.
        let features: Vec<Arc<dyn PlayerData>> = vec![
            matchmaking.clone(),
            tournaments.clone(),
            games.clone(),
            ratings.clone(),
            puzzles.clone(),
            chat.clone(),
            reports.clone(),
            email.clone(),
            follows.clone(),
            notifications.clone(),
            record.clone(),
        ];
        let privacy = Arc::new(Privacy { accounts: accounts.clone(), features });
        let moderation = Arc::new(Moderation {
            platform: platform.clone(),
            accounts: accounts.clone(),
            privacy: privacy.clone(),
            games: games.clone(),
            chat: chat.clone(),
            cluster: cluster.clone(),
            follows: follows.clone(),
            tournaments: tournaments.clone(),
            reports,
            record,
        });

        // Before any job can end a game on time, an outage that has just ended must be stored.
        cluster.beat().await?;
        platform.start_jobs(jobs);
        cluster.start_jobs(jobs);
        accounts.start_jobs(jobs);
        games.start_jobs(jobs, &outbox);
        tournaments.start_jobs(jobs, &outbox);
        outbox.consume(jobs, &statistics);
        computer.start_jobs(jobs);
        puzzles.start_jobs(jobs);
        matchmaking.start_jobs(jobs);
        lobby.start_jobs(jobs);
        outbox.consume(jobs, &email);
        notifications.start_jobs(jobs, &outbox);
        moderation.start_jobs(jobs);
        webhooks.start_jobs(jobs, &outbox);

        Ok(Arc::new(Self {
            platform,
            cluster,
            accounts,
            privacy,
            games,
            tournaments,
            ratings,
            statistics,
            computer,
            puzzles,
            chat,
            downloads,
            matchmaking,
            previews,
            webhooks,
            email,
            follows,
            notifications,
            moderation,
            lobby,
        }))
    }
}

/// Checks every derived table, and with `mend` remakes what is wrong.
pub async fn audit(store: Store, mend: bool) -> Result<Audit> {
    let features: Vec<Box<dyn DerivedData>> = vec![
        Box::new(SnapshotAudit),
        Box::new(RatingAudit),
        Box::new(Tallies::default()),
        Box::new(TournamentAudit::default()),
    ];
    Audit::run(store, mend, features).await
}
