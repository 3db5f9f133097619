//! Whether the database can serve.

use sea_orm::ConnectionTrait;

use super::Store;
use crate::error::Result;

impl Store {
    pub async fn ping(&self) -> Result<()> {
        self.reads.execute_unprepared("SELECT 1 FROM secrets LIMIT 1").await?;
        Ok(())
    }
}
