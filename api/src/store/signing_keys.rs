//! The signing keys among the `secrets`: `signing-key`, then `signing-key-1` and so on.

use std::cmp::Reverse;

use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};

use super::Store;
use super::entities::secret::{Column, Entity, Model};
use crate::error::Result;

const NAME: &str = "signing-key";

fn generation(key: &Model) -> u32 {
    key.name.rsplit('-').next().and_then(|number| number.parse().ok()).unwrap_or(0)
}

impl Store {
    /// Newest first.
    pub async fn signing_keys(&self) -> Result<Vec<Model>> {
        let mut keys =
            Entity::find().filter(Column::Name.starts_with(NAME)).all(&self.reads).await?;
        keys.sort_by_key(|key| Reverse(generation(key)));
        Ok(keys)
    }

    /// Nodes that start together on an empty database all end up with the same one.
    pub async fn ensure_signing_key(&self) -> Result<()> {
        if self.signing_keys().await?.is_empty() {
            self.secret(NAME).await?;
        }
        Ok(())
    }

    /// Returns how many older keys there are.
    pub async fn add_signing_key(&self) -> Result<usize> {
        let older = self.signing_keys().await?;
        self.secret(&format!("{NAME}-{}", older.first().map_or(0, generation) + 1)).await?;
        Ok(older.len())
    }

    /// Deletes all but the newest, and returns how many that was.
    pub async fn retire_signing_keys(&self) -> Result<u64> {
        let older = self.signing_keys().await?.into_iter().skip(1).map(|key| key.name);
        let deletion = Entity::delete_many().filter(Column::Name.is_in(older));
        Ok(deletion.exec(&self.writes).await?.rows_affected)
    }
}
