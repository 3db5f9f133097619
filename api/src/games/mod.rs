//! Games on the server: commands, deadlines, lists and watching, over the event log.

mod admission;
mod audit;
mod commands;
mod creation;
mod deadlines;
mod filter;
mod history;
mod holes;
mod names;
mod player_data;
mod queries;
mod snapshot_audit;
mod stream;
mod summaries;
mod watching;
mod withdrawal;

use std::sync::Arc;
use std::time::Duration;

pub use audit::{Audit, DerivedData};
pub use creation::{NewGame, SeatChoice};
use domain::{Game, GameId, PlayerId};
pub use filter::{GameFilter, GameOrder, GameResult};
pub use history::ViewedEvent;
pub use names::readable as readable_name;
pub use queries::{FoldedGames, GameView};
pub use snapshot_audit::SnapshotAudit;
use summaries::SummaryTable;
use tokio::sync::broadcast;
pub use watching::Audience;

use crate::accounts::Accounts;
use crate::eventlog::outbox::Outbox;
use crate::eventlog::{Commit, Log};
use crate::platform::Platform;
use crate::platform::bus::Hint;
use crate::platform::jobs::{Jobs, SECOND};
use crate::presence::Cluster;

/// A game was created, gained or lost a player, or ended.
pub const STATUS_HINT: Hint = Hint::new("game-status", 0);

/// One of the player's games, invitations or seeks has changed.
pub const fn player_hint(player: PlayerId) -> Hint {
    Hint::new("player", player.bits())
}

/// Lets a feature add to the transaction in which a game starts or finishes: rows that must be in
/// the command's reply, or a message for the outbox.
pub trait GameHook: Send + Sync {
    /// Every seat has just been taken. That happens again if a player leaves and another joins.
    fn started(&self, _: GameId, _: &Game, _: &mut Commit) {}

    fn finished(&self, _: GameId, _: &Game, _: &mut Commit) {}

    /// Is called for every change, with the game before it, and so must be quick.
    fn changed(&self, _: GameId, _: Option<&Game>, _: &Game, _: &mut Commit) {}
}

pub struct Games {
    platform: Arc<Platform>,
    cluster: Arc<Cluster>,
    accounts: Arc<Accounts>,
    pub log: Arc<Log<Game>>,
    pub summaries: SummaryTable,
    hooks: Vec<Box<dyn GameHook>>,
    computer_turns: broadcast::Sender<GameId>,
}

impl Games {
    pub fn new(
        outbox: &Outbox,
        cluster: &Arc<Cluster>,
        accounts: &Arc<Accounts>,
        hooks: Vec<Box<dyn GameHook>>,
    ) -> Arc<Self> {
        let Outbox { platform, writer } = outbox;
        Arc::new(Self {
            platform: platform.clone(),
            cluster: cluster.clone(),
            accounts: accounts.clone(),
            log: Log::new(platform, writer),
            summaries: SummaryTable(platform.store.clone()),
            hooks,
            computer_turns: broadcast::Sender::new(4_096),
        })
    }

    pub fn start_jobs(self: &Arc<Self>, jobs: &mut Jobs, outbox: &Outbox) {
        self.log.start_jobs(jobs);
        let tick = Duration::from_millis(250);
        jobs.every(tick, "deadlines", self, |it| async move { it.sweep_deadlines(false).await });
        // An open game whose creator is still there stays due, so these are swept less often.
        jobs.every(
            2 * SECOND,
            "open games",
            self,
            |it| async move { it.sweep_deadlines(true).await },
        );
        outbox.consume(jobs, self);
    }

    /// The games that wait for the computer. One that is missed comes again with the next sweep.
    pub fn computer_turns(&self) -> broadcast::Receiver<GameId> {
        self.computer_turns.subscribe()
    }

    fn notify_computer(&self, id: GameId, game: &Game) {
        if game.awaits_computer() {
            _ = self.computer_turns.send(id);
        }
    }
}
