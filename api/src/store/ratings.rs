//! The rating ledger, and the standings that are derived from it.

use domain::{GameId, Millis, PlayerId, Preset, Seat, Timestamp};
use sea_orm::sea_query::{Expr, ExprTrait, OnConflict, Query};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DbErr, EntityTrait, IntoActiveModel, Iterable, Order,
    QueryFilter, QueryOrder, QuerySelect,
};

use super::Store;
use super::entities::{player, rating, standing};
use super::keyset::Keyset;
use crate::error::Result;
use crate::paging::{Cursor, Page, PageRequest};

/// A finished game that moves its players' ratings.
pub struct RatedResult {
    pub preset: Preset,
    pub at: Timestamp,
    pub players: [PlayerId; 2],
    pub winner: Option<Seat>,
    /// Gives both new entries from both previous ones, which only the transaction can know.
    pub rate: fn(GameId, &Self, [Option<rating::Model>; 2]) -> [rating::Model; 2],
}

/// What makes a standing settled: its deviation, grown for each `period` since its last game by
/// its volatility times `scale`, is `below` this.
pub struct Settled {
    pub now: Timestamp,
    pub below: f64,
    pub period: Millis,
    pub scale: f64,
}

impl Settled {
    fn condition(&self) -> Expr {
        let Self { now: Timestamp(now), below, period, scale } = self;
        // The first term is implied by the second, and lets the index `standings_settled` serve.
        Expr::cust(format!(
            "(deviation < {below} AND deviation * deviation + volatility * volatility * {} * (({now} - at) / {period}) < {})",
            scale * scale,
            below * below
        ))
    }
}

/// Appends to both players' ledgers. If another node has just done the same, the primary key
/// refuses, and the game's last command is tried again on the newer rating.
pub(super) async fn record(
    db: &impl ConnectionTrait,
    game: GameId,
    result: &RatedResult,
) -> Result<(), DbErr> {
    let [first, second] = result.players;
    let preset = result.preset.slug();
    let before = [newest(db, first, preset).await?, newest(db, second, preset).await?];
    let mut entries = (result.rate)(game, result, before);
    entries.sort_by_key(|entry| entry.player_id);
    for entry in entries {
        rating::Entity::insert(entry.clone().into_active_model())
            .exec_without_returning(db)
            .await?;
        upsert_standing(db, entry).await?;
    }
    Ok(())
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

impl Store {
    pub async fn standings(&self, players: &[PlayerId]) -> Result<Vec<standing::Model>> {
        let of_players = standing::Column::PlayerId.is_in(players.iter().map(|id| id.bits()));
        Ok(standing::Entity::find().filter(of_players).all(&self.reads).await?)
    }

    /// The newest entries of a player's ledger, newest first.
    pub async fn rating_history(
        &self,
        player: PlayerId,
        preset: Preset,
        limit: Option<u64>,
    ) -> Result<Vec<rating::Model>> {
        Ok(ledger(player, preset.slug()).limit(limit).all(&self.reads).await?)
    }

    pub async fn ratings_of_games(&self, games: &[GameId]) -> Result<Vec<rating::Model>> {
        let of_games = rating::Column::GameId.is_in(games.iter().map(|id| id.bits()));
        Ok(rating::Entity::find().filter(of_games).all(&self.reads).await?)
    }

    /// The people or the bots, without deleted and banned players: the settled, then the others.
    pub async fn leaderboard(
        &self,
        preset: Preset,
        bots: bool,
        settled: Settled,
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
            None => self.page(rows.clone().filter(settled.condition()), keyset(), request).await?,
        };
        if !page.has_next {
            let rest = PageRequest {
                size: request.size - page.items.len(),
                after: among_provisional.map(flip),
            };
            let rest = self.page(rows.filter(settled.condition().not()), keyset(), rest).await?;
            page.items.extend(rest.items);
            (page.end, page.has_next) = (rest.end.map(flip).or(page.end), rest.has_next);
        }
        Ok(page)
    }

    /// The players and presets whose standing is not the newest entry of their ledger.
    pub async fn standings_unlike_ledger(&self) -> Result<Vec<(PlayerId, String)>> {
        let columns = "player_id, preset, games_played, value, deviation, volatility, at";
        let select = format!(
            "WITH newest AS (SELECT {columns} FROM ratings AS entry WHERE games_played =
                (SELECT max(games_played) FROM ratings WHERE player_id = entry.player_id AND preset = entry.preset)),
             stored AS (SELECT {columns} FROM standings)
             SELECT player_id, preset FROM (SELECT * FROM newest EXCEPT SELECT * FROM stored) AS missing
             UNION SELECT player_id, preset FROM (SELECT * FROM stored EXCEPT SELECT * FROM newest) AS extra"
        );
        let rows = self.reads.query_all_raw(self.sql(select, [])).await?;
        let key = |(player, preset)| (PlayerId::from_bits(player), preset);
        rows.iter().map(|row| Ok(key(row.try_get_many_by_index()?))).collect()
    }

    pub async fn remake_standing(&self, player: PlayerId, preset: &str) -> Result<()> {
        match newest(&self.writes, player, preset).await? {
            Some(entry) => upsert_standing(&self.writes, entry).await?,
            None => {
                let key = (player.bits(), preset.to_owned());
                standing::Entity::delete_by_id(key).exec(&self.writes).await?;
            }
        }
        Ok(())
    }
}
