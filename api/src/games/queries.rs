//! Reads games, as their viewers may see them.

use std::sync::Arc;

use domain::{Game, GameId, PlayerId, Timestamp, View};

use super::{GameFilter, Games};
use crate::platform::error::Result;
use crate::platform::paging::{Page, PageRequest};

/// A game as one viewer may see it. Resolvers get this, and never the whole state.
#[derive(Clone)]
pub struct GameView {
    pub id: GameId,
    pub viewer: Option<PlayerId>,
    pub game: Arc<View<Game>>,
}

impl GameView {
    pub(super) fn new(id: GameId, game: &Game, viewer: Option<PlayerId>) -> Self {
        Self { id, viewer, game: Arc::new(game.view(viewer)) }
    }

    fn if_visible(id: GameId, game: &Game, viewer: Option<PlayerId>) -> Option<Self> {
        game.is_visible_to(viewer).then(|| Self::new(id, game, viewer))
    }
}

/// Games that have been read once, to show to any number of viewers.
#[derive(Default)]
pub struct FoldedGames(Vec<(GameId, Arc<Game>)>);

impl FoldedGames {
    pub fn view(&self, id: GameId, viewer: Option<PlayerId>) -> Option<GameView> {
        let (_, game) = self.0.iter().find(|(known, _)| *known == id)?;
        GameView::if_visible(id, game, viewer)
    }

    /// Each player of a live game, with the time at which it began.
    pub fn live_seats(&self) -> impl Iterator<Item = (PlayerId, Timestamp)> {
        let live = self.0.iter().filter(|(_, game)| game.settings().is_live());
        live.flat_map(|(_, game)| game.players().map(|player| (player, game.status_changed_at())))
    }

    /// Leaves out the games that the viewer may not see.
    pub fn views(&self, viewer: Option<PlayerId>) -> Vec<GameView> {
        self.0.iter().filter_map(|(id, game)| GameView::if_visible(*id, game, viewer)).collect()
    }
}

impl Games {
    /// The game as it is in the log now. `None` when there is none that the viewer may see.
    pub async fn game(&self, id: GameId, viewer: Option<PlayerId>) -> Result<Option<GameView>> {
        let Some(stream) = self.log.open_fresh(id).await? else { return Ok(None) };
        self.credit_outages(&stream).await?;
        Ok(GameView::if_visible(id, &stream.state(), viewer))
    }

    /// The game as this node last saw it, which is current while it has a watcher here.
    pub async fn cached_game(
        &self,
        id: GameId,
        viewer: Option<PlayerId>,
    ) -> Result<Option<GameView>> {
        Ok(self.log.open(id).await?.and_then(|it| GameView::if_visible(id, &it.state(), viewer)))
    }

    /// What the computer sees of a game that it plays in.
    pub async fn computers_view(&self, id: GameId) -> Result<Option<GameView>> {
        let Some(game) = self.log.open(id).await?.map(|it| it.state()) else { return Ok(None) };
        Ok(game.settings().computer.map(|it| GameView::new(id, &game, Some(it.player()))))
    }

    /// These games as they are in the log now, with one query. An unreadable one is left out.
    pub async fn games(&self, ids: Vec<GameId>) -> Result<FoldedGames> {
        self.log.read_many(&ids).await.map(FoldedGames)
    }

    /// The public games, and those that the viewer is part of.
    pub async fn find_games(
        &self,
        filter: GameFilter,
        viewer: Option<PlayerId>,
        request: PageRequest,
    ) -> Result<Page<GameView>> {
        let page = self.summaries.find_games(filter, viewer, request).await?;
        let games =
            self.games(page.items.iter().map(|summary| summary.game_id()).collect()).await?;
        Ok(page.with_items(games.views(viewer)))
    }

    /// The newest unfinished games that a player sits in or is invited to, up to `limit` of each.
    pub async fn unfinished_games(&self, player: PlayerId, limit: u64) -> Result<Vec<GameView>> {
        let ids = self.summaries.unfinished_games(player, limit).await?;
        let mut views = self.games(ids).await?.views(Some(player));
        views.retain(|view| view.game.outcome().is_none());
        Ok(views)
    }
}
