//! Decide, append, commit, and only then reply.

use std::sync::Arc;

use domain::{
    Action, Command, Context, Event, Game, GameId, OfferKind, PlayerId, Recorded, Timestamp,
    Version, reasons,
};

use super::tables::Table;
use super::{GameView, receipts};
use crate::app::App;
use crate::competition::ratings;
use crate::error::{Error, Result};
use crate::live::Hint;
use crate::metrics;
use crate::quotas::{Activity, Actor};
use crate::store::entities::game;
use crate::store::{Commit, Effect, Entry, Receipt, Written};

/// Each lost race means that another node's command went through, so this is rarely approached.
const ATTEMPTS: usize = 100;

/// Events that are about to be appended to one stream.
pub(super) struct Append {
    id: GameId,
    entries: Vec<Entry>,
    /// The time of the event that these were decided from.
    follows: Option<Timestamp>,
    after: Game,
    /// The summary, if it changes.
    summary: Option<game::Model>,
    /// The players who should hear of it, a player who has just left among them.
    concerned: Vec<PlayerId>,
    is_lobby_news: bool,
    has_ended: bool,
}

impl Append {
    /// `before` is `None` for a new game.
    pub fn new(
        id: GameId,
        before: Option<&Game>,
        events: Vec<Event>,
        at: Timestamp,
        receipt: Option<Receipt>,
    ) -> Result<Self> {
        let recorded = Recorded::sequence(before.map_or(Version::NONE, Game::version), at, events);
        // Folding first means that nothing unreadable can reach the log.
        let after = match before.cloned() {
            Some(mut game) => recorded.iter().try_for_each(|next| game.evolve(next)).map(|()| game),
            None => Game::fold(&recorded),
        };
        let after = after.map_err(|misfit| Error::unreadable(id, misfit))?;
        let summary = game::Model::of(id, &after);
        let is_lobby_news = before.is_none_or(|game| game.status() != after.status());
        let concerned = match is_lobby_news || after.settings().rules.has_two_seats() {
            true => before
                .unwrap_or(&after)
                .players()
                .chain(after.players())
                .chain(after.settings().invited)
                .collect(),
            false => Vec::new(),
        };
        let mut receipt = receipt;
        Ok(Self {
            id,
            follows: before.map(Game::updated_at),
            entries: recorded
                .into_iter()
                .map(|recorded| Entry { recorded, receipt: receipt.take() })
                .collect(),
            summary: before
                .is_none_or(|game| game::Model::of(id, game) != summary)
                .then_some(summary),
            concerned,
            is_lobby_news,
            has_ended: is_lobby_news && after.outcome().is_some(),
            after,
        })
    }
}

impl App {
    /// Carries out a player's command, and returns the game as it then stands.
    ///
    /// Run it to its end, as each transport does, or a commit could be parted from its broadcast.
    pub async fn command(
        self: &Arc<Self>,
        id: GameId,
        command: Command,
        key: Option<&str>,
    ) -> Result<GameView> {
        let player = command.player;
        let activity = if matches!(command.action, Action::Offer(_)) {
            Activity::Offer
        } else {
            Activity::Command
        };
        self.quotas.spend(activity, Actor::Player(player))?;
        if matches!(command.action, Action::Join) {
            self.check_has_room(player, Some(id)).await?;
        }
        let receipt = receipts::receipt(player, key, &command.action)?;
        let game = self.carry_out(id, &command, receipt).await?;
        Ok(self.reply_to(player, id, &game))
    }

    /// The player's view of the game that their command left, which the computer may now answer.
    pub(super) fn reply_to(
        self: &Arc<Self>,
        player: PlayerId,
        id: GameId,
        game: &Game,
    ) -> GameView {
        if game.awaits_computer() {
            self.prompt_computer(id);
        }
        GameView::new(id, game, Some(player))
    }

    pub(crate) async fn carry_out(
        &self,
        id: GameId,
        command: &Command,
        receipt: Option<Receipt>,
    ) -> Result<Arc<Game>> {
        let table = self.table(id).await?.ok_or(reasons::GAME_NOT_FOUND)?;
        let _turn = table.turn.lock().await;
        let mut is_fresh = false;
        for _ in 0..ATTEMPTS {
            let (game, stored) = table.game_and_receipt(&self.store, receipt).await?;
            if stored.is_some() && !is_fresh {
                // The receipt's event is no longer in the log if the database has gone back.
                self.catch_up(&table).await?;
                is_fresh = true;
                continue;
            }
            if receipts::is_repeat(receipt, stored)? {
                return Ok(game);
            }
            let outages = self.outages().await?;
            let mut context = Context { outages: &outages, ..Context::at(self.now()) };
            if let Some(event) = game.due_event(&context) {
                self.try_append(&table, &game, vec![event], context.now, None).await?;
                continue;
            }
            context.gone_since = self.gone_since(&game);
            if matches!(command.action, Action::Offer(_) | Action::AcceptOffer(_)) {
                context.rematch_id = self.id_key.rematch_of(id);
            }
            match game.decide(command, &context) {
                Ok(events) => {
                    self.admit(&game, command, &events).await?;
                    if self.try_append(&table, &game, events, context.now, receipt).await? {
                        return Ok(table.game());
                    }
                }
                Err(refusal) if is_fresh => return Err(refusal.into()),
                // The opponent's move may have gone through another node.
                Err(_) => self.catch_up(&table).await?,
            }
            is_fresh = true;
        }
        Err(Error::Unavailable("the game is too busy"))
    }

    /// The conditions on a command that lie outside the game's own stream.
    async fn admit(&self, game: &Game, command: &Command, events: &[Event]) -> Result<()> {
        let is_join = command.action == Action::Join;
        let is_rematch = events.iter().any(|event| {
            matches!(
                event,
                Event::RematchAgreed { .. } | Event::OfferMade { kind: OfferKind::Rematch, .. }
            )
        });
        if !is_join && !is_rematch {
            return Ok(());
        }
        let check = async {
            if is_join && game.settings().rated {
                self.check_can_join_rated(game, command.player).await?;
            }
            for opponent in game.players().filter(|&seated| seated != command.player) {
                self.check_not_blocked(command.player, opponent).await?;
                if is_rematch || game.settings().invited.is_some() {
                    let row = self.store.player(opponent).await?;
                    reasons::PLAYER_GONE.when(row.is_none_or(|it| it.is_gone()))?;
                }
            }
            Ok(())
        };
        Box::pin(check).await
    }

    /// False when another node appended first. The table has then caught up.
    pub(super) async fn try_append(
        &self,
        table: &Arc<Table>,
        game: &Game,
        events: Vec<Event>,
        now: Timestamp,
        receipt: Option<Receipt>,
    ) -> Result<bool> {
        let append = Append::new(table.id, Some(game), events, now, receipt)?;
        let rematch = append.after.rematch().filter(|_| game.rematch().is_none());
        let rematch = rematch
            .map(|id| Append::new(id, None, game.create_rematch()?, now, None))
            .transpose()?;
        let appends = rematch.map(|new| (None, new)).into_iter().chain([(Some(table), append)]);
        let is_durable = self.commit(appends.collect(), None).await?;
        if !is_durable {
            self.catch_up(table).await?;
        }
        Ok(is_durable)
    }

    /// Stores appends to tables, or to new games, in one transaction. False on a conflict.
    pub(super) async fn commit(
        &self,
        mut appends: Vec<(Option<&Arc<Table>>, Append)>,
        effect: Option<Effect>,
    ) -> Result<bool> {
        let mut commit = Commit::default();
        commit.effects.extend(effect);
        for (_, append) in &mut appends {
            commit.append(append.id, append.follows, &append.entries);
            commit.summaries.extend(append.summary.take());
            if append.has_ended {
                commit.tallies.count(&append.after);
                let result = ratings::rated_result(&append.after);
                commit.effects.extend(result.map(|result| Effect::Rate(append.id, result)));
            }
        }
        let began = self.now();
        if self
            .writer
            .commit(commit)
            .await
            .inspect_err(|error| self.cluster.note_failure(error, began))?
            == Written::Conflict
        {
            return Ok(false);
        }
        for (table, Append { id, entries, after, concerned, is_lobby_news, .. }) in appends {
            entries.iter().filter(|it| it.recorded.event.is_move()).for_each(|_| metrics::moved());
            match table {
                Some(table) => self.absorb(table, entries)?,
                None => self.open_new_table(id, &entries)?,
            }
            self.hint(Hint::Game(id, after.version()));
            concerned.into_iter().for_each(|player| self.hint(Hint::Player(player)));
            if is_lobby_news {
                self.hint(Hint::Lobby);
            }
        }
        Ok(true)
    }
}
