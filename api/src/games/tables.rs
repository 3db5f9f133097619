//! The cache of folded games. It is bounded and may be stale: the log is the truth.

use std::collections::HashMap;
use std::sync::Arc;

use domain::{Event, Game, GameId, Misfit, PlayerId, Version};
use parking_lot::Mutex;
use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{OptionsBuilder, Weighter};

use super::feeds::News;
use super::{Folds, GameView, Passage};
use crate::app::App;
use crate::error::{Error, Result};
use crate::paging::{Page, PageRequest};
use crate::store::{Entry, GameFilter, Receipt, Span, footprint};

/// In events, each of which costs up to 100 bytes, and in 50 bytes of ships.
const CAPACITY: u64 = 1_600_000;
const SHARDS: usize = 4;
/// A cached game is weighed again whenever it has grown by this many events.
const REWEIGH: i32 = 64;

/// One cached game.
pub struct Table {
    pub id: GameId,
    /// Held while a command is decided and committed, so that one node never races itself.
    pub turn: tokio::sync::Mutex<()>,
    fold: Mutex<Fold>,
}

struct Fold {
    game: Arc<Game>,
    /// The hash of the command that each idempotency key was used for.
    receipts: HashMap<[u8; 16], [u8; 16]>,
}

impl Table {
    fn new(id: GameId, entries: &[Entry]) -> Result<Self, Misfit> {
        let game = Arc::new(Game::fold(entries.iter().map(|entry| &entry.recorded))?);
        let receipts = entries.iter().filter_map(|entry| entry.receipt);
        let receipts = receipts.map(|receipt| (receipt.key, receipt.command)).collect();
        Ok(Self { id, turn: Default::default(), fold: Mutex::new(Fold { game, receipts }) })
    }

    pub fn game(&self) -> Arc<Game> {
        self.fold.lock().game.clone()
    }

    /// The game, with the receipt that it holds under the same key as `receipt`.
    pub fn game_and_receipt(&self, receipt: Option<Receipt>) -> (Arc<Game>, Option<Receipt>) {
        let fold = self.fold.lock();
        let stored =
            |Receipt { key, .. }| Some(Receipt { key, command: *fold.receipts.get(&key)? });
        (fold.game.clone(), receipt.and_then(stored))
    }
}

fn weight(game: &Game) -> u64 {
    let fixed = footprint(&game.settings().rules) as u64 / 50;
    // A game that outweighed its shard would be folded again for every move.
    (32 + fixed + game.version().0 as u64).min(CAPACITY / SHARDS as u64 / 2)
}

pub struct Tables(Cache<GameId, Weighed, ByWeight>);

/// The cache needs an entry's weight to stay the same, and a game keeps growing.
#[derive(Clone)]
struct Weighed(Arc<Table>, u64);

#[derive(Clone)]
struct ByWeight;

impl Weighter<GameId, Weighed> for ByWeight {
    fn weight(&self, _: &GameId, entry: &Weighed) -> u64 {
        entry.1
    }
}

impl Tables {
    pub fn new() -> Self {
        let mut options = OptionsBuilder::new();
        options.shards(SHARDS).estimated_items_capacity(30_000).weight_capacity(CAPACITY);
        let options = options.build().expect("the options are complete");
        Self(Cache::with_options(
            options,
            ByWeight,
            Default::default(),
            DefaultLifecycle::default(),
        ))
    }

    pub(super) fn get(&self, id: GameId) -> Option<Arc<Table>> {
        self.0.get(&id).map(|entry| entry.0)
    }

    fn keep(&self, table: &Arc<Table>) {
        self.0.insert(table.id, Weighed(table.clone(), weight(&table.game())));
    }
}

impl App {
    /// The game as it is in the log now. `None` when there is none that the viewer may see.
    pub async fn game(&self, id: GameId, viewer: Option<PlayerId>) -> Result<Option<GameView>> {
        let Some(table) = self.fresh_table(id).await? else { return Ok(None) };
        self.settle_clock(&table).await?;
        Ok(GameView::if_visible(id, &table.game(), viewer))
    }

    /// These games as they are in the log now, with one query. Left out are an unreadable one,
    /// and a large board for which the node has no room.
    pub async fn games(&self, ids: &[GameId]) -> Result<Folds> {
        let tables = self.fresh_tables(ids).await?.into_iter().filter_map(|table| {
            match table {
                Ok(table) => return table,
                Err(Error::RateLimited { .. }) => {}
                Err(error) => tracing::error!("{error}"),
            }
            None
        });
        Ok(Folds(tables.map(|table| (table.id, table.game())).collect()))
    }

    /// Newest first: the public games, and those that the viewer is part of.
    pub async fn find_games(
        &self,
        filter: GameFilter,
        viewer: Option<PlayerId>,
        request: PageRequest,
    ) -> Result<Page<GameView>> {
        let page = self.store.find_games(filter, viewer, request).await?;
        let ids: Vec<_> = page.items.iter().map(|summary| summary.game_id()).collect();
        Ok(page.with_items(self.games(&ids).await?.views(viewer)))
    }

    /// What the computer sees of a game that it plays in.
    pub async fn computers_view(&self, id: GameId) -> Result<Option<GameView>> {
        let game = self.table(id).await?.map(|table| table.game());
        Ok(game.and_then(|game| {
            Some(GameView::new(id, &game, Some(game.settings().computer?.player())))
        }))
    }

    /// The game as this node last saw it, which is current while it has a watcher here.
    pub async fn cached_game(
        &self,
        id: GameId,
        viewer: Option<PlayerId>,
    ) -> Result<Option<GameView>> {
        Ok(self.table(id).await?.and_then(|table| GameView::if_visible(id, &table.game(), viewer)))
    }

    /// Reads the log only for a game that is not cached.
    pub(super) async fn table(&self, id: GameId) -> Result<Option<Arc<Table>>> {
        match self.tables.get(id) {
            Some(table) => Ok(Some(table)),
            None => self.fresh_table(id).await,
        }
    }

    pub(super) async fn fresh_table(&self, id: GameId) -> Result<Option<Arc<Table>>> {
        // Boxed, like every read that a move rarely needs, to keep the futures of moves small.
        Box::pin(self.fresh_tables(&[id])).await?.swap_remove(0)
    }

    async fn fresh_tables(&self, ids: &[GameId]) -> Result<Vec<Result<Option<Arc<Table>>>>> {
        let cached: Vec<_> = ids.iter().map(|&id| (id, self.tables.get(id))).collect();
        let missing = |(id, table): &(GameId, Option<Arc<Table>>)| {
            Span::after(*id, table.as_ref().map_or(Version::NONE, |table| table.game().version()))
        };
        let streams =
            self.store.read_spans(&cached.iter().map(missing).collect::<Vec<_>>()).await?;
        let tables =
            cached.into_iter().zip(streams).map(|((id, table), stream)| match (table, stream?) {
                (Some(table), entries) => self.absorb(&table, entries).map(|()| Some(table)),
                (None, entries) if entries.is_empty() => Ok(None),
                (None, entries) => self.open_table(id, entries).map(Some),
            });
        Ok(tables.collect())
    }

    pub(super) async fn catch_up(&self, table: &Arc<Table>) -> Result<()> {
        let missing = Span::after(table.id, table.game().version());
        self.absorb(table, Box::pin(self.store.read_span(missing)).await?)
    }

    /// Caches a game from the whole of its stream.
    pub(super) fn open_table(&self, id: GameId, entries: Vec<Entry>) -> Result<Arc<Table>> {
        if let Some(table) = self.tables.get(id) {
            return self.absorb(&table, entries).map(|()| table);
        }
        let table =
            Arc::new(Table::new(id, &entries).map_err(|misfit| Error::unreadable(id, misfit))?);
        if let Event::GameCreated(settings) = &entries[0].recorded.event {
            self.store.large_boards.note(id, settings);
        }
        self.tables.keep(&table);
        self.feeds.send(id, || News::Head(table.game().version()));
        Ok(table)
    }

    /// Folds in the committed entries that the table does not have yet, and tells the watchers.
    pub(super) fn absorb(&self, table: &Arc<Table>, entries: Vec<Entry>) -> Result<()> {
        let mut fold = table.fold.lock();
        let (known, had_ended) = (fold.game.version(), fold.game.outcome().is_some());
        for Entry { recorded, receipt } in entries {
            if recorded.version <= known {
                continue;
            }
            let game = Arc::make_mut(&mut fold.game);
            game.evolve(&recorded).map_err(|misfit| Error::unreadable(table.id, misfit))?;
            fold.receipts.extend(receipt.map(|receipt| (receipt.key, receipt.command)));
            self.feeds.send(table.id, || {
                News::Step(recorded.version, Passage::live(table.id, recorded, fold.game.clone()))
            });
        }
        let has_grown = fold.game.version().0 / REWEIGH > known.0 / REWEIGH;
        let has_just_ended = !had_ended && fold.game.outcome().is_some();
        drop(fold);
        if has_just_ended {
            // Few games are looked at again, and memory should follow the games in play.
            self.tables.0.remove(&table.id);
        } else if has_grown {
            self.tables.keep(table);
        }
        Ok(())
    }
}
