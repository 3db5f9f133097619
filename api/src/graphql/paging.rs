//! Pages of lists.

use async_graphql::{Context, SimpleObject};

use super::caller::ContextExt;
use super::fault::Result;
use crate::platform::paging::{Cursor, Page, PageRequest};

/// Where a page ends.
#[derive(SimpleObject)]
pub struct PageInfo {
    /// Whether there is more after `endCursor`.
    has_next_page: bool,
    /// Pass it as `after` for the next page. Null on an empty page.
    end_cursor: Option<String>,
}

impl<T> From<&Page<T>> for PageInfo {
    fn from(page: &Page<T>) -> Self {
        Self { has_next_page: page.has_next, end_cursor: page.end.map(Cursor::encode) }
    }
}

/// Defines the type of a page of each of these.
macro_rules! connections {
    ($($(#[$doc:meta])* $name:ident of $node:ty;)*) => {$(
        $(#[$doc])*
        #[derive(SimpleObject)]
        pub struct $name {
            /// The items, in the list's order.
            nodes: $crate::graphql::list::List<$node>,
            /// How to get the next page.
            page_info: $crate::graphql::paging::PageInfo,
        }

        impl<T: Into<$node>> From<$crate::platform::paging::Page<T>> for $name {
            fn from(page: $crate::platform::paging::Page<T>) -> Self {
                let page_info = (&page).into();
                Self { nodes: page.items.into_iter().map(Into::into).collect(), page_info }
            }
        }
    )*};
}

pub(super) use connections;

/// Reads the arguments of a paged field, and counts the page towards the size of the reply.
pub fn page(ctx: &Context<'_>, first: Option<i32>, after: Option<String>) -> Result<PageRequest> {
    let request = PageRequest::new(first, after)?;
    ctx.spend(20 * request.size)?;
    Ok(request)
}
