//! The cache of folded games. It is bounded and may be stale: the log is the truth.

use std::sync::Arc;

use domain::{Event, Game, GameId, PlayerId, Version};
use parking_lot::Mutex;
use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{OptionsBuilder, Weighter};

use super::feeds::News;
use super::fold::Fold;
use super::{Folds, GameView, Passage};
use crate::app::App;
use crate::error::{Error, Result};
use crate::paging::{Page, PageRequest};
use crate::store::{Entry, GameFilter, LAST_EARLY, Receipt, Span, Store, footprint, may_go_on};

/// In events, each of which costs up to 100 bytes, and in 50 bytes of ships.
const CAPACITY: u64 = 1_600_000;
const SHARDS: usize = 4;
/// However long its stream, a game takes no more than this many events would: a full marking board
/// of the largest size, and the early receipts.
const LONGEST: u64 = 40_000;
/// A cached game is weighed again whenever it has grown by this many events.
const REWEIGH: i32 = 64;

/// One cached game.
pub struct Table {
    pub id: GameId,
    /// Held while a command is decided and committed, so that one node never races itself.
    pub turn: tokio::sync::Mutex<()>,
    fold: Mutex<Fold>,
}

impl Table {
    pub fn game(&self) -> Arc<Game> {
        self.fold.lock().game.clone()
    }

    /// The game, with the receipt that it holds under the same key as `receipt`.
    pub async fn game_and_receipt(
        &self,
        store: &Store,
        receipt: Option<Receipt>,
    ) -> Result<(Arc<Game>, Option<Receipt>)> {
        let (game, early) = {
            let fold = self.fold.lock();
            (fold.game.clone(), receipt.and_then(|receipt| fold.receipt_like(receipt)))
        };
        // The log is read second, so it has at least the events of `game`.
        match receipt.filter(|_| early.is_none() && game.version() > LAST_EARLY) {
            Some(receipt) => Ok((game, Box::pin(store.late_receipt_like(self.id, receipt)).await?)),
            None => Ok((game, early)),
        }
    }
}

fn weight(game: &Game) -> u64 {
    let fixed = footprint(&game.settings().rules) as u64 / 50;
    // A game that outweighed its shard would be folded again for every move.
    (32 + fixed + LONGEST.min(game.version().0 as u64)).min(CAPACITY / SHARDS as u64 / 2)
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
            let known = table.as_ref().map_or(Version::NONE, |table| table.game().version());
            Span::after(*id, known).first_page()
        };
        let pages = self.store.read_spans(&cached.iter().map(missing).collect::<Vec<_>>()).await?;
        let mut tables = Vec::with_capacity(ids.len());
        for ((id, table), page) in cached.into_iter().zip(pages) {
            tables.push(match (table, page) {
                (_, Err(error)) => Err(error),
                (Some(table), Ok(page)) if may_go_on(&page) => {
                    self.catch_up(&table).await.map(|()| Some(table))
                }
                (Some(table), Ok(page)) => self.absorb(&table, page).map(|()| Some(table)),
                (None, Ok(page)) if page.is_empty() => Ok(None),
                (None, Ok(page)) if may_go_on(&page) => {
                    Box::pin(self.open_long_table(id, page)).await.map(Some)
                }
                (None, Ok(page)) => self.open_table(id, page).map(Some),
            });
        }
        Ok(tables)
    }

    pub(super) async fn catch_up(&self, table: &Arc<Table>) -> Result<()> {
        let missing = Span::after(table.id, table.game().version());
        Box::pin(self.store.read_pages(missing, |page| self.absorb(table, page))).await
    }

    /// Caches a game from the whole of its stream.
    pub(super) fn open_table(&self, id: GameId, entries: Vec<Entry>) -> Result<Arc<Table>> {
        if let Some(table) = self.tables.get(id) {
            return self.absorb(&table, entries).map(|()| table);
        }
        let fold = Fold::new(&entries).map_err(|misfit| Error::unreadable(id, misfit))?;
        if let Event::GameCreated(settings) = &entries[0].recorded.event {
            self.store.large_boards.note(id, settings);
        }
        Ok(self.set_table(id, fold))
    }

    /// The same from its first page. A crowd that asks at once has it folded once.
    async fn open_long_table(&self, id: GameId, page: Vec<Entry>) -> Result<Arc<Table>> {
        let _turn = self.intake.opening_long_game.lock().await;
        if let Some(table) = self.tables.get(id) {
            return self.catch_up(&table).await.map(|()| table);
        }
        let unreadable = |misfit| Error::unreadable(id, misfit);
        let mut fold = Fold::new(&page).map_err(unreadable)?;
        let rest = Span::after(id, fold.game.version());
        let add =
            |page: Vec<Entry>| page.iter().try_for_each(|it| fold.add(it)).map_err(unreadable);
        self.store.read_pages(rest, add).await?;
        Ok(self.set_table(id, fold))
    }

    fn set_table(&self, id: GameId, fold: Fold) -> Arc<Table> {
        let table = Arc::new(Table { id, turn: Default::default(), fold: Mutex::new(fold) });
        self.tables.keep(&table);
        self.feeds.send(id, || News::Head(table.game().version()));
        table
    }

    /// Folds in the committed entries that the table does not have yet, and tells the watchers.
    pub(super) fn absorb(&self, table: &Arc<Table>, entries: Vec<Entry>) -> Result<()> {
        let mut fold = table.fold.lock();
        let (known, had_ended) = (fold.game.version(), fold.game.outcome().is_some());
        for entry in entries.into_iter().filter(|entry| entry.recorded.version > known) {
            fold.add(&entry).map_err(|misfit| Error::unreadable(table.id, misfit))?;
            let recorded = entry.recorded;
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
