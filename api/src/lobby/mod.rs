//! Finding something to play or watch: the lobby's updates, a player's agenda, a bot's prompts and
//! the featured game. It stores nothing.

mod agenda;
mod featured;
mod prompts;
mod updates;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub use agenda::Agenda;
pub use prompts::{Prompt, PromptKind};
use tokio::sync::Mutex;
pub use updates::Update;

use crate::accounts::Accounts;
use crate::games::{GameView, Games, STATUS_HINT};
use crate::matchmaking::Matchmaking;
use crate::platform::Platform;
use crate::platform::crowd::Crowd;
use crate::platform::hub::Hub;
use crate::platform::jobs::Jobs;
use crate::presence::Roster;
use crate::ratings::Ratings;

pub struct Lobby {
    platform: Arc<Platform>,
    roster: Roster,
    accounts: Arc<Accounts>,
    games: Arc<Games>,
    ratings: Arc<Ratings>,
    matchmaking: Arc<Matchmaking>,
    watchers: Hub<(), Arc<Update>>,
    crowd: Arc<Crowd>,
    sent: Mutex<updates::Sent>,
    /// This node's last choice of a featured game, and when it was made.
    featured: Mutex<Option<(Instant, Option<GameView>)>>,
}

impl Lobby {
    pub fn new(
        platform: &Arc<Platform>,
        roster: &Roster,
        accounts: &Arc<Accounts>,
        games: &Arc<Games>,
        ratings: &Arc<Ratings>,
        matchmaking: &Arc<Matchmaking>,
    ) -> Arc<Self> {
        Arc::new(Self {
            platform: platform.clone(),
            roster: roster.clone(),
            accounts: accounts.clone(),
            games: games.clone(),
            ratings: ratings.clone(),
            matchmaking: matchmaking.clone(),
            watchers: Hub::default(),
            crowd: Arc::default(),
            sent: updates::Sent::new(platform.bus.listen(STATUS_HINT)).into(),
            featured: Mutex::default(),
        })
    }

    pub fn start_jobs(self: &Arc<Self>, jobs: &mut Jobs) {
        let tick = Duration::from_millis(250);
        jobs.every(tick, "the lobby", self, |it| async move { it.send_update().await });
    }
}
