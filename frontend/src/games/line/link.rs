//! A game as the query of an address. Saved games are written the same way.
//!
//! `board` is a position, and `moves` are played on it, or on an empty board without it.

use domain::{
    Computer, Preset, Refusal, Seat,
    line::{LineBoard, LineRules, Placement},
    text::excerpt,
};

use super::preset_of;
use crate::{i18n, play::opponent_field::usual_computer, t};

const RULES: [&str; 5] = ["preset", "placement", "rows", "columns", "inARow"];
const POSITION: [&str; 4] = ["board", "moves", "currentPlayer", "winner"];

/// Why a query holds no game.
#[derive(Clone, Debug, PartialEq)]
pub enum Flaw {
    Unreadable { name: &'static str, value: String },
    Missing(&'static str),
    Impossible(Refusal),
}

impl Flaw {
    pub fn to_text(&self) -> String {
        match self {
            Self::Unreadable { name, value } => t!("bad-link-value", name = name, value = value),
            Self::Missing(name) => t!("bad-link-missing", name = name),
            Self::Impossible(refusal) => i18n::refused(refusal),
        }
    }
}

impl From<Refusal> for Flaw {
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

    pub fn game(self) -> Result<LineBoard, Flaw> {
        let board = self.played("moves")?;
        board.check_claims(
            self.value("currentPlayer", |text| occupant(text)?)?,
            self.value("winner", occupant)?,
        )?;
        Ok(board)
    }

    /// The computer, if `level` or `computer` asks for it. It plays O at level 3 unless they say.
    pub fn computer(self) -> Result<Option<Computer>, Flaw> {
        let seat = self.value("computer", |text| occupant(text)?)?;
        let level = self.value("level", |text| text.parse().ok())?;
        let Some(usual) = usual_computer().filter(|_| seat.is_some() || level.is_some()) else {
            return Ok(None);
        };
        Ok(Some(Computer::new(seat.unwrap_or(usual.seat), level.unwrap_or(usual.level().into()))?))
    }

    /// The position after the moves that are listed under `name`.
    pub fn played(self, name: &'static str) -> Result<LineBoard, Flaw> {
        let rules = self.rules()?;
        let mut board = match self.list("board", occupant)? {
            Some(cells) => LineBoard::from_position(rules, &cells)?,
            None => LineBoard::new(rules),
        };
        for play in self.list(name, |text| rules.read_move(text).ok())?.unwrap_or_default() {
            board.play(&play)?;
        }
        Ok(board)
    }

    /// Each item of a comma-separated value, in lower case, as `read` understands it.
    pub fn list<T>(
        self,
        name: &'static str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<Vec<T>>, Flaw> {
        let items =
            |text: String| text.split(',').map(|item| understand(name, item, &read)).collect();
        self.text(name).map(items).transpose()
    }

    pub fn value<T>(
        self,
        name: &'static str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Flaw> {
        self.text(name).map(|text| understand(name, &text, read)).transpose()
    }

    fn rules(self) -> Result<LineRules, Flaw> {
        let preset =
            self.value("preset", |slug| Preset::from_slug(&slug.replace('_', "-"))?.line_rules())?;
        let base = preset.unwrap_or(LineRules::TIC_TAC_TOE);
        let placement = self.value("placement", Placement::from_slug)?;
        let number = |name| self.value(name, |text| text.parse().ok());
        Ok(LineRules::new(
            placement.unwrap_or(base.placement()),
            number("rows")?.unwrap_or(base.rows()),
            number("columns")?.unwrap_or(base.columns()),
            number("inARow")?.unwrap_or(base.in_a_row()),
        )?)
    }

    fn text(self, name: &str) -> Option<String> {
        let mut pairs = form_urlencoded::parse(self.0.trim_start_matches('?').as_bytes());
        pairs
            .find(|(key, value)| key == name && !value.is_empty())
            .map(|(_, value)| value.into_owned())
    }
}

fn understand<T>(
    name: &'static str,
    text: &str,
    read: impl Fn(&str) -> Option<T>,
) -> Result<T, Flaw> {
    read(&text.trim().to_ascii_lowercase())
        .ok_or_else(|| Flaw::Unreadable { name, value: excerpt(text).to_string() })
}

fn occupant(text: &str) -> Option<Option<Seat>> {
    match text {
        "0" => Some(None),
        "1" | "x" => Some(Some(Seat::First)),
        "2" | "o" => Some(Some(Seat::Second)),
        _ => None,
    }
}

fn digit(occupant: Option<Seat>) -> &'static str {
    match occupant {
        None => "0",
        Some(Seat::First) => "1",
        Some(Seat::Second) => "2",
    }
}

pub fn of_rules(rules: LineRules) -> String {
    if let Some(preset) = preset_of(rules) {
        return format!("preset={}", preset.slug());
    }
    let placement = rules.placement().slug();
    format!(
        "placement={placement}&rows={}&columns={}&inARow={}",
        rules.rows(),
        rules.columns(),
        rules.in_a_row()
    )
}

/// The position as it stands, without the moves that led to it.
pub fn of_position(board: &LineBoard) -> String {
    let claim = match board.turn() {
        Some(seat) => format!("currentPlayer={}", seat.symbol()),
        None => format!("winner={}", digit(board.outcome().and_then(|outcome| outcome.winner))),
    };
    format!("{}&board={}&{claim}", of_rules(board.rules()), cells(board))
}

/// The whole game, move by move.
pub fn of_game(board: &LineBoard) -> String {
    let rules = board.rules();
    let start = board.after_moves(0);
    let position =
        if start.piece_count() > 0 { format!("&board={}", cells(&start)) } else { String::new() };
    format!("{}{position}&moves={}", of_rules(rules), moves(board))
}

pub fn moves(board: &LineBoard) -> String {
    let moves = board.history().iter().map(|&piece| board.rules().write_move(piece));
    moves.collect::<Vec<_>>().join(",")
}

/// The analysis board with this game on it.
pub fn to_analysis(board: &LineBoard) -> String {
    format!("/analysis?{}", of_game(board))
}

fn cells(board: &LineBoard) -> String {
    board.cells().iter().map(|&cell| digit(cell)).collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use domain::Move;

    use super::*;

    fn flaw(query: &str) -> String {
        match Query(query).game().unwrap_err() {
            Flaw::Unreadable { name, value } => format!("{name}={value}"),
            Flaw::Missing(name) => name.into(),
            Flaw::Impossible(refusal) => refusal.reason.name.into(),
        }
    }

    #[test]
    fn a_position_is_tic_tac_toe_unless_the_link_says_otherwise() {
        let board =
            Query("?board=1%2C2,0,0,1,0,0,0,0&currentPlayer=O&winner=0&gameId=").game().unwrap();

        assert_eq!((board.rules(), board.piece_count()), (LineRules::TIC_TAC_TOE, 3));
        assert_eq!(
            Query("placement=SIDES&rows=7&columns=7&inARow=4").game().unwrap().rules(),
            LineRules::SIDE_STACKER
        );
    }

    #[test]
    fn a_bad_link_names_its_flaw() {
        for (query, expected) in [
            ("board=1,7,0", "board=7"),
            ("preset=battleship", "preset=battleship"),
            ("placement=up", "placement=up"),
            ("rows=many", "rows=many"),
            ("currentPlayer=0", "currentPlayer=0"),
            ("moves=a1,?", "moves=?"),
            ("rows=20", "rows-out-of-range"),
            ("board=1,0", "position-size"),
            ("board=1,1,0,0,0,0,0,0,0", "position-counts"),
            ("board=1,0,0,0,0,0,0,0,0&currentPlayer=X", "position-turn"),
            ("winner=2", "position-no-winner"),
            ("moves=a1,a1", "cell-taken"),
        ] {
            assert_eq!(flaw(query), expected, "{query}");
        }
    }

    #[test]
    fn every_position_and_game_comes_back_from_its_link() {
        let mut random = fastrand::Rng::with_seed(4);
        for placement in Placement::ALL.repeat(10) {
            let rules =
                LineRules::new(placement, random.i32(3..7), random.i32(4..7), random.i32(3..5))
                    .unwrap();
            let mut board = LineBoard::new(rules);
            while let Some(cell) = random.choice(board.playable_cells()) {
                board.play(&Move::Place(cell)).unwrap();
                assert_eq!(Query(&of_game(&board)).game().as_ref(), Ok(&board));

                let position = Query(&of_position(&board)).game().unwrap();
                assert_eq!((position.cells(), position.turn()), (board.cells(), board.turn()));
                if random.u8(..5) == 0 {
                    board = position;
                }
            }
        }
    }
}
