//! Checks the read tables against the log and the rating ledger, and remakes them.
//!
//! Both are safe beside running nodes: a game that moves meanwhile is looked at again.

use std::fmt;

use domain::{Game, GameId, Version};

use crate::competition::ratings;
use crate::error::{Error, Result};
use crate::store::entities::game;
use crate::store::{Entry, Span, Store, Stream, before_hole};

const BATCH: u64 = 200;

#[derive(Default)]
pub struct Audit {
    games: usize,
    events: usize,
    mended: usize,
    pub faults: Vec<String>,
    /// Faults that have been mended, at some loss.
    notes: Vec<String>,
}

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.notes.iter().chain(&self.faults).try_for_each(|line| writeln!(f, "{line}"))?;
        write!(f, "Games: {}. Events: {}. ", self.games, self.events)?;
        if self.mended > 0 {
            write!(f, "Rows remade: {}. ", self.mended)?;
        }
        write!(f, "Differences: {}.", self.faults.len())
    }
}

pub async fn verify(store: &Store) -> Result<Audit> {
    audit(store, false).await
}

pub async fn rebuild(store: &Store) -> Result<Audit> {
    audit(store, true).await
}

async fn audit(store: &Store, mend: bool) -> Result<Audit> {
    let mut audit = Audit::default();
    let mut after = -1;
    loop {
        let ids = store.game_ids_after(after, BATCH).await?;
        let Some(last) = ids.last() else { break };
        after = last.bits();
        audit.games += ids.len();
        let mut pending = ids;
        while !pending.is_empty() {
            pending = audit.check_games(store, &pending, mend).await?;
        }
    }
    for (id, count) in store.stranded_events().await? {
        audit.notes.push(format!("game {id} had a hole in its log. Events set aside: {count}"));
    }
    audit.check_standings(store, mend).await?;
    audit.check_tallies(store, mend).await?;
    Ok(audit)
}

impl Audit {
    /// Returns the games that moved while they were being checked.
    async fn check_games(
        &mut self,
        store: &Store,
        ids: &[GameId],
        mend: bool,
    ) -> Result<Vec<GameId>> {
        let spans: Vec<_> = ids.iter().map(|&id| Span::after(id, Version::NONE)).collect();
        let streams = store.read_spans_whole(&spans).await?;
        let mut summaries = store.summaries(ids).await?;
        let ledger = store.ratings_of_games(ids).await?;
        let mut moved = Vec::new();
        for (&id, stream) in ids.iter().zip(streams) {
            if let Some(last) = stream.as_deref().ok().and_then(last_before_hole) {
                if !mend {
                    self.faults.push(format!("game {id} has a hole in its log after event {last}. `gridfold rebuild` sets the later events aside, as a node does when it opens the game"));
                } else if let Err(error) = store.close_hole(id).await {
                    self.faults.push(error.to_string());
                } else {
                    moved.push(id);
                }
                continue;
            }
            let game = match fold(id, stream) {
                Ok(game) => game,
                Err(error) => {
                    self.faults.push(error.to_string());
                    continue;
                }
            };
            let version = game.as_ref().map_or(Version::NONE, Game::version);
            let expected = game.as_ref().map(|game| game::Model::of(id, game));
            let entries = ledger.iter().filter(|entry| entry.game_id == id.bits()).count();
            let due = 2 * usize::from(game.as_ref().and_then(ratings::rated_result).is_some());
            let stored = summaries.remove(&id);
            if stored != expected || entries != due {
                if mend {
                    store.replace_summary(id, expected.clone()).await?;
                }
                if store.has_events_after(id, version).await? {
                    moved.push(id);
                    continue;
                }
            }
            self.events += version.0 as usize;
            if entries != due {
                self.faults
                    .push(format!("game {id} has {entries} ratings in the ledger, not {due}"));
            }
            if stored != expected && mend {
                self.mended += 1;
            } else if stored != expected {
                self.faults.push(format!("game {id}: the log gives {expected:?}, not {stored:?}"));
            }
        }
        Ok(moved)
    }

    async fn check_tallies(&mut self, store: &Store, mend: bool) -> Result<()> {
        let missing = store.missing_tallies().await?;
        let count = missing.key_count();
        if mend {
            store.add_tallies(&missing).await?;
            self.mended += count;
        } else if count > 0 {
            self.faults.push(format!("{count} tallies of records and openings are not the log's"));
        }
        Ok(())
    }

    async fn check_standings(&mut self, store: &Store, mend: bool) -> Result<()> {
        for (player, preset) in store.standings_unlike_ledger().await? {
            if mend {
                store.remake_standing(player, &preset).await?;
                self.mended += 1;
            } else {
                self.faults
                    .push(format!("player {player}: the {preset} standing is not the ledger's"));
            }
        }
        Ok(())
    }
}

/// `None` for a stream without events.
fn fold(id: GameId, stream: Stream) -> Result<Option<Game>> {
    let entries = stream?;
    let fold = || Game::fold(entries.iter().map(|entry| &entry.recorded));
    (!entries.is_empty()).then(fold).transpose().map_err(|misfit| Error::unreadable(id, misfit))
}

fn last_before_hole(stream: &[Entry]) -> Option<usize> {
    Some(before_hole(Version::NONE, stream)).filter(|&count| count < stream.len())
}
