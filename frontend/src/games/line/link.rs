//! The rules and the position of a line game in a link.

use domain::{
    Position, Preset,
    line::{LineBoard, LineRules, Placement},
};

use crate::games::grid::{
    GridBoard, GridLink,
    link::{LinkError, Query, digit, occupant},
};

/// The game of a link that names none.
pub fn default_board() -> GridBoard {
    GridBoard::new(LineBoard::new(LineRules::TIC_TAC_TOE))
}

pub fn preset_of(rules: LineRules) -> Option<Preset> {
    Preset::ALL.into_iter().find(|preset| preset.line_rules() == Some(rules))
}

impl GridLink for LineBoard {
    fn to_board(&self) -> GridBoard {
        GridBoard::new(self.clone())
    }

    fn position(&self) -> Position {
        self.clone().into()
    }

    fn rules_link(&self) -> String {
        let rules = self.rules();
        if let Some(preset) = preset_of(rules) {
            return format!("preset={}", preset.slug());
        }
        let (placement, length) = (rules.placement().slug(), rules.in_a_row());
        format!(
            "placement={placement}&rows={}&columns={}&inARow={length}",
            rules.rows(),
            rules.columns()
        )
    }

    fn read_start(&self, query: Query) -> Result<GridBoard, LinkError> {
        let base = query.preset(Preset::line_rules)?.unwrap_or(self.rules());
        let number = |name| query.value(name, |text| text.parse().ok());
        let rules = LineRules::new(
            query.value("placement", Placement::from_slug)?.unwrap_or(base.placement()),
            number("rows")?.unwrap_or(base.rows()),
            number("columns")?.unwrap_or(base.columns()),
            number("inARow")?.unwrap_or(base.in_a_row()),
        )?;
        Ok(GridBoard::new(match query.list("board", occupant)? {
            Some(cells) => Self::from_position(rules, &cells)?,
            None => Self::new(rules),
        }))
    }

    fn cells_link(&self) -> Option<String> {
        let digits: Vec<_> = self.cells().iter().map(|&cell| digit(cell)).collect();
        Some(format!("board={}", digits.join(",")))
    }

    fn check_link(&self, query: Query) -> Result<(), LinkError> {
        let turn = query.value("currentPlayer", |text| occupant(text)?)?;
        Ok(self.check_claims(turn, query.value("winner", occupant)?)?)
    }
}

#[cfg(test)]
mod tests {
    use domain::{Move, Rules};

    use super::*;
    use crate::games::grid::link::{of_game, of_position};

    fn error(query: &str) -> String {
        match Query(query).game(&default_board()).unwrap_err() {
            LinkError::Unreadable { name, value } => format!("{name}={value}"),
            LinkError::Missing(name) => name.into(),
            LinkError::Impossible(refusal) => refusal.reason.name.into(),
        }
    }

    #[test]
    fn a_position_is_tic_tac_toe_unless_the_link_says_otherwise() {
        let board = Query("?board=1%2C2,0,0,1,0,0,0,0&currentPlayer=O&winner=0&gameId=")
            .game(&default_board())
            .unwrap();

        assert_eq!(
            (board.position().rules(), board.move_count()),
            (Rules::Line(LineRules::TIC_TAC_TOE), 3)
        );
        assert_eq!(
            Query("placement=SIDES&rows=7&columns=7&inARow=4")
                .game(&default_board())
                .unwrap()
                .position()
                .rules(),
            Rules::Line(LineRules::SIDE_STACKER)
        );
    }

    #[test]
    fn a_bad_link_names_its_fault() {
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
            assert_eq!(error(query), expected, "{query}");
        }
    }

    #[test]
    fn every_position_and_game_comes_back_from_its_link() {
        let mut random = fastrand::Rng::with_seed(4);
        for placement in Placement::ALL.repeat(10) {
            let rules =
                LineRules::new(placement, random.i32(3..7), random.i32(4..7), random.i32(3..5))
                    .unwrap();
            let mut board = LineBoard::new(rules).to_board();
            while let Some(cell) = random.choice(board.playable_cells()) {
                board.play(&Move::Place(cell)).unwrap();
                assert_eq!(Query(&of_game(&board)).game(&default_board()).as_ref(), Ok(&board));

                let position = Query(&of_position(&board)).game(&default_board()).unwrap();
                assert_eq!((position.cells(), position.turn()), (board.cells(), board.turn()));
                if random.u8(..5) == 0 {
                    board = position;
                }
            }
        }
    }
}
