//! Reads one page of a list that is sorted by a column, with an id to break ties.

use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{
    EntityTrait, Order, QueryFilter, QueryOrder, QuerySelect, QueryTrait, Select, Value,
};

use super::Store;
use crate::platform::error::Result;
use crate::platform::paging::{Cursor, Page, PageRequest};

pub struct Keyset<E: EntityTrait> {
    pub columns: [E::Column; 2],
    pub order: Order,
    pub cursor: fn(&E::Model) -> Cursor,
    /// The first column's value from the first half of a cursor.
    pub value: fn(i64) -> Value,
}

impl<E: EntityTrait> Keyset<E> {
    pub fn new(columns: [E::Column; 2], order: Order, cursor: fn(&E::Model) -> Cursor) -> Self {
        Self { columns, order, cursor, value: Value::from }
    }
}

impl Store {
    pub async fn page<E: EntityTrait>(
        &self,
        rows: Select<E>,
        keyset: Keyset<E>,
        request: PageRequest,
    ) -> Result<Page<E::Model>> {
        let Keyset { columns, order, cursor, value } = keyset;
        let beyond = |Cursor(key, id)| {
            let row = Expr::tuple(columns.map(Expr::col));
            let last = Expr::tuple([Expr::value(value(key)), Expr::value(id)]);
            if order == Order::Asc { row.gt(last) } else { row.lt(last) }
        };
        let rows = rows
            .apply_if(request.after.map(beyond), QueryFilter::filter)
            .order_by(columns[0], order.clone())
            .order_by(columns[1], order)
            .limit(request.limit());
        Ok(request.page(rows.all(&self.reads).await?, cursor))
    }
}
