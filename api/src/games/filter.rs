//! Which games a list has, and in what order.

use domain::{PlayerId, Preset, Status, Timestamp};
use sea_orm::sea_query::{Expr, ExprTrait, Query};
use sea_orm::{ColumnTrait, Condition, EntityTrait, Order, PaginatorTrait, QueryFilter, Select};

use super::summaries::summary::{Column, Entity, Model};
use super::summaries::{SEATS, SummaryTable, UNFINISHED, status_name};
use crate::accounts::block;
use crate::platform::error::Result;
use crate::platform::paging::{Cursor, Page, PageRequest};
use crate::platform::store::Keyset;

/// Read from the first event, so that no move has to write it. JSON escapes the quotes of a name
/// that looks the same.
const IS_RATED: &str = r#"(preset IS NOT NULL AND EXISTS (SELECT 1 FROM events
    WHERE game_id = games.id AND version = 1 AND data LIKE '%,"rated":true,%'))"#;

#[derive(Debug, Clone, Copy, Default)]
pub struct GameFilter {
    pub status: Option<Status>,
    pub preset: Option<Preset>,
    pub player: Option<PlayerId>,
    pub rated: Option<bool>,
    /// This and `result` count only with a `player`.
    pub opponent: Option<PlayerId>,
    pub result: Option<GameResult>,
    pub finished_since: Option<Timestamp>,
    pub finished_before: Option<Timestamp>,
    pub order: GameOrder,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GameResult {
    Won,
    Drawn,
    Lost,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum GameOrder {
    #[default]
    Newest,
    LastFinished,
    FirstFinished,
}

impl GameFilter {
    /// One query for each seat that the player may have, or one for all games. Each seat's index is
    /// in order already. With OR, all of a player's games would be sorted.
    fn queries(self, viewer: Option<PlayerId>) -> Vec<Select<Entity>> {
        let is_by_ending = self.order != GameOrder::Newest
            || self.finished_since.or(self.finished_before).is_some();
        let all = Condition::all()
            .add(Condition::any().add(Column::IsListed.eq(true)).add_option(viewer.map(involves)))
            .add_option(viewer.filter(|_| self.player.is_none()).map(seats_nobody_blocked_by))
            .add_option(
                self.status.filter(|&it| it != Status::Finished).map(|_| Expr::cust(UNFINISHED)),
            )
            .add_option(self.status.map(|it| Column::Status.eq(status_name(it))))
            .add_option(is_by_ending.then(|| Column::Status.eq(status_name(Status::Finished))))
            .add_option(self.finished_since.map(|it| Column::ChangedAt.gte(it.0)))
            .add_option(self.finished_before.map(|it| Column::ChangedAt.lt(it.0)))
            .add_option(self.preset.map(|it| Column::Preset.eq(it.slug())))
            .add_option(self.rated.map(|rated| {
                if rated { Expr::cust(IS_RATED) } else { Expr::cust(IS_RATED).not() }
            }));
        let Some(player) = self.player.map(PlayerId::bits) else {
            return vec![Entity::find().filter(all)];
        };
        let all = all.add_option(self.result.map(|result| match result {
            GameResult::Won => Column::Winner.eq(player),
            GameResult::Drawn => Column::IsScored.eq(true).and(Column::Winner.is_null()),
            GameResult::Lost => Column::Winner.ne(player),
        }));
        let in_seat = |(own, other): (Column, Column)| {
            Entity::find().filter(
                all.clone()
                    .add(own.eq(player))
                    .add_option(self.opponent.map(|it| other.eq(it.bits()))),
            )
        };
        [(SEATS[0], SEATS[1]), (SEATS[1], SEATS[0])].map(in_seat).into()
    }
}

fn involves(player: PlayerId) -> Condition {
    let columns = SEATS.into_iter().chain([Column::Invited]);
    columns.fold(Condition::any(), |any, column| any.add(column.eq(player.bits())))
}

/// True of the viewer's own games too, whoever they are against.
fn seats_nobody_blocked_by(viewer: PlayerId) -> Condition {
    let blocked = Query::select()
        .expr(Expr::value(1))
        .from(block::Entity)
        .and_where(block::Column::Blocker.eq(viewer.bits()))
        .and_where(
            Expr::col(block::Column::Blocked).is_in(SEATS.map(|seat| Expr::col((Entity, seat)))),
        )
        .take();
    involves(viewer).add(Expr::exists(blocked).not())
}

impl SummaryTable {
    /// The public games, and those that the viewer is part of. A list that is not of one player's
    /// games leaves out those of players whom the viewer has blocked.
    pub async fn find_games(
        &self,
        filter: GameFilter,
        viewer: Option<PlayerId>,
        request: PageRequest,
    ) -> Result<Page<Model>> {
        let (column, cursor): (_, fn(&Model) -> Cursor) = match filter.order {
            GameOrder::Newest => (Column::CreatedAt, |game| Cursor(game.created_at, game.id)),
            GameOrder::LastFinished | GameOrder::FirstFinished => {
                (Column::ChangedAt, |game| Cursor(game.changed_at, game.id))
            }
        };
        let order = if filter.order == GameOrder::FirstFinished { Order::Asc } else { Order::Desc };
        let page = |games| {
            self.0.page(games, Keyset::new([column, Column::Id], order.clone(), cursor), request)
        };
        let pages =
            futures_util::future::try_join_all(filter.queries(viewer).into_iter().map(page))
                .await?;
        let has_more = pages.iter().any(|page| page.has_next);
        let mut rows: Vec<_> = pages.into_iter().flat_map(|page| page.items).collect();
        rows.sort_unstable_by_key(|game| (cursor(game).0, game.id));
        if order == Order::Desc {
            rows.reverse();
        }
        let page = request.page(rows, cursor);
        Ok(Page { has_next: page.has_next || has_more, ..page })
    }

    pub async fn count_games(&self, filter: GameFilter, viewer: Option<PlayerId>) -> Result<u64> {
        let (_permit, mut count) = (self.0.long_reads.acquire().await, 0);
        for games in filter.queries(viewer) {
            count += games.count(&self.0.reads).await?;
        }
        Ok(count)
    }
}
