//! The `reports` table.

use domain::PlayerId;
use sea_orm::prelude::async_trait::async_trait;
use sea_orm::sea_query::{Expr, OnConflict};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, IntoActiveModel, Order, QueryFilter};
use serde_json::json;

use self::report::{Column, Entity, Model};
use crate::accounts::{Export, PlayerData};
use crate::platform::error::Result;
use crate::platform::paging::{Cursor, Page, PageRequest};
use crate::platform::store::{Keyset, Store, Transaction, entity, execute};

entity! {
    report "reports" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub id: i64,
        pub reporter: i64,
        pub subject: i64,
        pub message_id: Option<i64>,
        pub note: String,
        pub created_at: i64,
        pub is_open: bool,
    }
}

pub struct ReportTable(pub Store);

impl ReportTable {
    /// Opens the report with the same id again, if there is one.
    pub async fn insert_report(&self, report: Model) -> Result<()> {
        let reopen = OnConflict::column(Column::Id).update_column(Column::IsOpen).to_owned();
        Entity::insert(report.into_active_model())
            .on_conflict(reopen)
            .exec_without_returning(&self.0.writes)
            .await?;
        Ok(())
    }

    /// Oldest first.
    pub async fn open_reports(&self, request: PageRequest) -> Result<Page<Model>> {
        let reports = Entity::find().filter(Column::IsOpen.eq(true));
        let cursor = |report: &Model| Cursor(report.created_at, report.id);
        self.0
            .page(
                reports,
                Keyset::new([Column::CreatedAt, Column::Id], Order::Asc, cursor),
                request,
            )
            .await
    }

    /// False when there is no such report. One whose reporter has deleted their account is erased.
    pub async fn close_report(&self, id: i64) -> Result<bool> {
        let db = self.0.writes.begin().await?;
        let close = Entity::update_many().col_expr(Column::IsOpen, Expr::value(false));
        let exists = close.filter(Column::Id.eq(id)).exec(&db).await?.rows_affected == 1;
        let erase = "DELETE FROM reports WHERE id = $1
            AND EXISTS (SELECT 1 FROM players WHERE players.id = reporter AND name IS NULL)";
        db.execute_raw(self.0.sql(erase, [id.into()])).await?;
        db.commit().await?;
        Ok(exists)
    }
}

#[async_trait]
impl PlayerData for ReportTable {
    async fn export(&self, player: PlayerId, export: &mut Export) -> Result<()> {
        let reports = Entity::find().filter(Column::Reporter.eq(player.bits())).all(&self.0.reads);
        let reports = reports.await?.into_iter().map(|it| {
            json!({ "player": PlayerId::from_bits(it.subject), "note": it.note, "createdAt": it.created_at })
        });
        export.set("reports", &reports.collect::<Vec<_>>());
        Ok(())
    }

    /// An open report is about someone else, so it stays until a moderator closes it.
    async fn erase(&self, db: &Transaction, player: PlayerId) -> Result<()> {
        let erase = "DELETE FROM reports WHERE subject = $1 OR (reporter = $1 AND NOT is_open)";
        execute(db, erase, [player.bits().into()]).await?;
        Ok(())
    }
}
