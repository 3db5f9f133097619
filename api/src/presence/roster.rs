//! Who is connected, and who watches which game, on this node and on the others.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::Hash;
use std::sync::Arc;

use domain::{Computer, Game, GameId, HOUR, Millis, PlayerId, SECOND, Timestamp};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::platform::time::Time;

/// The longest that a change takes to reach another node by heartbeats.
const HEARTBEATS: Millis = 1_100;

/// One node's sockets and subscriptions, as it publishes them to the others.
#[derive(Default, Serialize, Deserialize)]
pub struct Connections {
    players: HashMap<PlayerId, usize>,
    audiences: HashMap<GameId, Audience>,
}

#[derive(Default, Serialize, Deserialize)]
struct Audience {
    anonymous: usize,
    players: HashMap<PlayerId, usize>,
}

#[derive(Default)]
struct State {
    here: Connections,
    /// Counts the changes to `here`.
    revision: i64,
    /// Each other node's revision and connections.
    elsewhere: HashMap<i64, (i64, Connections)>,
    /// When players began to watch games on other nodes, whose connections do not show it yet.
    arrivals: HashMap<(GameId, PlayerId), Timestamp>,
    /// When each player who is not connected last was, or last made a request.
    last_seen: HashMap<PlayerId, Timestamp>,
    /// The players whose `last_active_at` is due to be stored.
    active: HashSet<PlayerId>,
}

impl State {
    fn nodes(&self) -> impl Iterator<Item = &Connections> {
        self.elsewhere.values().map(|(_, node)| node).chain([&self.here])
    }

    fn is_online(&self, player: PlayerId) -> bool {
        Computer::level_of(player).is_some()
            || self.nodes().any(|node| node.players.contains_key(&player))
    }
}

#[derive(Clone)]
pub struct Roster {
    state: Arc<Mutex<State>>,
    time: Time,
    started_at: Timestamp,
}

/// Keeps a player online, or a watcher in an audience, until it is dropped.
pub struct Presence {
    roster: Roster,
    game: Option<GameId>,
    player: Option<PlayerId>,
}

impl Drop for Presence {
    fn drop(&mut self) {
        self.roster.count(self.game, self.player, -1);
    }
}

impl Roster {
    pub fn new(time: Time) -> Self {
        Self { state: Arc::default(), started_at: time.now(), time }
    }

    pub fn connect(&self, player: PlayerId) -> Presence {
        self.count(None, Some(player), 1);
        Presence { roster: self.clone(), game: None, player: Some(player) }
    }

    pub fn attend(&self, game: GameId, player: Option<PlayerId>) -> Presence {
        self.count(Some(game), player, 1);
        Presence { roster: self.clone(), game: Some(game), player }
    }

    /// Notes a sign of life from a player, who may have no socket.
    pub fn touch(&self, player: PlayerId) {
        let mut state = self.state.lock();
        state.last_seen.insert(player, self.time.now());
        state.active.insert(player);
    }

    pub fn is_online(&self, player: PlayerId) -> bool {
        self.state.lock().is_online(player)
    }

    /// The player's last sign of life on this node.
    pub fn last_seen(&self, player: PlayerId) -> Option<Timestamp> {
        self.state.lock().last_seen.get(&player).copied()
    }

    /// Whether the player is watching this game, on any node.
    pub fn is_attending(&self, game: GameId, player: PlayerId) -> bool {
        let state = self.state.lock();
        let mut audiences = state.nodes().filter_map(|node| node.audiences.get(&game));
        audiences.any(|it| it.players.contains_key(&player))
            || state.arrivals.contains_key(&(game, player))
    }

    pub(super) fn note_arrival(&self, game: GameId, player: PlayerId) {
        self.state.lock().arrivals.insert((game, player), self.time.now());
    }

    pub fn online(&self) -> BTreeSet<PlayerId> {
        self.state.lock().nodes().flat_map(|node| node.players.keys()).copied().collect()
    }

    /// `None` while the player is connected. This node knows nothing from before it started.
    pub fn gone_since(&self, player: PlayerId) -> Option<Timestamp> {
        let state = self.state.lock();
        let last_seen = state.last_seen.get(&player).copied().unwrap_or(self.started_at);
        (!state.is_online(player)).then_some(last_seen)
    }

    /// The watchers without a seat. A player counts once, however many tabs they have open.
    pub fn spectators(&self, id: GameId, game: &Game) -> usize {
        let state = self.state.lock();
        let audiences: Vec<_> = state.nodes().filter_map(|node| node.audiences.get(&id)).collect();
        let players = audiences.iter().flat_map(|audience| audience.players.keys());
        let unseated: HashSet<_> =
            players.filter(|&&player| game.seat_of(player).is_none()).collect();
        unseated.len() + audiences.iter().map(|audience| audience.anonymous).sum::<usize>()
    }

    fn count(&self, game: Option<GameId>, player: Option<PlayerId>, change: isize) {
        let mut state = self.state.lock();
        state.revision += 1;
        let Some(game) = game else {
            player.into_iter().for_each(|player| add(&mut state.here.players, player, change));
            drop(state);
            return player.into_iter().for_each(|player| self.touch(player));
        };
        let audience = state.here.audiences.entry(game).or_default();
        match player {
            Some(player) => add(&mut audience.players, player, change),
            None => audience.anonymous = audience.anonymous.saturating_add_signed(change),
        }
        if audience.anonymous == 0 && audience.players.is_empty() {
            state.here.audiences.remove(&game);
        }
    }

    /// This node's revision, with its connections as JSON unless they are still as at `known`.
    pub(super) fn publish(&self, known: Option<i64>) -> (i64, Option<String>) {
        let state = self.state.lock();
        let json = || serde_json::to_string(&state.here).expect("connections are plain data");
        (state.revision, (known != Some(state.revision)).then(json))
    }

    pub(super) fn revision_of(&self, node: i64) -> Option<i64> {
        self.state.lock().elsewhere.get(&node).map(|(revision, _)| *revision)
    }

    /// Takes in the `changed` nodes' connections, and drops those of nodes that are not `alive`.
    pub(super) fn update(&self, alive: &[i64], changed: HashMap<i64, (i64, Connections)>) {
        let (mut state, now) = (self.state.lock(), self.time.now());
        let State { elsewhere, last_seen, arrivals, .. } = &mut *state;
        arrivals.retain(|_, at| now.since(*at) < HEARTBEATS);
        for (node, (_, before)) in elsewhere.iter() {
            if changed.contains_key(node) || !alive.contains(node) {
                last_seen.extend(before.players.keys().map(|&player| (player, now)));
            }
        }
        elsewhere.retain(|node, _| alive.contains(node));
        elsewhere.extend(changed);
    }

    /// The players who were active since the last call, and with `connected` all on this node, by
    /// the second in which they were last seen.
    pub fn take_active(&self, connected: bool) -> HashMap<i64, Vec<PlayerId>> {
        let (mut state, now) = (self.state.lock(), self.time.now());
        let mut active = std::mem::take(&mut state.active);
        if connected {
            active.extend(state.here.players.keys());
        }
        let mut by_second = HashMap::<_, Vec<_>>::new();
        for player in active {
            let seen =
                state.last_seen.get(&player).filter(|_| !state.here.players.contains_key(&player));
            by_second.entry(seen.unwrap_or(&now).0 / SECOND).or_default().push(player);
        }
        if connected {
            state.last_seen.retain(|_, seen| *seen > now - HOUR);
        }
        by_second
    }
}

fn add<K: Hash + Eq + Copy>(counts: &mut HashMap<K, usize>, key: K, change: isize) {
    match counts.get(&key).unwrap_or(&0).saturating_add_signed(change) {
        0 => counts.remove(&key),
        count => counts.insert(key, count),
    };
}
