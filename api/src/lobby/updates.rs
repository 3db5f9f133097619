//! The lobby's updates. A node reads each change once, however many watch the lobby on it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use async_stream::stream;
use domain::{GameId, Millis, PlayerId, SECOND, Timestamp};
use futures_util::Stream;

use super::Lobby;
use crate::accounts::player;
use crate::games::{FoldedGames, GameView};
use crate::platform::bus::Hint;
use crate::platform::error::Result;
use crate::platform::hub::Listener;
use crate::platform::limits;
use crate::platform::renderings::Renderings;

/// A change is looked for this long after its time, since commits and nodes' clocks can lag.
const LOOK_BACK: Millis = 10 * SECOND;
/// The most games, and the most players, in one update. Any more wait for the next.
const AT_ONCE: usize = 25;

#[derive(Default)]
pub struct Update {
    /// Updates may have been missed, so the lists need loading.
    pub is_reset: bool,
    games: FoldedGames,
    /// Who has blocked whom, of the players in `games`.
    blocks: HashSet<(PlayerId, PlayerId)>,
    /// The players of `games`, and those who have blocked one.
    concerned: HashSet<PlayerId>,
    /// Who came or went.
    pub players: Vec<player::Model>,
    pub online_count: usize,
    pub renderings: Arc<Renderings>,
}

impl Update {
    /// Whether the viewer may see something other than the public does.
    pub fn concerns(&self, viewer: PlayerId) -> bool {
        self.concerned.contains(&viewer)
    }

    /// Without the unfinished games of players whom the viewer has blocked.
    pub fn games_for(&self, viewer: Option<PlayerId>) -> Vec<GameView> {
        let is_hidden = |view: &GameView, viewer| {
            view.game.outcome().is_none()
                && view.game.seat_of(viewer).is_none()
                && view.game.players().any(|player| self.blocks.contains(&(viewer, player)))
        };
        let mut views = self.games.views(viewer);
        views.retain(|view| !viewer.is_some_and(|viewer| is_hidden(view, viewer)));
        views
    }
}

/// What the watchers already know.
pub struct Sent {
    hints: Listener<Hint, ()>,
    read_at: Timestamp,
    /// When each recently changed game changed, and who then sat in it.
    games: HashMap<GameId, (i64, String, [Option<i64>; 2])>,
    has_more_games: bool,
    online: BTreeSet<PlayerId>,
}

impl Sent {
    pub fn new(hints: Listener<Hint, ()>) -> Self {
        Self {
            hints,
            read_at: Timestamp(0),
            games: HashMap::new(),
            has_more_games: false,
            online: BTreeSet::new(),
        }
    }
}

impl Lobby {
    /// Starts with a reset.
    pub fn watch(&self) -> impl Stream<Item = Arc<Update>> + use<> {
        let (mut listener, roster) = (self.watchers.listen(()), self.roster.clone());
        let crowd = self.crowd.clone();
        let reset = move || {
            Arc::new(Update {
                is_reset: true,
                online_count: roster.online().len(),
                ..Update::default()
            })
        };
        stream! {
            yield reset();
            loop {
                crowd.wait_until(|| listener.has_next()).await;
                yield listener.next().await.unwrap_or_else(&reset);
            }
        }
    }

    pub(super) async fn send_update(&self) -> Result<()> {
        let (mut sent, now) = (self.sent.lock().await, self.platform.now());
        let online = self.roster.online();
        if !self.watchers.has(&()) {
            (sent.read_at, sent.online) = (now, online);
            return Ok(());
        }
        let mut update = Update { online_count: online.len(), ..Update::default() };
        let came_or_went: Vec<_> =
            online.symmetric_difference(&sent.online).take(AT_ONCE).copied().collect();
        update.players =
            self.accounts.players.players(&came_or_went).await?.into_values().collect();

        let mut changed = Vec::new();
        if sent.hints.take_any() || sent.has_more_games || now.since(sent.read_at) >= SECOND {
            let recent = self.games.summaries.games_changed_since(sent.read_at - LOOK_BACK).await?;
            let mut recent: HashMap<_, _> = recent
                .into_iter()
                .filter(|game| game.is_listed)
                .map(|game| {
                    (
                        game.game_id(),
                        (game.changed_at, game.status, [game.first_player, game.second_player]),
                    )
                })
                .collect();
            changed.extend(
                recent
                    .iter()
                    .filter(|&(id, state)| sent.games.get(id) != Some(state))
                    .map(|(&id, _)| id),
            );
            // Beyond a page of changes, loading the lists again is cheaper for everyone.
            update.is_reset = changed.len() > limits::PAGE as usize;
            sent.has_more_games = !update.is_reset && changed.len() > AT_ONCE;
            if sent.has_more_games {
                changed.sort_unstable_by_key(|id| recent[id].0);
                changed.drain(AT_ONCE..).for_each(|later| _ = recent.remove(&later));
            }
            if !update.is_reset {
                update.games = self.games.games(changed.clone()).await?;
                let views = update.games.views(None);
                let players: Vec<_> = views.iter().flat_map(|view| view.game.players()).collect();
                update.blocks =
                    self.accounts.blocks.blocks_of(&players).await?.into_iter().collect();
                update.concerned =
                    update.blocks.iter().map(|&(blocker, _)| blocker).chain(players).collect();
            }
            (sent.read_at, sent.games) = (now, recent);
        }
        sent.online = &sent.online ^ &came_or_went.iter().copied().collect();
        if !changed.is_empty() || !came_or_went.is_empty() {
            self.crowd.wake(self.watchers.send(&(), Arc::new(update)));
        }
        Ok(())
    }
}
