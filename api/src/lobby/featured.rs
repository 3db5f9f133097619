//! The best live game, for the watch page.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use async_stream::try_stream;
use domain::{GameId, MINUTE, Millis, PlayerId, SECOND, Status};
use futures_util::Stream;

use super::Lobby;
use crate::games::{GameFilter, GameView};
use crate::platform::error::Result;
use crate::platform::paging::PageRequest;
use crate::ratings;

const REFRESH: Duration = Duration::from_secs(1);
/// A game in which nobody has moved for this long is not much to watch.
const IDLE: Millis = 2 * MINUTE;
/// How long watchers get to see a result before the next game comes on.
const LINGER: Millis = 5 * SECOND;

impl Lobby {
    pub async fn featured_game(&self) -> Result<Option<GameView>> {
        let mut choice = self.featured.lock().await;
        let current = match choice.clone() {
            Some((chosen_at, game)) if chosen_at.elapsed() < REFRESH => return Ok(game),
            Some((_, Some(game))) => self.games.game(game.id, None).await?,
            _ => None,
        };
        let stays_featured = |view: &GameView| match view.game.finished_at() {
            Some(at) => self.platform.now().since(at) < LINGER,
            None => self.is_active(view),
        };
        let game = match current.filter(stays_featured) {
            Some(game) => Some(game),
            None => self.best_live_game().await?,
        };
        *choice = Some((Instant::now(), game.clone()));
        Ok(game)
    }

    /// The featured game now, and each one that takes its place.
    pub fn watch_featured_game(self: Arc<Self>) -> impl Stream<Item = Result<Option<GameView>>> {
        try_stream! {
            let mut sent: Option<Option<GameId>> = None;
            loop {
                let game = self.featured_game().await?;
                if sent.replace(game.as_ref().map(|view| view.id)) != Some(game.as_ref().map(|view| view.id)) {
                    yield game;
                }
                tokio::time::sleep(REFRESH).await;
            }
        }
    }

    fn is_active(&self, view: &GameView) -> bool {
        view.game.status() == Status::Playing
            && self.platform.now().since(view.game.waiting_since()) < IDLE
    }

    /// Of the newest public games for two: an active one, then the highest ratings together.
    async fn best_live_game(&self) -> Result<Option<GameView>> {
        let filter = GameFilter { status: Some(Status::Playing), ..GameFilter::default() };
        let mut views = self
            .games
            .find_games(filter, None, PageRequest { size: 100, after: None })
            .await?
            .items;
        views.retain(|view| view.game.settings().rules.has_two_seats());
        let players: Vec<_> = views.iter().flat_map(|view| view.game.players()).collect();
        let standings = self.ratings.table.standings(&players).await?;
        let ratings: HashMap<_, _> =
            standings.iter().map(|it| ((it.player_id, it.preset.as_str()), it.value)).collect();
        let strength = |view: &GameView| {
            let preset = view.game.settings().preset.map_or("", |preset| preset.slug());
            let rating = |player: PlayerId| ratings.get(&(player.bits(), preset)).copied();
            view.game
                .players()
                .map(|player| rating(player).unwrap_or(ratings::START.rating))
                .sum::<f64>() as i64
        };
        Ok(views
            .iter()
            .max_by_key(|view| (self.is_active(view), strength(view), view.game.created_at()))
            .cloned())
    }
}
