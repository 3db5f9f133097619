//! The `games` table, which finds games for lists. What a list shows comes from their folds.

use std::collections::HashMap;

use domain::{DAY, Game, GameId, PlayerId, SECOND, Seat, Status, Timestamp, Visibility};
use sea_orm::sea_query::{Expr, ExprTrait, OnConflict};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, IntoActiveModel, Iterable, Order, QueryFilter,
};

use self::summary::{Column, Entity, Model};

use crate::platform::error::Result;
use crate::platform::paging::{Cursor, Page, PageRequest};
use crate::platform::store::bulk::{Insert, Row};
use crate::platform::store::{IDS_PER_STATEMENT, Keyset, Store, entity, select};

entity! {
    /// What lists search by. Derived from the log.
    summary "games" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub id: i64,
        pub status: String,
        pub preset: Option<String>,
        pub is_listed: bool,
        pub is_private: bool,
        pub creator: i64,
        pub invited: Option<i64>,
        pub first_player: Option<i64>,
        pub second_player: Option<i64>,
        /// Whether it counts in its players' records.
        pub is_scored: bool,
        pub winner: Option<i64>,
        pub created_at: i64,
        /// When a player last came or went, or the game ended.
        pub changed_at: i64,
        /// When a node should next see whether time has ended the game.
        pub check_at: Option<i64>,
    }
}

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

/// A clock must run out on time. Without a clock the deadline is days away and moves with each move, so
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

pub(super) const fn status_name(status: Status) -> &'static str {
    match status {
        Status::Waiting => "waiting",
        Status::Playing => "playing",
        Status::Finished => "finished",
    }
}

/// A game's row is inserted once. After that only these columns change.
const UPSERT: Insert = Insert {
    table: "games",
    columns: "id, status, preset, is_listed, is_private, creator, invited, first_player,
        second_player, is_scored, winner, created_at, changed_at, check_at",
    select: "column1, column2, nullif(column3, ''), column4, column5, column6, nullif(column7, -1),
        nullif(column8, -1), nullif(column9, -1), column10, nullif(column11, -1), column12,
        column13, nullif(column14, -1)",
    is_first: false,
    rest: "ON CONFLICT (id) DO UPDATE SET status = excluded.status,
        first_player = excluded.first_player, second_player = excluded.second_player,
        is_scored = excluded.is_scored, winner = excluded.winner,
        changed_at = excluded.changed_at, check_at = excluded.check_at",
};

/// The condition of the partial indexes. Neither database uses them unless a query repeats it.
pub(super) const UNFINISHED: &str = "status <> 'finished'";
pub(super) const SEATS: [Column; 2] = [Column::FirstPlayer, Column::SecondPlayer];

impl From<Model> for Row {
    fn from(game: Model) -> Self {
        let optional = |value: Option<i64>| value.unwrap_or(-1).into();
        let values = [
            game.id.into(),
            game.status.into(),
            game.preset.unwrap_or_default().into(),
            game.is_listed.into(),
            game.is_private.into(),
            game.creator.into(),
            optional(game.invited),
            optional(game.first_player),
            optional(game.second_player),
            game.is_scored.into(),
            optional(game.winner),
            game.created_at.into(),
            game.changed_at.into(),
            optional(game.check_at),
        ];
        Self(&UPSERT, values.into())
    }
}

pub struct SummaryTable(pub Store);

impl SummaryTable {
    /// The newest unfinished games that a player sits in, and as many again that they are invited
    /// to. Anyone can send invitations, so those must not push out the player's own games. A private
    /// game counts as its creator's after they have left it, since their seat is kept.
    pub async fn unfinished_games(&self, player: PlayerId, limit: u64) -> Result<Vec<GameId>> {
        let sql = format!(
            "SELECT * FROM (SELECT id, created_at FROM games WHERE first_player = $1 AND {UNFINISHED}
                UNION SELECT id, created_at FROM games WHERE second_player = $1 AND {UNFINISHED}
                UNION SELECT id, created_at FROM games WHERE creator = $1 AND is_private AND {UNFINISHED}
                    AND coalesce(first_player, -1) <> creator AND coalesce(second_player, -1) <> creator
                ORDER BY created_at DESC LIMIT $2) AS seated
             UNION SELECT * FROM (SELECT id, created_at FROM games WHERE invited = $1 AND {UNFINISHED}
                AND status = 'waiting' ORDER BY created_at DESC LIMIT $2) AS invited
             ORDER BY created_at DESC"
        );
        let ids = select(&self.0.reads, &sql, [player.bits().into(), (limit as i64).into()]);
        Ok(ids.await?.into_iter().map(GameId::from_bits).collect())
    }

    /// The games in play in which any of these players sits.
    pub async fn games_in_play(&self, players: &[PlayerId]) -> Result<Vec<Model>> {
        let mut games = Vec::new();
        for players in players.chunks(IDS_PER_STATEMENT) {
            for seat in SEATS {
                let found = Entity::find()
                    .filter(seat.is_in(players.iter().map(|id| id.bits())))
                    .filter(Expr::cust(UNFINISHED))
                    .filter(Column::Status.ne(status_name(Status::Waiting)));
                games.extend(found.all(&self.0.reads).await?);
            }
        }
        Ok(games)
    }

    /// How many unfinished games a player sits in.
    pub async fn open_games(&self, player: PlayerId, except: Option<GameId>) -> Result<u64> {
        let parts = ["first_player", "second_player"].map(|column| {
            format!(
                "(SELECT count(*) FROM games WHERE {column} = $1 AND {UNFINISHED} AND id <> $2)"
            )
        });
        let values = [player.bits().into(), except.map_or(-1, GameId::bits).into()];
        let counts =
            select::<i64>(&self.0.reads, &format!("SELECT {}", parts.join(" + ")), values).await?;
        Ok(counts.iter().sum::<i64>() as u64)
    }

    pub async fn games_changed_since(&self, since: Timestamp) -> Result<Vec<Model>> {
        Ok(Entity::find().filter(Column::ChangedAt.gte(since.0)).all(&self.0.reads).await?)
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
        self.0
            .page(games, Keyset::new([Column::CheckAt, Column::Id], Order::Asc, cursor), request)
            .await
    }

    pub async fn summaries(&self, ids: &[GameId]) -> Result<HashMap<GameId, Model>> {
        let games = Entity::find().filter(Column::Id.is_in(ids.iter().map(|id| id.bits())));
        Ok(games.all(&self.0.reads).await?.into_iter().map(|game| (game.game_id(), game)).collect())
    }
}

/// `None` removes the row.
pub(super) async fn replace(
    db: &impl ConnectionTrait,
    id: GameId,
    summary: Option<Model>,
) -> Result<()> {
    match summary {
        Some(summary) => {
            let replace =
                OnConflict::column(Column::Id).update_columns(Column::iter().skip(1)).to_owned();
            let insert = Entity::insert(summary.into_active_model()).on_conflict(replace);
            insert.exec_without_returning(db).await?;
        }
        None => _ = Entity::delete_by_id(id.bits()).exec(db).await?,
    }
    Ok(())
}
