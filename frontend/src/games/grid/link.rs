//! A game as the query of an address. Saved games are written the same way.
//!
//! `board` is a position, and `moves` are played on it, or on an empty board without it.

use domain::{Preset, Refusal, Seat, text::excerpt};

use super::GridBoard;
use crate::{i18n, t};

const RULES: [&str; 5] = ["preset", "placement", "rows", "columns", "inARow"];
const POSITION: [&str; 4] = ["board", "moves", "currentPlayer", "winner"];

/// Why a query holds no game.
#[derive(Clone, Debug, PartialEq)]
pub enum LinkError {
    Unreadable { name: &'static str, value: String },
    Missing(&'static str),
    Impossible(Refusal),
}

impl LinkError {
    pub fn to_text(&self) -> String {
        match self {
            Self::Unreadable { name, value } => {
                let presets = Preset::ALL.into_iter().filter(|it| it.capabilities().analysis);
                let presets = presets.map(Preset::slug).collect::<Vec<_>>().join(", ");
                t!("bad-link-value", name = name, value = value, presets = presets)
            }
            Self::Missing(name) => t!("bad-link-missing", name = name),
            Self::Impossible(refusal) => i18n::refused(refusal),
        }
    }
}

impl From<Refusal> for LinkError {
    fn from(refusal: Refusal) -> Self {
        Self::Impossible(refusal)
    }
}

#[derive(Clone, Copy)]
pub struct Query<'a>(pub &'a str);

impl Query<'_> {
    pub fn names_rules(self) -> bool {
        RULES.iter().any(|name| self.text(name).is_some())
    }

    pub fn names_position(self) -> bool {
        POSITION.iter().any(|name| self.text(name).is_some())
    }

    /// The game in the link, read as one of the same kind as `like`.
    pub fn game(self, like: &GridBoard) -> Result<GridBoard, LinkError> {
        let board = self.played("moves", like)?;
        board.check_link(self)?;
        Ok(board)
    }

    /// The position after the moves that are listed under `name`.
    pub fn played(self, name: &'static str, like: &GridBoard) -> Result<GridBoard, LinkError> {
        let mut board = like.read_start(self)?;
        for play in self.list(name, |text| board.read_move(text).ok())?.unwrap_or_default() {
            board.play(&play)?;
        }
        Ok(board)
    }

    /// What `read` makes of the preset that is named. It is an error if `read` does not know it.
    pub fn preset<T>(self, read: impl Fn(Preset) -> Option<T>) -> Result<Option<T>, LinkError> {
        self.value("preset", |slug| read(Preset::from_slug(&slug.replace('_', "-"))?))
    }

    /// Each item of a comma-separated value, in lower case, as `read` understands it.
    pub fn list<T>(
        self,
        name: &'static str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<Vec<T>>, LinkError> {
        let items = |text: String| text.split(',').map(|item| parse(name, item, &read)).collect();
        self.text(name).map(items).transpose()
    }

    pub fn value<T>(
        self,
        name: &'static str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, LinkError> {
        self.text(name).map(|text| parse(name, &text, read)).transpose()
    }

    fn text(self, name: &str) -> Option<String> {
        let mut pairs = form_urlencoded::parse(self.0.trim_start_matches('?').as_bytes());
        pairs
            .find(|(key, value)| key == name && !value.is_empty())
            .map(|(_, value)| value.into_owned())
    }
}

fn parse<T>(
    name: &'static str,
    text: &str,
    read: impl Fn(&str) -> Option<T>,
) -> Result<T, LinkError> {
    read(&text.trim().to_ascii_lowercase())
        .ok_or_else(|| LinkError::Unreadable { name, value: excerpt(text).to_string() })
}

pub fn occupant(text: &str) -> Option<Option<Seat>> {
    match text {
        "0" => Some(None),
        "1" | "x" => Some(Some(Seat::First)),
        "2" | "o" => Some(Some(Seat::Second)),
        _ => None,
    }
}

pub fn digit(occupant: Option<Seat>) -> &'static str {
    match occupant {
        None => "0",
        Some(Seat::First) => "1",
        Some(Seat::Second) => "2",
    }
}

/// The position without the moves that led to it, or the whole game if its links need the moves.
pub fn of_position(board: &GridBoard) -> String {
    let Some(cells) = board.cells_link() else { return of_game(board) };
    let claim = match board.turn() {
        Some(seat) => format!("currentPlayer={}", seat.symbol()),
        None => format!("winner={}", digit(board.outcome().and_then(|outcome| outcome.winner))),
    };
    format!("{}&{cells}&{claim}", board.rules_link())
}

/// The whole game, move by move.
pub fn of_game(board: &GridBoard) -> String {
    let mut link = board.rules_link();
    if board.has_custom_start() {
        link.extend(board.after_moves(0).cells_link().map(|cells| format!("&{cells}")));
    }
    format!("{link}&moves={}", moves(board))
}

pub fn moves(board: &GridBoard) -> String {
    board.history().iter().map(|&piece| board.write_move(piece)).collect::<Vec<_>>().join(",")
}

/// The analysis board with this game on it.
pub fn to_analysis(board: &GridBoard) -> String {
    format!("/analysis?{}", of_game(board))
}
