//! The work that a node repeats for as long as it runs.

use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinSet;

use crate::app::App;
use crate::error::Result;

const TICK: Duration = Duration::from_millis(250);
const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);

/// Dropping the set stops them.
pub fn start(app: &Arc<App>) -> JoinSet<()> {
    let mut chores = Chores { app: app.clone(), tasks: JoinSet::new() };
    chores.start();
    chores.tasks
}

struct Chores {
    app: Arc<App>,
    tasks: JoinSet<()>,
}

impl Chores {
    fn start(&mut self) {
        self.every(2 * TICK, "heartbeat", |app| async move { app.beat().await });
        self.every(SECOND, "watching games", |app| async move { app.poll_watched_games().await });
        self.every(SECOND, "checking sessions", |app| async move { app.poll_sessions().await });
        self.every(SECOND, "reading keys", |app| async move { app.keys.reload().await });
        self.every(TICK, "deadlines", |app| async move { app.sweep_deadlines().await });
        self.every(2 * SECOND, "open games", |app| async move { app.sweep_open_games().await });
        self.every(TICK, "the lobby", |app| async move { app.poll_lobby().await });
        self.every(SECOND, "pairing", |app| async move { app.pair_seekers().await });
        self.every(5 * SECOND, "erasing names", |app| async move { app.resume_erasures().await });
        self.every(SECOND, "emptying the WAL", |app| async move { app.purge_erased_text().await });
        self.tasks.spawn(self.app.clone().upgrade_accounts());
        self.every(MINUTE, "tidying", |app| async move {
            app.quotas.tidy();
            app.store.release_names(app.now()).await?;
            app.store.delete_expired_sessions(app.now()).await
        });
        self.tasks.spawn(self.app.clone().send_hints());
        self.tasks.spawn(self.app.clone().receive_hints());
    }

    /// Repeats a chore for good. A run of failures is logged once.
    fn every<F>(&mut self, period: Duration, name: &'static str, chore: fn(Arc<App>) -> F)
    where
        F: Future<Output = Result<()>> + Send + 'static,
    {
        let app = self.app.clone();
        self.tasks.spawn(async move {
            let mut is_failing = false;
            loop {
                tokio::time::sleep(period).await;
                match (chore(app.clone()).await, is_failing) {
                    (Err(error), false) => tracing::warn!("{name} failed: {error}"),
                    (Ok(()), true) => tracing::info!("{name} works again"),
                    _ => continue,
                }
                is_failing = !is_failing;
            }
        });
    }
}
