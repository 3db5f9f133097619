//! Everything that waits for one player's answer, one question at a time.
//!
//! Prompts are read off the games as they stand and never stored, so a client resumes by
//! subscribing again: what it has answered is gone, and the rest comes again.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use async_stream::try_stream;
use domain::{Game, GameId, MoveKind, Offer, PlayerId, Status, Timestamp, Version};
use futures_util::Stream;

use super::Lobby;
use crate::games::{GameFilter, GameView, Games, player_hint};
use crate::platform::error::Result;
use crate::platform::paging::PageRequest;

const POLL: Duration = Duration::from_secs(2);
/// Bounds the reads for a player in many fast games.
const PAUSE: Duration = Duration::from_millis(10);
const UNFINISHED: u64 = 1_000;
/// How many finished games are still watched for the offer of a rematch.
const FINISHED: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum PromptKind {
    Invitation,
    Place,
    PlaceFleet,
    Fire,
    Offer,
    GameOver,
}

pub struct Prompt {
    pub kind: PromptKind,
    pub view: GameView,
    pub offer: Option<Offer>,
}

/// Equal for two prompts that ask the same thing, whatever else has happened in their game.
#[derive(PartialEq, Eq, Hash)]
struct Question(GameId, PromptKind, Version, Timestamp);

impl Prompt {
    /// Offers come first, because a move would end them.
    fn pending(view: &GameView, player: PlayerId) -> Vec<Self> {
        let (game, prompt) = (&view.game, |kind, offer| Self { kind, view: view.clone(), offer });
        let Some(seat) = game.seat_of(player) else {
            let is_open = game.status() == Status::Waiting;
            let is_invited = is_open && game.settings().invited == Some(player);
            return is_invited.then(|| prompt(PromptKind::Invitation, None)).into_iter().collect();
        };
        let offers = game.open_offers().iter().filter(|offer| offer.seat != seat);
        offers
            .map(|&offer| prompt(PromptKind::Offer, Some(offer)))
            .chain(game.awaits(seat).then(|| prompt(move_due(game), None)))
            .collect()
    }

    fn question(&self) -> Question {
        let game = &self.view.game;
        let since = self.offer.map_or(game.position_version(), |offer| offer.version);
        Question(self.view.id, self.kind, since, game.status_changed_at())
    }
}

fn move_due(game: &Game) -> PromptKind {
    match game.board().move_kind() {
        MoveKind::Place | MoveKind::Mark => PromptKind::Place,
        MoveKind::PlaceFleet => PromptKind::PlaceFleet,
        MoveKind::Fire => PromptKind::Fire,
    }
}

/// What one subscription has seen and sent.
struct Tracker {
    player: PlayerId,
    unfinished: Vec<GameId>,
    /// Newest first.
    finished: VecDeque<GameId>,
    asked: HashSet<Question>,
}

impl Tracker {
    async fn open(games: &Games, player: PlayerId) -> Result<Self> {
        let filter = GameFilter {
            player: Some(player),
            status: Some(Status::Finished),
            ..GameFilter::default()
        };
        let request = PageRequest { size: FINISHED, after: None };
        let latest = games.summaries.find_games(filter, Some(player), request).await?.items;
        let finished = latest.iter().map(|game| game.game_id()).collect();
        Ok(Self { player, unfinished: Vec::new(), finished, asked: HashSet::new() })
    }

    /// The prompts that are new since the last call, the longest wait first.
    async fn refresh(&mut self, games: &Games) -> Result<Vec<Prompt>> {
        let player = self.player;
        let mut ids = games.summaries.unfinished_games(player, UNFINISHED).await?;
        ids.extend(self.unfinished.drain(..).chain(self.finished.iter().copied()));
        ids.sort_unstable();
        ids.dedup();
        let mut views = games.games(ids).await?.views(Some(player));
        views.sort_by_key(|view| view.game.waiting_since());

        let (mut news, mut asked) = (Vec::new(), HashSet::new());
        for view in views {
            let is_seated = view.game.seat_of(player).is_some();
            if is_seated && view.game.outcome().is_none() {
                self.unfinished.push(view.id);
            } else if is_seated && !self.finished.contains(&view.id) {
                self.finished.push_front(view.id);
                news.push(Prompt { kind: PromptKind::GameOver, view: view.clone(), offer: None });
            }
            for prompt in Prompt::pending(&view, player) {
                asked.insert(prompt.question());
                if !self.asked.contains(&prompt.question()) {
                    news.push(prompt);
                }
            }
        }
        self.finished.truncate(FINISHED);
        self.asked = asked;
        Ok(news)
    }
}

impl Lobby {
    /// Whatever waits for the player now, and then each new thing.
    pub fn watch_prompts(self: Arc<Self>, player: PlayerId) -> impl Stream<Item = Result<Prompt>> {
        let mut hints = self.platform.bus.listen(player_hint(player));
        try_stream! {
            let mut tracker = Tracker::open(&self.games, player).await?;
            loop {
                for prompt in tracker.refresh(&self.games).await? {
                    yield prompt;
                }
                tokio::time::sleep(PAUSE).await;
                hints.woken(POLL).await;
            }
        }
    }
}
