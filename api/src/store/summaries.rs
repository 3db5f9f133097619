//! The `games` table, which finds games for lists. What a list shows comes from their folds.

use std::collections::{BTreeMap, HashMap};

use domain::{DAY, Game, GameId, PlayerId, Preset, SECOND, Seat, Status, Timestamp, Visibility};
use sea_orm::sea_query::{Expr, ExprTrait, OnConflict};
use sea_orm::{
    ColumnTrait, Condition, ConnectionTrait, DbErr, EntityTrait, IntoActiveModel, Iterable, Order,
    QueryFilter, QueryOrder, QuerySelect, QueryTrait,
};

use super::Store;
use super::entities::game::{Column, Entity, Model};
use super::keyset::Keyset;
use crate::error::Result;
use crate::paging::{Cursor, Page, PageRequest};

impl Model {
    /// Most moves leave this as it was, and then it is not written again.
    pub fn of(id: GameId, game: &Game) -> Self {
        let settings = game.settings();
        let player = |seat| game.player(seat).map(PlayerId::bits);
        let is_private = settings.visibility == Visibility::Private;
        let outcome = game.outcome();
        Self {
            id: id.bits(),
            status: status_name(game.status()).into(),
            preset: settings.preset.map(|preset| preset.slug().into()),
            is_listed: settings.visibility == Visibility::Public,
            is_private,
            creator: settings.creator.bits(),
            invited: settings.invited.map(PlayerId::bits),
            first_player: player(Seat::First),
            second_player: player(Seat::Second),
            is_scored: outcome.is_some_and(|outcome| !outcome.is_aborted()),
            winner: outcome.and_then(|outcome| player(outcome.winner?)),
            created_at: game.created_at().0,
            changed_at: game.status_changed_at().0,
            check_at: check_at(game),
        }
    }

    pub const fn game_id(&self) -> GameId {
        GameId::from_bits(self.id)
    }
}

/// A flag must fall on time. Without a clock the deadline is days away and moves with each move, so
/// it is rounded up to the next day.
fn check_at(game: &Game) -> Option<i64> {
    if game.awaits_computer() {
        // The node that took the last command answers it. The others step in only if that one fails.
        let overdue = game.waiting_since() + 2 * SECOND;
        return Some(game.deadline().map_or(overdue, |deadline| Ord::min(deadline, overdue)).0);
    }
    let Timestamp(deadline) = game.deadline()?;
    let is_distant = game.status() == Status::Playing && game.clock().is_none();
    Some(if is_distant { (deadline / DAY + 1) * DAY } else { deadline })
}

const fn status_name(status: Status) -> &'static str {
    match status {
        Status::Waiting => "waiting",
        Status::Playing => "playing",
        Status::Finished => "finished",
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct GameFilter {
    pub status: Option<Status>,
    pub preset: Option<Preset>,
    pub player: Option<PlayerId>,
}

/// How a player's games ended.
#[derive(Debug, Clone, Copy, Default)]
pub struct Record {
    pub wins: i64,
    pub draws: i64,
    pub losses: i64,
}

pub(super) async fn upsert<'a>(
    db: &impl ConnectionTrait,
    summaries: impl Iterator<Item = &'a Model>,
) -> Result<(), DbErr> {
    // PostgreSQL refuses to update one row twice in a statement.
    let newest: BTreeMap<_, _> = summaries.map(|summary| (summary.id, summary)).collect();
    if newest.is_empty() {
        return Ok(());
    }
    let changing = Column::iter().filter(|column| !matches!(column, Column::Id));
    Entity::insert_many(newest.into_values().map(|summary| summary.clone().into_active_model()))
        .on_conflict(OnConflict::column(Column::Id).update_columns(changing).to_owned())
        .exec_without_returning(db)
        .await
        .map(drop)
}

fn seats(player: PlayerId) -> Condition {
    Condition::any()
        .add(Column::FirstPlayer.eq(player.bits()))
        .add(Column::SecondPlayer.eq(player.bits()))
}

fn involves(player: PlayerId) -> Condition {
    seats(player).add(Column::Invited.eq(player.bits()))
}

impl Store {
    /// Newest first: the public games, and those that the viewer is part of.
    pub async fn find_games(
        &self,
        filter: GameFilter,
        viewer: Option<PlayerId>,
        request: PageRequest,
    ) -> Result<Page<Model>> {
        let visible =
            Condition::any().add(Column::IsListed.eq(true)).add_option(viewer.map(involves));
        let games = Entity::find()
            .filter(visible)
            .apply_if(filter.status, |games, it| games.filter(Column::Status.eq(status_name(it))))
            .apply_if(filter.preset, |games, it| games.filter(Column::Preset.eq(it.slug())))
            .apply_if(filter.player, |games, it| games.filter(seats(it)));
        let cursor = |game: &Model| Cursor(game.created_at, game.id);
        self.page(games, Keyset::new([Column::CreatedAt, Column::Id], Order::Desc, cursor), request)
            .await
    }

    /// The newest unfinished games that a player sits in or is invited to.
    pub async fn unfinished_games(&self, player: PlayerId, limit: u64) -> Result<Vec<GameId>> {
        let unfinished = Column::Status.is_in([Status::Waiting, Status::Playing].map(status_name));
        let games = Entity::find().filter(involves(player)).filter(unfinished);
        let games = games.order_by_desc(Column::CreatedAt).limit(limit).all(&self.reads).await?;
        Ok(games.iter().map(Model::game_id).collect())
    }

    /// How many unfinished games a player sits in.
    pub async fn open_games(&self, player: PlayerId, except: Option<GameId>) -> Result<u64> {
        let unfinished = Column::Status.is_in([Status::Waiting, Status::Playing].map(status_name));
        let games = Entity::find().filter(seats(player)).filter(unfinished);
        let games = games.apply_if(except, |games, id| games.filter(Column::Id.ne(id.bits())));
        Ok(sea_orm::PaginatorTrait::count(games, &self.reads).await?)
    }

    pub async fn games_changed_since(&self, since: Timestamp) -> Result<Vec<Model>> {
        Ok(Entity::find().filter(Column::ChangedAt.gte(since.0)).all(&self.reads).await?)
    }

    /// The games to check at `now`, of those that are waiting for a player or else of the others.
    pub async fn games_due(
        &self,
        now: Timestamp,
        waiting: bool,
        request: PageRequest,
    ) -> Result<Page<Model>> {
        let is_waiting = Column::Status.eq(status_name(Status::Waiting));
        let games = Entity::find().filter(Column::CheckAt.lte(now.0)).filter(if waiting {
            is_waiting
        } else {
            is_waiting.not()
        });
        let cursor = |game: &Model| Cursor(game.check_at.unwrap_or_default(), game.id);
        self.page(games, Keyset::new([Column::CheckAt, Column::Id], Order::Asc, cursor), request)
            .await
    }

    /// Private games are left out: a record is public.
    pub async fn records(&self, players: &[PlayerId]) -> Result<HashMap<PlayerId, Record>> {
        let mut records = HashMap::<_, Record>::new();
        for seat in [Column::FirstPlayer, Column::SecondPlayer] {
            let won = Expr::case(Expr::col(Column::Winner).equals(seat), 1);
            let counts: Vec<(i64, i64, i64, i64)> = Entity::find()
                .select_only()
                .column(seat)
                .expr(Expr::Case(Box::new(won)).count())
                .expr(Column::Winner.count())
                .expr(Column::Id.count())
                .filter(seat.is_in(players.iter().map(|player| player.bits())))
                .filter(Column::IsScored.eq(true).and(Column::IsPrivate.eq(false)))
                .group_by(seat)
                .into_tuple()
                .all(&self.reads)
                .await?;
            for (player, wins, decided, all) in counts {
                let record = records.entry(PlayerId::from_bits(player)).or_default();
                record.wins += wins;
                record.losses += decided - wins;
                record.draws += all - decided;
            }
        }
        Ok(records)
    }

    pub async fn summaries(&self, ids: &[GameId]) -> Result<HashMap<GameId, Model>> {
        let games = Entity::find().filter(Column::Id.is_in(ids.iter().map(|id| id.bits())));
        Ok(games.all(&self.reads).await?.into_iter().map(|game| (game.game_id(), game)).collect())
    }

    /// `None` removes the row.
    pub async fn replace_summary(&self, id: GameId, summary: Option<Model>) -> Result<()> {
        match summary {
            Some(summary) => upsert(&self.writes, [&summary].into_iter()).await?,
            None => _ = Entity::delete_by_id(id.bits()).exec(&self.writes).await?,
        }
        Ok(())
    }
}
