//! The `reports` table.

use domain::PlayerId;
use sea_orm::sea_query::Expr;
use sea_orm::{ColumnTrait, EntityTrait, IntoActiveModel, Order, QueryFilter};

use super::Store;
use super::entities::report::{Column, Entity, Model};
use super::keyset::Keyset;
use crate::error::Result;
use crate::paging::{Cursor, Page, PageRequest};

impl Store {
    pub async fn insert_report(&self, report: Model) -> Result<()> {
        Entity::insert(report.into_active_model()).exec_without_returning(&self.writes).await?;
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

    /// False when there is no such report.
    pub async fn close_report(&self, id: i64) -> Result<bool> {
        let close = Entity::update_many().col_expr(Column::IsOpen, Expr::value(false));
        Ok(close.filter(Column::Id.eq(id)).exec(&self.writes).await?.rows_affected == 1)
    }
}
