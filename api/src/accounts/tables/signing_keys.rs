//! The signing keys among the `secrets`: `signing-key`, then `signing-key-1` and so on.

use std::cmp::Reverse;

use sea_orm::sea_query::Expr;
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, IntoActiveModel, QueryFilter};

use crate::platform::error::Result;
use crate::platform::secret::random_bytes;
use crate::platform::store::Store;
use crate::platform::store::secret::{Column, Entity, Model};

const NAME: &str = "signing-key";

fn generation(key: &Model) -> u32 {
    key.name.rsplit('-').next().and_then(|number| number.parse().ok()).unwrap_or(0)
}

fn next_name(newest: Option<&Model>) -> String {
    format!("{NAME}-{}", newest.map_or(0, generation) + 1)
}

async fn newest_first(db: &impl ConnectionTrait) -> Result<Vec<Model>> {
    let mut keys = Entity::find().filter(Column::Name.starts_with(NAME)).all(db).await?;
    keys.sort_by_key(|key| Reverse(generation(key)));
    Ok(keys)
}

/// Empties every key and adds a new one. The empty rows stay until they are retired, and say that
/// tokens under those keys are still good.
pub(super) async fn erase_and_replace(db: &impl ConnectionTrait) -> Result<()> {
    let Some(newest) = newest_first(db).await?.into_iter().next() else { return Ok(()) };
    let erase = Entity::update_many().col_expr(Column::Value, Expr::value(Vec::<u8>::new()));
    erase.filter(Column::Name.starts_with(NAME)).exec(db).await?;
    let key = Model { name: next_name(Some(&newest)), value: random_bytes::<32>().into() };
    Entity::insert(key.into_active_model()).exec_without_returning(db).await?;
    Ok(())
}

pub struct KeyTable(pub Store);

impl KeyTable {
    /// Newest first.
    pub async fn signing_keys(&self) -> Result<Vec<Model>> {
        newest_first(&self.0.reads).await
    }

    /// Nodes that start together on an empty database all end up with the same one.
    pub async fn ensure_signing_key(&self) -> Result<()> {
        if self.signing_keys().await?.is_empty() {
            self.0.secret(NAME).await?;
        }
        Ok(())
    }

    /// Returns how many older keys there are.
    pub async fn add_signing_key(&self) -> Result<usize> {
        let older = self.signing_keys().await?;
        self.0.secret(&next_name(older.first())).await?;
        Ok(older.len())
    }

    /// Deletes all but the newest, and returns how many that was.
    pub async fn retire_signing_keys(&self) -> Result<u64> {
        let older = self.signing_keys().await?.into_iter().skip(1).map(|key| key.name);
        let deletion = Entity::delete_many().filter(Column::Name.is_in(older));
        Ok(deletion.exec(&self.0.writes).await?.rows_affected)
    }
}
