//! Pages of lists.

use async_graphql::SimpleObject;

use super::{ChatMessage, Game, List, Player, Report, Standing};
use crate::paging::{Cursor, Page};

/// Where a page ends.
#[derive(SimpleObject)]
pub struct PageInfo {
    /// Whether there is more after `endCursor`.
    has_next_page: bool,
    /// Pass it as `after` for the next page. Null on an empty page.
    end_cursor: Option<String>,
}

macro_rules! connections {
    ($($(#[$doc:meta])* $name:ident of $node:ty;)*) => {$(
        $(#[$doc])*
        #[derive(SimpleObject)]
        pub struct $name {
            /// The items, in the list's order.
            nodes: List<$node>,
            /// How to get the next page.
            page_info: PageInfo,
        }

        impl<T: Into<$node>> From<Page<T>> for $name {
            fn from(page: Page<T>) -> Self {
                let page_info = PageInfo { has_next_page: page.has_next, end_cursor: page.end.map(Cursor::encode) };
                Self { nodes: page.items.into_iter().map(Into::into).collect(), page_info }
            }
        }
    )*};
}

connections! {
    /// A page of games.
    GameConnection of Game;
    /// A page of players.
    PlayerConnection of Player;
    /// A page of a leaderboard.
    StandingConnection of Standing;
    /// A page of a room's messages.
    ChatMessageConnection of ChatMessage;
    /// A page of reports.
    ReportConnection of Report;
}
