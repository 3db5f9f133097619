//! The `reports` table.

use domain::PlayerId;
use sea_orm::sea_query::{Expr, OnConflict};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, IntoActiveModel, Order, QueryFilter};

use super::Store;
use super::entities::report::{Column, Entity, Model};
use super::keyset::Keyset;
use crate::error::Result;
use crate::paging::{Cursor, Page, PageRequest};

impl Store {
    /// Opens the report with the same id again, if there is one.
    pub async fn insert_report(&self, report: Model) -> Result<()> {
        let reopen = OnConflict::column(Column::Id).update_column(Column::IsOpen).to_owned();
        Entity::insert(report.into_active_model())
            .on_conflict(reopen)
            .exec_without_returning(&self.writes)
            .await?;
        Ok(())
    }

    /// Oldest first.
    pub async fn open_reports(&self, request: PageRequest) -> Result<Page<Model>> {
        let reports = Entity::find().filter(Column::IsOpen.eq(true));
        let cursor = |report: &Model| Cursor(report.created_at, report.id);
        self.page(
            reports,
            Keyset::new([Column::CreatedAt, Column::Id], Order::Asc, cursor),
            request,
        )
        .await
    }

    pub async fn reports_by(&self, reporter: PlayerId) -> Result<Vec<Model>> {
        Ok(Entity::find().filter(Column::Reporter.eq(reporter.bits())).all(&self.reads).await?)
    }

    /// False when there is no such report. One whose reporter has deleted their account is erased.
    pub async fn close_report(&self, id: i64) -> Result<bool> {
        let db = self.writes.begin().await?;
        let close = Entity::update_many().col_expr(Column::IsOpen, Expr::value(false));
        let exists = close.filter(Column::Id.eq(id)).exec(&db).await?.rows_affected == 1;
        let erase = "DELETE FROM reports WHERE id = $1
            AND EXISTS (SELECT 1 FROM players WHERE players.id = reporter AND name IS NULL)";
        db.execute_raw(self.sql(erase, [id.into()])).await?;
        db.commit().await?;
        Ok(exists)
    }
}
