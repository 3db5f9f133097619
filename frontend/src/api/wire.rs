//! The schema's scalars and enums, and their counterparts in `domain`.

use serde::{Deserialize, Serialize};

/// RFC 3339.
pub type DateTime = String;

macro_rules! mirrors {
    ($($name:ident = $domain:ty { $($variant:ident)* })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "SCREAMING_SNAKE_CASE")]
        pub enum $name { $($variant),* }

        impl From<$domain> for $name {
            fn from(value: $domain) -> Self {
                type Domain = $domain;
                match value { $(Domain::$variant => Self::$variant),* }
            }
        }

        impl From<$name> for $domain {
            fn from(value: $name) -> Self {
                match value { $($name::$variant => Self::$variant),* }
            }
        }
    )*};
}

mirrors! {
    GameStatus = domain::Status { Waiting Playing Finished }
    OfferKind = domain::OfferKind { Draw Takeback Rematch }
    Placement = domain::line::Placement { Anywhere Sides Drop }
    Preset = domain::Preset { TicTacToe Gomoku SideStacker ConnectFour Battleship }
    Seat = domain::Seat { First Second }
    Side = domain::line::Side { Left Right }
    Visibility = domain::Visibility { Public Unlisted Private }
}

/// One page of a connection.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Page<Node> {
    pub nodes: Vec<Node>,
    pub page_info: PagePosition,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PagePosition {
    pub has_next_page: bool,
    pub end_cursor: Option<String>,
}

impl PagePosition {
    /// The cursor of the next page, if there is one.
    pub fn next(self) -> Option<String> {
        self.end_cursor.filter(|_| self.has_next_page)
    }
}
