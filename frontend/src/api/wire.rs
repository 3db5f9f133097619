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
    Seat = domain::Seat { First Second }
    Side = domain::line::Side { Left Right }
    Visibility = domain::Visibility { Public Unlisted Private }
}

/// The enums whose counterparts are only on the server.
macro_rules! enums {
    ($($name:ident { $($variant:ident)* })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "SCREAMING_SNAKE_CASE")]
        pub enum $name { $($variant),* }
    )*};
}

enums! {
    Admission { Everyone People Bots }
    AnalysisAccess { Everyone Members Nobody }
    GameOrder { Newest LastFinished FirstFinished }
    GameResult { Won Drawn Lost }
    SeatChoice { Random First Second }
    NotificationKind { Invitation YourTurn TimeRunningOut GameOver TournamentStarting }
    SiteAccess { Anyone Members Invited }
    TournamentFormat { Arena Swiss RoundRobin }
    TournamentStatus { Open Running Finished Cancelled }
}

/// Its name in the schema is its slug in capitals, such as `CONNECT_FOUR`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Preset(pub domain::Preset);

impl From<Preset> for String {
    fn from(preset: Preset) -> Self {
        preset.0.slug().to_ascii_uppercase().replace('-', "_")
    }
}

impl TryFrom<String> for Preset {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let slug = name.to_ascii_lowercase().replace('_', "-");
        domain::Preset::from_slug(&slug).map(Self).ok_or_else(|| format!("unknown preset {name}"))
    }
}

impl From<domain::Preset> for Preset {
    fn from(preset: domain::Preset) -> Self {
        Self(preset)
    }
}

impl From<Preset> for domain::Preset {
    fn from(preset: Preset) -> Self {
        preset.0
    }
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
