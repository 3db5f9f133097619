//! The `players` and `avatars` tables.

use std::collections::HashMap;

use domain::{PlayerId, Timestamp};
use sea_orm::sea_query::{Expr, OnConflict};
use sea_orm::{
    ColumnTrait, EntityTrait, IntoActiveModel, QueryFilter, QueryOrder, QuerySelect, Set,
};

use self::player::{ActiveModel, Column, Entity, Model};
use crate::platform::error::Result;
use crate::platform::store::{IDS_PER_STATEMENT, Store, Transaction, entity, unless_duplicate};

entity! {
    player "players" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub id: i64,
        /// `None` once the account is deleted.
        pub name: Option<String>,
        /// The name with letter case and Unicode form taken out.
        pub name_key: Option<String>,
        /// Equal for names that look alike. `None` too beside an older name that this one looks like.
        pub name_skeleton: Option<String>,
        pub password_hash: Option<String>,
        pub is_guest: bool,
        pub is_moderator: bool,
        pub is_admin: bool,
/// Whether they came by an invitation link, which admits a guest to a closed site.
pub is_invited: bool,
pub is_bot: bool,
        pub is_banned: bool,
        pub muted_until: Option<i64>,
        /// Changes with each upload. `None` for the generated avatar.
        pub avatar_version: Option<i64>,
        pub created_at: i64,
        pub last_active_at: i64,
    }
}

entity! {
    avatar "avatars" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub player_id: i64,
        pub png: Vec<u8>,
    }
}

impl Model {
    pub const fn player_id(&self) -> PlayerId {
        PlayerId::from_bits(self.id)
    }

    pub const fn is_deleted(&self) -> bool {
        self.name.is_none()
    }

    /// Deleted or banned, so that nobody should wait for them.
    pub const fn is_gone(&self) -> bool {
        self.is_deleted() || self.is_banned
    }
}

pub struct PlayerTable(pub Store);

impl PlayerTable {
    pub async fn player(&self, id: PlayerId) -> Result<Option<Model>> {
        Ok(Entity::find_by_id(id.bits()).one(&self.0.reads).await?)
    }

    pub async fn player_named(&self, name_key: &str) -> Result<Option<Model>> {
        // PostgreSQL cannot even compare text with a NUL in it, and no name has one.
        if name_key.contains('\0') {
            return Ok(None);
        }
        Ok(Entity::find().filter(Column::NameKey.eq(name_key)).one(&self.0.reads).await?)
    }

    pub async fn players(&self, ids: &[PlayerId]) -> Result<HashMap<PlayerId, Model>> {
        let mut players = HashMap::new();
        for ids in ids.chunks(IDS_PER_STATEMENT) {
            let rows = Entity::find().filter(Column::Id.is_in(ids.iter().map(|id| id.bits())));
            players.extend(
                rows.all(&self.0.reads).await?.into_iter().map(|row| (row.player_id(), row)),
            );
        }
        Ok(players)
    }

    /// In id order, without deleted accounts.
    pub async fn players_after(&self, after: i64, limit: u64) -> Result<Vec<Model>> {
        let players =
            Entity::find().filter(Column::Id.gt(after)).filter(Column::Name.is_not_null());
        Ok(players.order_by_asc(Column::Id).limit(limit).all(&self.0.reads).await?)
    }

    /// Those whose names begin with these letters, in any case.
    pub async fn players_starting_with(&self, letters: &str, limit: u64) -> Result<Vec<Model>> {
        let key = crate::accounts::usernames::key(letters).replace('\0', "");
        let sql = format!(
            "SELECT * FROM players WHERE substr(name_key, 1, length($1)) = $1 ORDER BY name_key LIMIT {limit}"
        );
        Ok(Entity::find().from_raw_sql(self.0.sql(sql, [key.into()])).all(&self.0.reads).await?)
    }

    /// False when the name is taken.
    pub async fn insert_player(&self, player: Model) -> Result<bool> {
        let insert = Entity::insert(player.into_active_model());
        unless_duplicate(insert.exec_without_returning(&self.0.writes).await)
    }

    /// Stores the fields that are set, unless the account is deleted. False when the name is taken.
    pub async fn update_player(&self, id: PlayerId, changes: ActiveModel) -> Result<bool> {
        unless_duplicate(update(id, changes).exec(&self.0.writes).await)
    }

    pub async fn mark_active(&self, ids: &[PlayerId], now: Timestamp) -> Result<()> {
        for ids in ids.chunks(IDS_PER_STATEMENT) {
            Entity::update_many()
                .col_expr(Column::LastActiveAt, Expr::value(now.0))
                .filter(Column::Id.is_in(ids.iter().map(|id| id.bits())))
                .filter(Column::LastActiveAt.lt(now.0))
                .exec(&self.0.writes)
                .await?;
        }
        Ok(())
    }

    pub async fn avatar(&self, player: PlayerId) -> Result<Option<Vec<u8>>> {
        let avatar = avatar::Entity::find_by_id(player.bits()).one(&self.0.reads).await?;
        Ok(avatar.map(|avatar| avatar.png))
    }

    /// `None` goes back to the generated avatar.
    pub async fn set_avatar(
        &self,
        player: PlayerId,
        png: Option<Vec<u8>>,
        now: Timestamp,
    ) -> Result<()> {
        let transaction = self.0.writes.begin().await?;
        let version =
            ActiveModel { avatar_version: Set(png.as_ref().map(|_| now.0)), ..Default::default() };
        let exists = update(player, version).exec(&transaction).await?.rows_affected > 0;
        match png.filter(|_| exists) {
            Some(png) => {
                let replace = OnConflict::column(avatar::Column::PlayerId)
                    .update_column(avatar::Column::Png)
                    .to_owned();
                let row = avatar::Model { player_id: player.bits(), png }.into_active_model();
                avatar::Entity::insert(row)
                    .on_conflict(replace)
                    .exec_without_returning(&transaction)
                    .await?;
            }
            None => _ = avatar::Entity::delete_by_id(player.bits()).exec(&transaction).await?,
        }
        Ok(transaction.commit().await?)
    }

    /// Erases all but the id, by which the log and the ratings know the player.
    pub async fn erase_player(&self, db: &Transaction, player: PlayerId) -> Result<()> {
        let blank = ActiveModel {
            name: Set(None),
            name_key: Set(None),
            name_skeleton: Set(None),
            password_hash: Set(None),
            is_moderator: Set(false),
            is_admin: Set(false),
            avatar_version: Set(None),
            ..Default::default()
        };
        update(player, blank).exec(db).await?;
        avatar::Entity::delete_by_id(player.bits()).exec(db).await?;
        Ok(())
    }
}

fn update(id: PlayerId, changes: ActiveModel) -> sea_orm::UpdateMany<Entity> {
    Entity::update_many()
        .set(changes)
        .filter(Column::Id.eq(id.bits()))
        .filter(Column::Name.is_not_null())
}
