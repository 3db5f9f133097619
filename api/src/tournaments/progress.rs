//! Moves a tournament on after a command, a result or the passing of time.

use std::collections::{BTreeMap, HashSet};

use domain::tournament::{Command, Context, Event, FinishedGame, NewGame, Tournament};
use domain::{Game, GameId, Millis, PlayerId, Recorded, SECOND, Timestamp, TournamentId, reasons};
use futures_util::future::join_all;
use serde::{Deserialize, Serialize};

use super::{Snapshot, Tournaments, tables};
use crate::eventlog::outbox::{Handler, Message};
use crate::eventlog::{Append, Commit, State};
use crate::games::{GameHook, readable_name};
use crate::platform::error::{Error, Result};
use crate::platform::store::bulk::Row;

/// Each lost race means that another node's change went through, so this is rarely approached.
const ATTEMPTS: usize = 100;
/// How long after a request a player without a socket counts as present.
const RECENTLY: Millis = 15 * SECOND;

/// How long before a set start its entrants are told.
const WARNING: Millis = 10 * domain::MINUTE;

/// A tournament is about to start, or its organiser has just started it.
#[derive(Serialize, Deserialize)]
pub struct Starting(pub TournamentId);

impl Message for Starting {
    const TOPIC: &str = "tournament-starting";
}

/// A listed tournament has come to its end.
#[derive(Serialize, Deserialize)]
pub struct Finished(pub TournamentId);

impl Message for Finished {
    const TOPIC: &str = "tournament-finished";
}

#[derive(Clone, Copy)]
pub(super) enum Cause<'a> {
    Command(Command),
    Results(&'a [FinishedGame]),
    Time,
}

/// Leaves the result of each tournament game in the outbox.
pub struct ScoreGames;

impl GameHook for ScoreGames {
    fn finished(&self, id: GameId, game: &Game, commit: &mut Commit) {
        if let Some((tournament, game)) = game.settings().tournament.zip(FinishedGame::of(id, game))
        {
            commit.enqueue(&ScoreGame { tournament, game });
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct ScoreGame {
    tournament: TournamentId,
    game: FinishedGame,
}

impl Message for ScoreGame {
    const TOPIC: &str = "score-game";
}

/// Safe to repeat, since a tournament ignores the result of a game that it has scored.
impl Handler<ScoreGame> for Tournaments {
    async fn handle(&self, messages: &[ScoreGame]) -> Result<Vec<Row>> {
        let mut results = BTreeMap::<_, Vec<_>>::new();
        messages.iter().for_each(|it| results.entry(it.tournament).or_default().push(it.game));
        let updates = results.iter().map(|(&id, games)| self.update(id, Cause::Results(games)));
        join_all(updates).await.into_iter().try_for_each(|updated| updated.map(drop))?;
        Ok(Vec::new())
    }
}

impl Tournaments {
    pub(super) async fn sweep(&self) -> Result<()> {
        // This node's players are being disconnected, and must not be paired meanwhile.
        if self.cluster.is_stopping() {
            return Ok(());
        }
        let due = tables::due(&self.platform.store, self.platform.now()).await?;
        let updates = join_all(due.into_iter().map(|id| self.update(id, Cause::Time))).await;
        updates.into_iter().try_for_each(|updated| updated.map(drop))
    }

    /// Appends what `cause` leads to, and all that is then due.
    pub(super) async fn update(&self, id: TournamentId, cause: Cause<'_>) -> Result<Snapshot> {
        let stream = self.log.open(id).await?.ok_or(reasons::TOURNAMENT_NOT_FOUND)?;
        let _guard = stream.lock.lock().await;
        for _ in 0..ATTEMPTS {
            reasons::TOURNAMENT_NOT_FOUND.when(!self.log.catch_up(&stream).await?)?;
            let (before, now) = (stream.state(), self.platform.now());
            let events = self.decide(id, &before, cause, now).await?;
            if events.is_empty()
                || self
                    .commit(Append::to(&stream, &before, events, now, None)?, Commit::default())
                    .await?
            {
                return Ok(Snapshot { id, state: stream.state() });
            }
        }
        Err(Error::Unavailable("the tournament is too busy"))
    }

    async fn decide(
        &self,
        id: TournamentId,
        before: &Tournament,
        cause: Cause<'_>,
        now: Timestamp,
    ) -> Result<Vec<Event>> {
        let outages = self.cluster.outages().await?;
        let seen_elsewhere = self.seen_by_other_nodes(before, now).await?;
        // An arena must not end without the results that are still in the outbox.
        let live = before.is_time_up(now).then(|| before.live_games().collect::<Vec<_>>());
        let live = self.games.log.read_many(&live.unwrap_or_default()).await?;
        let mut results: Vec<_> =
            live.iter().filter_map(|(id, game)| FinishedGame::of(*id, game)).collect();

        let roster = &self.cluster.roster;
        let is_present = |player| {
            roster.is_online(player)
                || roster.last_seen(player).is_some_and(|at| now.since(at) < RECENTLY)
                || seen_elsewhere.contains(&player)
        };
        let game_id = |pairing: usize, game: usize| {
            let seed = [id.bits(), pairing as i64, game as i64].map(i64::to_le_bytes);
            GameId::from_bits(self.platform.id_key.derive("tournament game", seed.as_flattened()))
        };
        let context =
            Context { now, outages: &outages, is_present: &is_present, game_id: &game_id };

        let mut draft = Draft { id, state: before.clone(), events: Vec::new(), now };
        draft.add(before.credit(&context))?;
        match cause {
            Cause::Command(command) => draft.add(draft.state.decide(command)?)?,
            Cause::Results(games) => results.extend(games),
            Cause::Time => {}
        }
        for game in results {
            draft.add(draft.state.score(game, &context))?;
        }
        while let Some(event) = draft.state.advance(&context) {
            draft.add([event])?;
        }
        Ok(draft.events)
    }

    /// An arena's free players who have no socket, and whose requests have gone to another node.
    async fn seen_by_other_nodes(
        &self,
        state: &Tournament,
        now: Timestamp,
    ) -> Result<HashSet<PlayerId>> {
        if state.ends_at().is_none() || !self.platform.bus.has_peers() {
            return Ok(HashSet::new());
        }
        let entrants = state.entrants().filter(|it| it.is_active()).map(|it| it.player);
        let unseen: Vec<_> = entrants
            .filter(|&it| state.game_of(it).is_none() && !self.cluster.roster.is_online(it))
            .collect();
        let rows = self.accounts.players.players(&unseen).await?.into_iter();
        Ok(rows
            .filter(|(_, row)| now.0 - row.last_active_at < RECENTLY)
            .map(|(id, _)| id)
            .collect())
    }

    /// Stores the events with their derived rows and the games that they begin. False on a conflict.
    pub(super) async fn commit(
        &self,
        append: Append<Tournament>,
        mut commit: Commit,
    ) -> Result<bool> {
        let (id, after) = (append.id, append.after());
        append.add_to(&mut commit);
        let summary = tables::summary(id, after);
        if append.before().is_none_or(|before| tables::summary(id, before) != summary) {
            commit.rows.push(tables::summary_row(summary));
        }
        for event in append.events() {
            match (event, after.settings().starts_at) {
                (Event::TournamentCreated(_), Some(at)) => {
                    commit.schedule(&Starting(id), at - WARNING)
                }
                (Event::Finished {}, _) if after.settings().is_listed => {
                    commit.enqueue(&Finished(id))
                }
                // Unless its entrants have had their warning.
                (Event::Started {}, at)
                    if at.is_none_or(|at| after.updated_at() < at - WARNING) =>
                {
                    commit.enqueue(&Starting(id))
                }
                _ => {}
            }
        }
        let entrants = append.events().filter_map(tables::entrant_in);
        commit.rows.extend(entrants.map(|player| tables::entrant_row(id, player)));
        let create = |NewGame { id: game, players }| {
            let events = after.settings().create_game(id, readable_name(game), players)?;
            Append::first(game, events, after.updated_at(), None)
        };
        let games = append.events().flat_map(|event| after.games_begun_by(event)).map(create);
        let games = games.collect::<Result<_>>()?;
        let is_stored = self.games.commit(games, commit).await?;
        if is_stored {
            self.log.publish(append)?;
        }
        Ok(is_stored)
    }
}

/// Events that are being decided, each from the state after the one before.
struct Draft {
    id: TournamentId,
    state: Tournament,
    events: Vec<Event>,
    now: Timestamp,
}

impl Draft {
    fn add(&mut self, events: impl IntoIterator<Item = Event>) -> Result<()> {
        for event in events {
            let recorded = Recorded { version: self.state.version().next(), at: self.now, event };
            self.state.evolve(&recorded).map_err(|why| Tournament::unreadable(self.id, why))?;
            self.events.push(recorded.event);
        }
        Ok(())
    }
}
