//! The rating ledger, and the standings that are derived from it.

use domain::{GameId, PlayerId, Preset, Timestamp};
use sea_orm::prelude::async_trait::async_trait;
use sea_orm::sea_query::{Expr, ExprTrait, OnConflict, Query};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DbErr, EntityTrait, IntoActiveModel, Iterable, Order,
    QueryFilter, QueryOrder, QuerySelect,
};

use super::glicko::{PERIOD, PROVISIONAL, RatedResult, SCALE};
use crate::accounts::player;
use crate::eventlog::Effect;
use crate::platform::error::Result;
use crate::platform::paging::{Cursor, Page, PageRequest};
use crate::platform::store::{Keyset, Store, Transaction, entity};

entity! {
    /// The ledger: a player's rating after each rated game. Append-only.
    rating "ratings" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub player_id: i64,
        #[sea_orm(primary_key, auto_increment = false)]
        pub preset: String,
        #[sea_orm(primary_key, auto_increment = false)]
        pub games_played: i32,
        pub value: f64,
        pub deviation: f64,
        pub volatility: f64,
        pub at: i64,
        pub game_id: i64,
        pub change: f64,
    }
}

entity! {
    /// Each player's newest rating. Derived from the ledger.
    standing "standings" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub player_id: i64,
        #[sea_orm(primary_key, auto_increment = false)]
        pub preset: String,
        pub games_played: i32,
        pub value: f64,
        pub deviation: f64,
        pub volatility: f64,
        pub at: i64,
    }
}

/// The SQL for a standing whose deviation, as `glicko::aged` gives it, is no longer provisional.
fn is_settled(Timestamp(now): Timestamp) -> Expr {
    // The first term is implied by the second, and lets the index `standings_settled` serve.
    Expr::cust(format!(
        "(deviation < {PROVISIONAL} AND deviation * deviation + volatility * volatility * {} * (({now} - at) / {PERIOD}) < {})",
        SCALE * SCALE,
        PROVISIONAL * PROVISIONAL
    ))
}

/// Appends to both players' ledgers. If another node has just done the same, the primary key
/// refuses, and the game's last command is tried again on the newer rating.
#[async_trait]
impl Effect for RatedResult {
    async fn apply(&self, db: &Transaction) -> Result<(), DbErr> {
        let ([first, second], preset) = (self.players, self.preset.slug());
        let mut entries =
            self.entries([newest(db, first, preset).await?, newest(db, second, preset).await?]);
        entries.sort_by_key(|entry| entry.player_id);
        for entry in entries {
            rating::Entity::insert(entry.clone().into_active_model())
                .exec_without_returning(db)
                .await?;
            upsert_standing(db, entry).await?;
        }
        Ok(())
    }
}

fn ledger(player: PlayerId, preset: &str) -> sea_orm::Select<rating::Entity> {
    rating::Entity::find()
        .filter(rating::Column::PlayerId.eq(player.bits()))
        .filter(rating::Column::Preset.eq(preset))
        .order_by_desc(rating::Column::GamesPlayed)
}

async fn newest(
    db: &impl ConnectionTrait,
    player: PlayerId,
    preset: &str,
) -> Result<Option<rating::Model>, DbErr> {
    ledger(player, preset).one(db).await
}

async fn upsert_standing(db: &impl ConnectionTrait, entry: rating::Model) -> Result<(), DbErr> {
    let rating::Model { player_id, preset, games_played, value, deviation, volatility, at, .. } =
        entry;
    let row = standing::Model { player_id, preset, games_played, value, deviation, volatility, at };
    let replace = OnConflict::columns([standing::Column::PlayerId, standing::Column::Preset])
        .update_columns(standing::Column::iter().skip(2))
        .to_owned();
    let insert = standing::Entity::insert(row.into_active_model()).on_conflict(replace);
    insert.exec_without_returning(db).await.map(drop)
}

pub struct RatingTable(pub Store);

impl RatingTable {
    pub async fn standings(&self, players: &[PlayerId]) -> Result<Vec<standing::Model>> {
        let of_players = standing::Column::PlayerId.is_in(players.iter().map(|id| id.bits()));
        Ok(standing::Entity::find().filter(of_players).all(&self.0.reads).await?)
    }

    /// The newest entries of a player's ledger, newest first.
    pub async fn rating_history(
        &self,
        player: PlayerId,
        preset: Preset,
        limit: Option<u64>,
    ) -> Result<Vec<rating::Model>> {
        Ok(ledger(player, preset.slug()).limit(limit).all(&self.0.reads).await?)
    }

    pub async fn ratings_of_games(&self, games: &[GameId]) -> Result<Vec<rating::Model>> {
        of_games(&self.0.reads, games).await
    }

    /// The people or the bots, without deleted and banned players: the settled, then the others.
    pub async fn leaderboard(
        &self,
        preset: Preset,
        bots: bool,
        now: Timestamp,
        request: PageRequest,
    ) -> Result<Page<standing::Model>> {
        use standing::{Column, Entity};
        let in_good_standing = Query::select()
            .expr(Expr::value(1))
            .from(player::Entity)
            .and_where(
                Expr::col((player::Entity, player::Column::Id)).equals((Entity, Column::PlayerId)),
            )
            .and_where(player::Column::Name.is_not_null().and(player::Column::IsBanned.eq(false)))
            .and_where(player::Column::IsBot.eq(bots))
            .take();
        let rows = Entity::find()
            .filter(Column::Preset.eq(preset.slug()))
            .filter(Expr::exists(in_good_standing));
        let keyset = || Keyset::<Entity> {
            columns: [Column::Value, Column::PlayerId],
            order: Order::Desc,
            cursor: |row| Cursor(row.value.to_bits() as i64, row.player_id),
            value: |bits| f64::from_bits(bits as u64).into(),
        };
        // Ids are positive, so a cursor among the provisional holds the complement of one.
        let flip = |Cursor(value, id)| Cursor(value, !id);
        let among_provisional = request.after.filter(|Cursor(_, id)| *id < 0);
        let mut page = match among_provisional {
            Some(_) => Page::empty(),
            None => self.0.page(rows.clone().filter(is_settled(now)), keyset(), request).await?,
        };
        if !page.has_next {
            let rest = PageRequest {
                size: request.size - page.items.len(),
                after: among_provisional.map(flip),
            };
            let rest = self.0.page(rows.filter(is_settled(now).not()), keyset(), rest).await?;
            page.items.extend(rest.items);
            (page.end, page.has_next) = (rest.end.map(flip).or(page.end), rest.has_next);
        }
        Ok(page)
    }

    pub async fn remake_standing(&self, player: PlayerId, preset: &str) -> Result<()> {
        match newest(&self.0.writes, player, preset).await? {
            Some(entry) => upsert_standing(&self.0.writes, entry).await?,
            None => {
                let key = (player.bits(), preset.to_owned());
                standing::Entity::delete_by_id(key).exec(&self.0.writes).await?;
            }
        }
        Ok(())
    }
}

pub async fn of_games(db: &impl ConnectionTrait, games: &[GameId]) -> Result<Vec<rating::Model>> {
    let of_games = rating::Column::GameId.is_in(games.iter().map(|id| id.bits()));
    Ok(rating::Entity::find().filter(of_games).all(db).await?)
}
