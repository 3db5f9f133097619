//! Positions that arrive without their moves, as in a link.

use super::{LineBoard, LineRules, Piece, Placement};
use crate::{Cell, Refusal, Seat, reasons};

/// How many dead ends the search for an order of turns may meet before it accepts the
/// position unchecked.
const MAX_DEAD_ENDS: usize = 1_000;

impl LineBoard {
    /// The position with these cells, row by row, or what makes it impossible.
    pub fn from_position(rules: LineRules, cells: &[Option<Seat>]) -> Result<Self, Refusal> {
        let mut board = Self::new(rules);
        if cells.len() != board.cells().len() {
            let refusal = reasons::POSITION_SIZE.with("count", cells.len());
            return Err(refusal.with("expected", board.cells().len()));
        }
        rules.cells().zip(cells).for_each(|(cell, &content)| board.set(cell, content));

        let [first, second] = Seat::BOTH.map(|seat| board.cells_of(seat).count());
        if first != second && first != second + 1 {
            return Err(reasons::POSITION_COUNTS.with("first", first).with("second", second));
        }
        let is_floating = |&cell: &Cell| board.at(cell).is_some() && !board.is_supported(cell);
        if let Some(cell) = rules.cells().find(is_floating) {
            return Err(reasons::POSITION_FLOATING.at(cell));
        }
        if first > 0 {
            board.find_last_move()?;
        }
        Ok(board)
    }

    /// Checks what a link says about this position. In a finished game anyone may be named as
    /// the current player, since nobody is.
    pub fn check_claims(
        &self,
        turn: Option<Seat>,
        winner: Option<Option<Seat>>,
    ) -> Result<(), Refusal> {
        if let (Some(claimed), Some(actual)) = (turn, self.turn())
            && claimed != actual
        {
            return Err(reasons::POSITION_TURN.with("player", actual.symbol()));
        }
        match self.outcome().and_then(|outcome| outcome.winner) {
            actual if winner.is_none_or(|claimed| claimed == actual) => Ok(()),
            Some(seat) => Err(reasons::POSITION_WINNER.with("player", seat.symbol())),
            None => Err(reasons::POSITION_NO_WINNER.into()),
        }
    }

    /// Finds a last move that a legal game could have made, and takes the outcome from it.
    fn find_last_move(&mut self) -> Result<(), Refusal> {
        let seat = Seat::after(self.piece_count() - 1);
        if self.has_line(seat.other()) {
            reasons::POSITION_TWO_WINNERS.when(self.has_line(seat))?;
            return Err(reasons::POSITION_PLAYED_ON.with("player", seat.other().symbol()));
        }
        let mut refusal = match self.has_line(seat) {
            true => reasons::POSITION_PLAYED_ON.with("player", seat.symbol()),
            false => reasons::POSITION_UNREACHABLE.into(),
        };
        let mut dead_ends = Vec::new();
        for cell in self.removable(seat) {
            let mut before = self.clone();
            before.set(cell, None);
            if before.has_line(seat) {
                continue;
            }
            if before.can_be_unplayed(&mut dead_ends) {
                self.set_outcome(before.outcome_after(Piece { seat, cell, side: None }));
                return Ok(());
            }
            refusal = reasons::POSITION_UNREACHABLE.into();
        }
        Err(refusal)
    }

    /// Whether the sides can take their pieces off in turn. `dead_ends` is kept sorted.
    fn can_be_unplayed(&mut self, dead_ends: &mut Vec<Vec<Option<Seat>>>) -> bool {
        if self.piece_count() == 0 || dead_ends.len() >= MAX_DEAD_ENDS {
            return true;
        }
        let find = |known: &[Vec<_>], cells: &[_]| known.binary_search_by(|end| end[..].cmp(cells));
        if find(dead_ends, self.cells()).is_ok() {
            return false;
        }
        let seat = Seat::after(self.piece_count() - 1);
        let possible = self.removable(seat).into_iter().any(|cell| {
            self.set(cell, None);
            let possible = self.can_be_unplayed(dead_ends);
            self.set(cell, Some(seat));
            possible
        });
        if !possible && let Err(place) = find(dead_ends, self.cells()) {
            dead_ends.insert(place, self.cells().to_vec());
        }
        possible
    }

    /// The pieces of `seat` that no other piece needs to rest on.
    fn removable(&self, seat: Seat) -> Vec<Cell> {
        let is_free = |&cell: &Cell| match self.rules().placement() {
            Placement::Anywhere => true,
            Placement::Drop => self.at(cell.step((-1, 0))).is_none(),
            Placement::Sides => {
                let is_gap = |column| self.is_empty(Cell::new(cell.row, column));
                is_gap(cell.column - 1)
                    || is_gap(cell.column + 1)
                    || !(0..self.rules().columns()).any(is_gap)
            }
        };
        self.cells_of(seat).filter(is_free).collect()
    }

    fn cells_of(&self, seat: Seat) -> impl Iterator<Item = Cell> {
        self.rules().cells().filter(move |&cell| self.at(cell) == Some(seat))
    }

    fn has_line(&self, seat: Seat) -> bool {
        self.cells_of(seat).any(|cell| self.lines_through(cell, seat).next().is_some())
    }
}
