//! The faults. Each strikes, lasts a while, and has its cause removed. The nodes must do the rest.

use std::time::Duration;

use fastrand::Rng;
use sea_orm::ConnectionTrait;

use crate::crowd::Crowd;
use crate::rig::{Flow, Layout, Rig};
use crate::support::eventually;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    KillNode,
    DrainNode,
    /// The replies to commands that were carried out are lost with the connections.
    DropClients,
    StallClients,
    FillDisk,
    RestartPostgres,
    CrashPostgres,
    CutListen,
    /// A move commits, and its connection breaks before the node hears so.
    LoseCommit,
    DropDatabase,
    StallDatabase,
    /// The connections to PostgreSQL stay open and silent for good.
    ForgetDatabase,
}

use Fault::*;

impl Fault {
    pub const fn all(layout: Layout) -> &'static [Self] {
        let all: &[Self] = &[
            KillNode,
            DrainNode,
            DropClients,
            StallClients,
            FillDisk,
            RestartPostgres,
            CrashPostgres,
            CutListen,
            LoseCommit,
            DropDatabase,
            StallDatabase,
            ForgetDatabase,
        ];
        if matches!(layout, Layout::Sqlite) { all.split_at(5).0 } else { all }
    }

    /// `longest` is in milliseconds.
    pub async fn strike(self, rig: &mut Rig, crowd: &Crowd, random: &mut Rng, longest: u64) {
        // Most are brief. A few outlast the nodes' deadlines, and count as an outage.
        let span = Duration::from_millis(100 + (random.f64().powi(4) * longest as f64) as u64);
        let lasting = || tokio::time::sleep(span);
        let index = random.usize(..rig.nodes.len());
        let node = &mut rig.nodes[index];
        match self {
            KillNode | DrainNode => {
                match self {
                    KillNode => node.kill(),
                    _ => node.drain().await,
                }
                lasting().await;
                node.start();
            }
            DropClients | DropDatabase => {
                let relay = if self == DropClients { &node.front } else { node.back() };
                relay.set(Flow::OneWay);
                lasting().await;
                relay.cut();
            }
            StallClients | StallDatabase => {
                let relay = if self == StallClients { &node.front } else { node.back() };
                relay.set(Flow::Stalled);
                lasting().await;
                relay.set(Flow::Free);
            }
            ForgetDatabase => node.back().forget(),
            LoseCommit => {
                node.back().lose_commit_of(b"PiecePlayed");
                let is_over = async || node.back().has_lost_commit() || crowd.is_alarmed();
                eventually("a move is made", is_over).await;
            }
            RestartPostgres | CrashPostgres => {
                let postgres = rig.postgres.as_mut().unwrap();
                tokio::task::block_in_place(|| match self {
                    CrashPostgres => postgres.crash(),
                    _ => postgres.stop(),
                });
                lasting().await;
                postgres.revive().await;
            }
            CutListen => cut_listen(rig).await,
            FillDisk => {
                fill_disk(rig, crowd).await;
                lasting().await;
                rig.disk.make_room(&rig.writers());
                // It gives up when its write-ahead log has no room, so it needs its supervisor.
                if let Some(postgres) = &mut rig.postgres {
                    postgres.stop();
                    postgres.revive().await;
                }
            }
        }
    }
}

async fn cut_listen(rig: &Rig) {
    let cut = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query LIKE 'LISTEN%'";
    let postgres = rig.postgres.as_ref().unwrap();
    eventually("a node listens", async || postgres.try_execute(cut).await.unwrap() > 0).await;
}

/// Returns once a write has failed for it.
async fn fill_disk(rig: &Rig, crowd: &Crowd) {
    if rig.postgres.is_none() {
        // Otherwise SQLite would go on for a thousand pages in the room that its log already has.
        let db = sea_orm::Database::connect(rig.database_url()).await.unwrap();
        db.execute_unprepared("PRAGMA wal_checkpoint(TRUNCATE)").await.unwrap();
        db.close().await.unwrap();
    }
    let before = crowd.unavailable();
    eventually("the full disk fails a command", async || {
        tokio::task::block_in_place(|| rig.disk.fill(&rig.writers()));
        crowd.unavailable() > before || crowd.is_alarmed()
    })
    .await;
}
