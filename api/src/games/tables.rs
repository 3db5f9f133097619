//! The cache of folded games. It is bounded and may be stale: the log is the truth.

use std::sync::Arc;

use domain::{Event, Game, GameId, PlayerId, Version, reasons};
use parking_lot::Mutex;
use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{OptionsBuilder, Weighter};

use super::feeds::News;
use super::fold::Fold;
use super::{Folds, GameView, Passage};
use crate::app::App;
use crate::error::{Error, Result};
use crate::paging::{Page, PageRequest};
use crate::store::{
    Entry, GameFilter, Head, LAST_EARLY, Receipt, Span, Store, footprint, may_go_on,
};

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

    fn head(&self) -> Head {
        Head::of(&self.fold.lock().game)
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
        let cached: Vec<_> = ids
            .iter()
            .map(|&id| (id, self.tables.get(id).map(|table| (table.head(), table))))
            .collect();
        let spans = cached.iter().map(|(id, table)| match table {
            Some((head, _)) => head.onwards(*id).first_page(),
            None => Span::after(*id, Version::NONE).first_page(),
        });
        let pages = self.store.read_spans(&spans.collect::<Vec<_>>()).await?;

        let mut tables = Vec::with_capacity(ids.len());
        for ((id, table), page) in cached.into_iter().zip(pages) {
            tables.push(match (table, page) {
                (_, Err(error)) => Err(error),
                (Some((head, table)), Ok(page)) => self.update(table, head, page).await,
                (None, Ok(page)) => self.open_table(id, page).await,
            });
        }
        Ok(tables)
    }

    pub(super) async fn catch_up(&self, table: &Arc<Table>) -> Result<()> {
        let catch_up = async {
            let head = table.head();
            let page = self.store.read_span(head.onwards(table.id).first_page()).await?;
            self.update(table.clone(), head, page).await
        };
        Ok(Box::pin(catch_up).await?.map(drop).ok_or(reasons::GAME_NOT_FOUND)?)
    }

    /// Brings a table up to date, from the first page of `head.onwards`. `None` if its game is gone.
    async fn update(
        &self,
        table: Arc<Table>,
        mut head: Head,
        mut page: Vec<Entry>,
    ) -> Result<Option<Arc<Table>>> {
        loop {
            let is_rewrite = |entry: &Entry| matches!(entry.recorded.event, Event::NamesErased {});
            if !head.is_continued_by(&page) || page[1..].iter().any(is_rewrite) {
                return Box::pin(self.refold(table)).await;
            }
            let is_last = !may_go_on(&page);
            self.absorb(&table, page)?;
            if is_last {
                return Ok(Some(table));
            }
            head = table.head();
            page = self.store.read_span(head.onwards(table.id).first_page()).await?;
        }
    }

    /// For a table whose events the log no longer has: the database has gone back, as after a
    /// fail-over to a replica that was behind, or names have been erased from them.
    async fn refold(&self, table: Arc<Table>) -> Result<Option<Arc<Table>>> {
        let id = table.id;
        self.store.large_boards.forget(id);
        let page = self.store.read_span(Span::after(id, Version::NONE).first_page()).await?;
        let Some(fold) = Fold::read(&self.store, id, page).await? else {
            self.tables.0.remove(&id);
            self.feeds.send(id, || News::Head(None));
            return Ok(None);
        };
        *table.fold.lock() = fold;
        self.publish(&table);
        Ok(Some(table))
    }

    /// Caches a game from the first page of its stream. A crowd that asks for a long one at once has
    /// it folded once.
    async fn open_table(&self, id: GameId, page: Vec<Entry>) -> Result<Option<Arc<Table>>> {
        let _turn = match may_go_on(&page) {
            true => Some(self.intake.opening_long_game.lock().await),
            false => None,
        };
        if let Some(table) = self.tables.get(id) {
            return self.catch_up(&table).await.map(|()| Some(table));
        }
        Ok(Fold::read(&self.store, id, page).await?.map(|fold| self.set_table(id, fold)))
    }

    /// Caches a game that this node has just created.
    pub(super) fn open_new_table(&self, id: GameId, entries: &[Entry]) -> Result<()> {
        if self.tables.get(id).is_none() {
            self.set_table(id, Fold::new(&self.store, id, entries)?);
        }
        Ok(())
    }

    fn set_table(&self, id: GameId, fold: Fold) -> Arc<Table> {
        let table = Arc::new(Table { id, turn: Default::default(), fold: Mutex::new(fold) });
        self.publish(&table);
        table
    }

    fn publish(&self, table: &Arc<Table>) {
        self.tables.keep(table);
        self.feeds.send(table.id, || News::Head(Some(table.head())));
    }

    /// Makes the next reader fold a game's events again.
    pub(super) fn forget_table(&self, id: GameId) {
        self.tables.0.remove(&id);
        self.store.large_boards.forget(id);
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
