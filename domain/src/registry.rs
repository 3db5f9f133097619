//! The one list of the kinds of game, and the one list of presets.

use std::fmt;
use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

use crate::duel::{DuelBoard, DuelRules};
use crate::line::{LineBoard, LineRules};
use crate::marking::{MarkingBoard, MarkingRules};
use crate::reversi::{ReversiBoard, ReversiRules};
use crate::{Capabilities, Kind, PieceGame, Seat, Ship};

register! {
    piece_games {
        Line(LineRules, LineBoard),
        Reversi(ReversiRules, ReversiBoard),
    }
    other_games {
        Duel(DuelRules, DuelBoard),
        Marking(MarkingRules, MarkingBoard),
    }
    presets {
        TicTacToe("tic-tac-toe", "Tic-Tac-Toe", Rules::Line(LineRules::TIC_TAC_TOE)),
        Gomoku("gomoku", "Gomoku", Rules::Line(LineRules::GOMOKU)),
        SideStacker("side-stacker", "Side-Stacker", Rules::Line(LineRules::SIDE_STACKER)),
        ConnectFour("connect-four", "Connect Four", Rules::Line(LineRules::CONNECT_FOUR)),
        Battleship("battleship", "Battleship", Rules::Duel(DuelRules::classic())),
        Reversi("reversi", "Reversi", Rules::Reversi(ReversiRules {})),
    }
}

impl Rules {
    pub fn seats(&self) -> &'static [Seat] {
        self.capabilities().seats
    }

    pub fn has_two_seats(&self) -> bool {
        self.seats().len() == 2
    }

    /// How many cells the rules themselves list.
    pub fn stored_cells(&self) -> usize {
        self.listed_ships().iter().map(|ship| ship.cells.len()).sum()
    }

    /// About how many bytes of memory the rules take, beyond a few.
    pub fn footprint(&self) -> usize {
        self.listed_ships().iter().map(|ship| 100 + ship.name.len() + 40 * ship.cells.len()).sum()
    }

    /// The preset with exactly these rules.
    pub fn preset(&self) -> Option<Preset> {
        Preset::ALL.into_iter().find(|preset| preset.rules() == *self)
    }
}

impl Preset {
    pub fn from_slug(slug: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|preset| preset.slug() == slug)
    }

    pub fn capabilities(self) -> Capabilities {
        self.rules().capabilities()
    }

    /// `None` unless this is a line game.
    pub fn line_rules(self) -> Option<LineRules> {
        let Rules::Line(rules) = self.rules() else { return None };
        Some(rules)
    }
}

/// Defines [`Rules`], [`Board`], [`Position`] and [`Preset`], with every match on their variants.
macro_rules! register {
    (
        piece_games { $($piece:ident($piece_rules:ty, $piece_board:ty),)* }
        other_games { $($other:ident($other_rules:ty, $other_board:ty),)* }
        presets { $($preset:ident($slug:literal, $name:literal, $rules:expr),)* }
    ) => {
        register!(@rules $($piece($piece_rules, $piece_board))* $($other($other_rules, $other_board))*);
        register!(@enum
            /// The board of any game. Cheap to clone at any size.
            Board: Kind, $($piece($piece_board))* $($other($other_board))*
        );
        register!(@enum
            /// The board of any [`PieceGame`]. Code that uses only this links no other game.
            Position: PieceGame, $($piece($piece_board))*
        );

        impl Board {
            /// A copy of the board, if it is that of a [`PieceGame`].
            pub fn position(&self) -> Option<Position> {
                match self {
                    $(Self::$piece(board) => Some(board.clone().into()),)*
                    $(Self::$other(_))|* => None,
                }
            }
        }

        impl Position {
            /// The starting position, if the rules are those of a [`PieceGame`].
            pub fn new(rules: &Rules) -> Option<Self> {
                match rules {
                    $(Rules::$piece(rules) => Some(<$piece_board>::new(*rules).into()),)*
                    $(Rules::$other(_))|* => None,
                }
            }

            pub fn rules(&self) -> Rules {
                match self { $(Self::$piece(board) => Rules::$piece(board.rules()),)* }
            }

            /// The kind's name, and then its [`PieceGame::pack`].
            pub fn pack(&self) -> Vec<u8> {
                match self {
                    $(Self::$piece(board) => [stringify!($piece).as_bytes(), &board.pack()].concat(),)*
                }
            }

            pub fn unpack(bytes: &[u8]) -> Option<Self> {
                $(if let Some(bytes) = bytes.strip_prefix(stringify!($piece).as_bytes()) {
                    return <$piece_board>::unpack(bytes).map(Self::$piece);
                })*
                None
            }
        }

        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Preset { $($preset,)* }

        impl Preset {
            pub const ALL: [Self; [$($slug),*].len()] = [$(Self::$preset),*];

            pub fn rules(self) -> Rules {
                match self { $(Self::$preset => $rules,)* }
            }

            /// The stable name in links and in the database, such as `side-stacker`.
            pub const fn slug(self) -> &'static str {
                match self { $(Self::$preset => $slug,)* }
            }

            /// In English.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$preset => $name,)* }
            }
        }
    };

    (@rules $($kind:ident($rules:ty, $board:ty))*) => {
        /// Valid by construction, also when read from JSON.
        #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Rules { $($kind($rules),)* }

        impl Rules {
            pub fn capabilities(&self) -> Capabilities {
                match self { $(Self::$kind(_) => <$board>::capabilities(),)* }
            }

            pub(crate) fn listed_ships(&self) -> &[Ship] {
                match self { $(Self::$kind(rules) => <$board>::listed_ships(rules),)* }
            }
        }

        impl fmt::Display for Rules {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self { $(Self::$kind(rules) => rules.fmt(f),)* }
            }
        }

        impl Board {
            pub fn new(rules: &Rules) -> Self {
                match rules { $(Rules::$kind(rules) => <$board>::new(rules.clone()).into(),)* }
            }
        }
    };

    (@enum $(#[$doc:meta])* $name:ident: $trait:ident, $($kind:ident($board:ty))*) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq)]
        pub enum $name { $($kind($board),)* }

        $(impl From<$board> for $name {
            fn from(board: $board) -> Self { Self::$kind(board) }
        })*

        impl Deref for $name {
            type Target = dyn $trait;

            fn deref(&self) -> &Self::Target {
                match self { $(Self::$kind(board) => board,)* }
            }
        }

        impl DerefMut for $name {
            fn deref_mut(&mut self) -> &mut Self::Target {
                match self { $(Self::$kind(board) => board,)* }
            }
        }
    };
}
use register;
