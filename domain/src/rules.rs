//! The kinds of game, and their presets.

use serde::{Deserialize, Serialize};

use crate::Seat;
use crate::duel::DuelRules;
use crate::line::LineRules;
use crate::marking::MarkingRules;

/// Valid by construction, also when read from JSON.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rules {
    Line(LineRules),
    Duel(DuelRules),
    Marking(MarkingRules),
}

impl Rules {
    pub fn seats(&self) -> &'static [Seat] {
        match self {
            Self::Line(_) | Self::Duel(_) => &Seat::BOTH,
            Self::Marking(_) => &[Seat::First],
        }
    }

    pub fn has_two_seats(&self) -> bool {
        self.seats().len() == 2
    }

    /// How many cells the rules themselves list: a measure of their size in memory.
    pub fn stored_cells(&self) -> usize {
        match self {
            Self::Line(_) | Self::Duel(_) => 0,
            Self::Marking(rules) => rules.ships().iter().map(|ship| ship.cells.len()).sum(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Preset {
    TicTacToe,
    Gomoku,
    SideStacker,
    ConnectFour,
    Battleship,
}

impl Preset {
    pub const ALL: [Self; 5] =
        [Self::TicTacToe, Self::Gomoku, Self::SideStacker, Self::ConnectFour, Self::Battleship];

    pub fn rules(self) -> Rules {
        self.line_rules().map_or_else(|| Rules::Duel(DuelRules::classic()), Rules::Line)
    }

    /// `None` for Battleship.
    pub const fn line_rules(self) -> Option<LineRules> {
        match self {
            Self::TicTacToe => Some(LineRules::TIC_TAC_TOE),
            Self::Gomoku => Some(LineRules::GOMOKU),
            Self::SideStacker => Some(LineRules::SIDE_STACKER),
            Self::ConnectFour => Some(LineRules::CONNECT_FOUR),
            Self::Battleship => None,
        }
    }

    /// The stable name in links and in the database, such as `side-stacker`.
    pub const fn slug(self) -> &'static str {
        match self {
            Self::TicTacToe => "tic-tac-toe",
            Self::Gomoku => "gomoku",
            Self::SideStacker => "side-stacker",
            Self::ConnectFour => "connect-four",
            Self::Battleship => "battleship",
        }
    }

    pub fn from_slug(slug: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|preset| preset.slug() == slug)
    }
}
