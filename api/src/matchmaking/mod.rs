//! Quick pairing: players who want the same game meet by rating, in a window that widens.
//! People and bots have a queue each.

mod table;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use domain::{
    Game, GameId, MINUTE, Millis, PlayerId, Preset, SECOND, TimeControl, Timestamp, Visibility,
};
use futures_util::future::try_join_all;
use sea_orm::prelude::async_trait::async_trait;
pub use table::seek;
use table::{Claim, SeekTable};
use tokio::sync::Mutex;

use crate::accounts::{Accounts, PlayerData};
use crate::eventlog::{Append, Commit};
use crate::games::{Games, NewGame, player_hint};
use crate::platform::Platform;
use crate::platform::error::Result;
use crate::platform::jobs::{self, Jobs};
use crate::platform::quotas::{Activity, Actor};
use crate::platform::secret::random_id;
use crate::platform::store::{Transaction, execute};
use crate::presence::Roster;
use crate::ratings::{self, Ratings};

const WINDOW_AT_FIRST: f64 = 100.0;
const WINDOW_PER_SECOND: f64 = 25.0;
/// A player who has been gone for this long leaves the queue.
const GONE: Millis = 15 * SECOND;
/// How long a seek is kept after its game began, for its player to learn of it.
const KEEP_PAIRED: Millis = MINUTE;

/// The game that a player wants.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SeekOptions {
    pub preset: Preset,
    pub time_control: Option<TimeControl>,
    pub rated: bool,
}

impl SeekOptions {
    /// `None` for a seek made by a newer release.
    pub fn of(seek: &seek::Model) -> Option<Self> {
        let control =
            seek.initial_seconds.map(|initial| TimeControl::new(initial, seek.increment_seconds));
        Some(Self {
            preset: Preset::from_slug(&seek.preset)?,
            time_control: control.transpose().ok()?,
            rated: seek.rated,
        })
    }

    fn game(self) -> NewGame {
        NewGame {
            rules: self.preset.rules(),
            preset: Some(self.preset),
            name: None,
            time_control: self.time_control,
            rated: self.rated,
            allow_takebacks: false,
            visibility: Visibility::Public,
            invite: None,
            computer: None,
            seat: None,
        }
    }
}

pub struct Matchmaking {
    platform: Arc<Platform>,
    roster: Roster,
    accounts: Arc<Accounts>,
    games: Arc<Games>,
    ratings: Arc<Ratings>,
    pub table: SeekTable,
    /// How many rounds of pairing have been asked for.
    asked: AtomicU64,
    /// How many of those the last finished round has served. It is held during a round.
    served: Mutex<u64>,
}

#[async_trait]
impl PlayerData for Matchmaking {
    async fn withdraw(&self, player: PlayerId) -> Result<()> {
        self.cancel_seek(player).await.map(drop)
    }

    async fn erase(&self, db: &Transaction, player: PlayerId) -> Result<()> {
        execute(db, "DELETE FROM seeks WHERE player_id = $1", [player.bits().into()]).await?;
        Ok(())
    }
}

impl Matchmaking {
    pub fn new(
        platform: &Arc<Platform>,
        roster: &Roster,
        accounts: &Arc<Accounts>,
        games: &Arc<Games>,
        ratings: &Arc<Ratings>,
    ) -> Arc<Self> {
        Arc::new(Self {
            platform: platform.clone(),
            roster: roster.clone(),
            accounts: accounts.clone(),
            games: games.clone(),
            ratings: ratings.clone(),
            table: SeekTable(platform.store.clone()),
            asked: AtomicU64::default(),
            served: Mutex::default(),
        })
    }

    pub fn start_jobs(self: &Arc<Self>, jobs: &mut Jobs) {
        jobs.every(jobs::SECOND, "pairing", self, |it| async move { it.pair_seekers().await });
    }

    /// Joins the queue, in place of any earlier seek, and pairs at once if someone fits.
    pub async fn seek(
        &self,
        player: PlayerId,
        options: SeekOptions,
    ) -> Result<Option<seek::Model>> {
        self.platform.quotas.spend(Activity::NewGame, Actor::Player(player))?;
        self.games.check_has_room(player, None).await?;
        if options.rated {
            self.games.check_can_be_rated(player).await.map_err(|error| error.within("rated"))?;
        }
        let standings = self.ratings.table.standings(&[player]).await?;
        let standing = standings.iter().find(|standing| standing.preset == options.preset.slug());
        let seek = seek::Model {
            player_id: player.bits(),
            id: random_id(),
            preset: options.preset.slug().into(),
            initial_seconds: options.time_control.map(TimeControl::initial_seconds),
            increment_seconds: options.time_control.map_or(0, TimeControl::increment_seconds),
            rated: options.rated,
            rating: standing.map_or(ratings::START.rating, |standing| standing.value),
            created_at: self.platform.now().0,
            game_id: None,
        };
        self.table.put_seek(seek).await?;
        self.platform.bus.send(player_hint(player));
        self.pair_seekers().await?;
        self.table.seek_of(player).await
    }

    /// Returns the seek if it was too late: the game has begun.
    pub async fn cancel_seek(&self, player: PlayerId) -> Result<Option<seek::Model>> {
        self.table.cancel_seek(player).await?;
        self.platform.bus.send(player_hint(player));
        self.table.seek_of(player).await
    }

    /// Returns after a round that began after this call. Those who ask during one round share the
    /// next, so a crowd costs a few rounds and not one each.
    async fn pair_seekers(&self) -> Result<()> {
        let turn = self.asked.fetch_add(1, Ordering::SeqCst) + 1;
        let mut served = self.served.lock().await;
        if *served < turn {
            let asked = self.asked.load(Ordering::SeqCst);
            self.run_round().await?;
            *served = asked;
        }
        Ok(())
    }

    /// Any node may run this at any time: a pairing claims both seeks in the game's transaction.
    async fn run_round(&self) -> Result<()> {
        let (seeks, now) = (self.table.seeks().await?, self.platform.now());
        let seekers: Vec<_> = seeks.iter().map(seek::Model::player).collect();
        let players = self.accounts.players.players(&seekers).await?;
        let live_since = self.newest_live_games(&seeks).await?;
        let (mut people, mut bots) = (Vec::new(), Vec::new());
        for seek in seeks {
            // The row counts too: a player without a socket may be polling another node.
            let player = players.get(&seek.player());
            let active_at = player.map_or(0, |player| player.last_active_at);
            let gone_since = self
                .roster
                .gone_since(seek.player())
                .map(|since| since.0.max(active_at).max(seek.created_at));
            let has_gone = gone_since.is_some_and(|since| now.since(Timestamp(since)) > GONE);
            let is_stale = seek.game_id.is_some() && self.has_old_game(&seek, now).await?;
            // A bot plays any number of games at once.
            let is_bot = player.is_some_and(|player| player.is_bot);
            let is_busy = !is_bot
                && seek.game_id.is_none()
                && live_since.get(&seek.player()).is_some_and(|since| since.0 > seek.created_at);
            if has_gone || is_stale || is_busy || player.is_none_or(|player| player.is_gone()) {
                self.table.delete_seek(&seek).await?;
                self.platform.bus.send(player_hint(seek.player()));
            } else if seek.game_id.is_none() {
                if is_bot { &mut bots } else { &mut people }.push(seek);
            }
        }
        let blocks = self.accounts.blocks.blocks_by(&seekers).await?.into_iter().collect();
        let pairs = [&people, &bots].into_iter().flat_map(|it| pairs(it, &blocks, now));
        // All at once, so that they share commits.
        try_join_all(pairs.map(|(options, pair)| self.begin(options, pair)).collect::<Vec<_>>())
            .await
            .map(drop)
    }

    async fn begin(&self, options: SeekOptions, mut pair: [&seek::Model; 2]) -> Result<()> {
        if random_id() % 2 == 1 {
            pair.reverse();
        }
        let (id, [first, second]) = (GameId::from_bits(random_id()), pair.map(seek::Model::player));
        let events = Game::create_against(options.game().settings(id, first, None), second)?;
        let claim = Commit::with_effect(Claim(id, pair.map(|seek| seek.id)));
        let append = Append::first(id, events, self.platform.now(), None)?;
        self.games.commit(vec![append], claim).await.map(drop)
    }

    /// When each waiting player's newest live game began, if it is still in play.
    async fn newest_live_games(
        &self,
        seeks: &[seek::Model],
    ) -> Result<HashMap<PlayerId, Timestamp>> {
        let waiting = seeks.iter().filter(|seek| seek.game_id.is_none());
        let oldest = waiting.clone().map(|seek| seek.created_at).min().unwrap_or_default();
        let mut games = self
            .games
            .summaries
            .games_in_play(&waiting.map(seek::Model::player).collect::<Vec<_>>())
            .await?;
        games.retain(|game| game.changed_at > oldest);
        games.sort_unstable_by_key(|game| game.changed_at);
        let folds = self.games.games(games.iter().map(|game| game.game_id()).collect()).await?;
        Ok(folds.live_seats().collect())
    }

    async fn has_old_game(&self, seek: &seek::Model, now: Timestamp) -> Result<bool> {
        let Some(id) = seek.game_id.map(GameId::from_bits) else { return Ok(false) };
        let view = self.games.cached_game(id, None).await?;
        Ok(view.is_none_or(|view| now.since(view.game.created_at()) > KEEP_PAIRED))
    }
}

/// Gives each seek, oldest first, the closest rating that both players' windows allow.
fn pairs<'a>(
    queue: &'a [seek::Model],
    blocks: &HashSet<(PlayerId, PlayerId)>,
    now: Timestamp,
) -> Vec<(SeekOptions, [&'a seek::Model; 2])> {
    let window = |seek: &seek::Model| {
        WINDOW_AT_FIRST
            + WINDOW_PER_SECOND * (now.since(Timestamp(seek.created_at)) / SECOND) as f64
    };
    let mut waiting: Vec<_> =
        queue.iter().rev().filter_map(|seek| Some((SeekOptions::of(seek)?, seek))).collect();
    let mut pairs = Vec::new();
    while let Some((options, seek)) = waiting.pop() {
        let gap = |other: &seek::Model| (other.rating - seek.rating).abs();
        let suits = |other: &seek::Model| {
            let (a, b) = (seek.player(), other.player());
            gap(other) <= window(seek).min(window(other))
                && !blocks.contains(&(a, b))
                && !blocks.contains(&(b, a))
        };
        let candidates = (0..waiting.len())
            .rev()
            .filter(|&index| waiting[index].0 == options && suits(waiting[index].1));
        if let Some(index) =
            candidates.min_by(|&a, &b| gap(waiting[a].1).total_cmp(&gap(waiting[b].1)))
        {
            pairs.push((options, [seek, waiting.remove(index).1]));
        }
    }
    pairs
}
