//! A game's past: its events, and the board after each.

use std::sync::Arc;
use std::time::Instant;

use domain::{Game, GameId, PlayerId, Recorded, Version, View, reasons};
use parking_lot::Mutex;
use tokio::sync::OnceCell;

use super::GameView;
use crate::app::App;
use crate::error::{Error, Result};
use crate::store::{Entry, Span};

const RENDERINGS: usize = 16;

/// Consecutive events of one game. The games after them are folded only if someone asks.
pub struct Passage {
    id: GameId,
    events: Vec<Arc<Recorded>>,
    games: OnceCell<Vec<Arc<Game>>>,
    /// Of an event that has just been committed, and that all its watchers share.
    live: Option<Live>,
}

pub struct Live {
    pub heard_at: Instant,
    /// The event as each query shows it to the public.
    renderings: Mutex<Vec<(u64, Arc<Rendering>)>>,
}

/// `None` when the result turned out not to be fit for sharing.
pub type Rendering = OnceCell<Option<Arc<str>>>;

impl Live {
    /// The place for one query's rendering. A query beyond the first few gets none.
    pub fn rendering(&self, query: u64) -> Option<Arc<Rendering>> {
        let mut renderings = self.renderings.lock();
        if let Some((_, rendering)) = renderings.iter().find(|(known, _)| *known == query) {
            return Some(rendering.clone());
        }
        (renderings.len() < RENDERINGS)
            .then(|| renderings.push_mut((query, Arc::default())).1.clone())
    }
}

impl Passage {
    pub fn stored(id: GameId, entries: Vec<Entry>) -> Arc<Self> {
        let events = entries.into_iter().map(|entry| Arc::new(entry.recorded)).collect();
        Arc::new(Self { id, events, games: OnceCell::new(), live: None })
    }

    pub(super) fn live(id: GameId, event: Recorded, game: Arc<Game>) -> Arc<Self> {
        Arc::new(Self {
            id,
            events: vec![Arc::new(event)],
            games: OnceCell::new_with(Some(vec![game])),
            live: Some(Live { heard_at: Instant::now(), renderings: Mutex::default() }),
        })
    }

    /// The game at the end, if that has been folded.
    pub(super) fn folded_game(&self) -> Option<&Game> {
        self.games.get()?.last().map(Arc::as_ref)
    }

    pub fn moments(self: Arc<Self>, viewer: Option<PlayerId>) -> impl Iterator<Item = Moment> {
        (0..self.events.len()).map(move |index| Moment {
            recorded: self.events[index].view(viewer),
            passage: self.clone(),
            index,
            viewer,
        })
    }

    /// The game at the end of a passage that starts with its first event.
    pub fn end(&self, viewer: Option<PlayerId>) -> Result<GameView> {
        Ok(GameView::new(self.id, &self.fold_stream(self.events.iter().map(Arc::as_ref))?, viewer))
    }

    fn fold_stream<'a>(&self, stream: impl IntoIterator<Item = &'a Recorded>) -> Result<Game> {
        Game::fold(stream).map_err(|misfit| Error::unreadable(self.id, misfit))
    }

    async fn fold(&self, app: &App) -> Result<Vec<Arc<Game>>> {
        let (first, rest) =
            self.events.split_first().expect("a passage with a moment has an event");
        let mut game = if first.version == Version::FIRST {
            self.fold_stream([first.as_ref()])?
        } else {
            app.replay(Span { game: self.id, after: Version::NONE, until: first.version }).await?
        };
        let mut games = vec![Arc::new(game.clone())];
        for event in rest {
            game.evolve(event).map_err(|misfit| Error::unreadable(self.id, misfit))?;
            games.push(Arc::new(game.clone()));
        }
        Ok(games)
    }
}

impl App {
    /// The game at the end of a span that starts with its first event, however long it is.
    pub async fn game_after(&self, span: Span, viewer: Option<PlayerId>) -> Result<GameView> {
        Ok(GameView::new(span.game, &self.replay(span).await?, viewer))
    }

    async fn replay(&self, span: Span) -> Result<Game> {
        let _turn = match span.is_one_page() {
            true => None,
            false => Some(self.intake.replaying_long_game.lock().await),
        };
        let unreadable = |misfit| Error::unreadable(span.game, misfit);
        let mut game: Option<Game> = None;
        let fold = |page: Vec<Entry>| {
            let mut events = page.iter().map(|entry| &entry.recorded);
            match &mut game {
                Some(game) => events.try_for_each(|event| game.evolve(event)),
                None => Game::fold(events).map(|start| game = Some(start)),
            }
            .map_err(unreadable)
        };
        self.store.read_pages(span, fold).await?;
        Ok(game.expect("there is a first page, and an empty one does not fold"))
    }
}

/// One event as one viewer may see it.
#[derive(Clone)]
pub struct Moment {
    pub recorded: View<Recorded>,
    passage: Arc<Passage>,
    index: usize,
    viewer: Option<PlayerId>,
}

impl Moment {
    pub fn game_id(&self) -> GameId {
        self.passage.id
    }

    /// `None` for an event that was read back from the log.
    pub fn live(&self) -> Option<&Live> {
        self.passage.live.as_ref()
    }

    /// Whether the viewer is known to see just what anyone would.
    pub fn is_public(&self) -> bool {
        self.passage.folded_game().is_some_and(|game| !game.has_secret_of(self.viewer))
    }

    /// As someone who is not signed in sees it.
    pub fn in_public(&self) -> Self {
        let (passage, index) = (self.passage.clone(), self.index);
        Self { recorded: passage.events[index].view(None), passage, index, viewer: None }
    }

    /// The game right after the event.
    pub async fn game(&self, app: &App) -> Result<GameView> {
        let games = self.passage.games.get_or_try_init(|| Box::pin(self.passage.fold(app))).await?;
        Ok(GameView::new(self.passage.id, &games[self.index], self.viewer))
    }
}

impl GameView {
    /// Up to `count` events after version `after`, and none that is newer than this view.
    pub fn span(&self, after: Version, count: i32) -> Result<Span> {
        let newest = self.game.version();
        reasons::VERSION_UNKNOWN.unless_in(after, Version::NONE..=newest)?;
        Ok(Span { game: self.id, after, until: newest.min(Version(after.0.saturating_add(count))) })
    }

    /// The events from the first to version `until`.
    pub fn span_until(&self, until: Version) -> Result<Span> {
        reasons::VERSION_UNKNOWN.unless_in(until, Version::FIRST..=self.game.version())?;
        self.span(Version::NONE, until.0)
    }
}
