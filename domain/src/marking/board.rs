//! The marks on a marking board, and the ships that they sink.

use super::marks::Marks;
use super::{Mark, MarkingRules};
use crate::kind::Played;
use crate::{
    Area, Capabilities, Cell, Event, Kind, Move, MoveKind, PlayerId, Refusal, Seat, Ship, reasons,
};

/// On its own it is the whole marking board of one device.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MarkingBoard {
    rules: MarkingRules,
    marks: Marks,
    /// Follows from the marks. It is kept so that a click checks only the ship under it.
    sunk_count: usize,
}

impl MarkingBoard {
    pub fn new(rules: MarkingRules) -> Self {
        Self { rules, marks: Marks::new(), sunk_count: 0 }
    }

    pub const fn rules(&self) -> &MarkingRules {
        &self.rules
    }

    pub fn mark_at(&self, cell: Cell) -> Option<Mark> {
        self.marks.at(cell)
    }

    pub fn mark_count(&self) -> usize {
        self.marks.count()
    }

    /// The whole board.
    pub const fn area(&self) -> Area {
        Area::whole(self.rules.size(), self.rules.size())
    }

    /// Refuses an area that is upside down or reaches off the board.
    pub fn check_area(&self, area: Area) -> Result<(), Refusal> {
        if !self.area().contains(area.top_left) || !self.area().contains(area.bottom_right) {
            return Err(reasons::AREA_OFF_BOARD.with("max", self.rules.size() - 1));
        }
        reasons::AREA_INVERTED.when(area != Area::between(area.top_left, area.bottom_right))
    }

    /// The cells that are not empty, in row order.
    pub fn marks_in(&self, area: Area) -> impl Iterator<Item = (Cell, Mark)> {
        self.marks.within(area)
    }

    /// The ships with a cell in the area, in the order of the list.
    pub fn ships_in(&self, area: Area) -> impl Iterator<Item = &Ship> {
        let ships = self.rules.ships().iter();
        ships.filter(move |ship| ship.cells.iter().any(|&cell| area.contains(cell)))
    }

    pub fn ship_at(&self, cell: Cell) -> Option<&Ship> {
        self.rules.ship_at(cell).map(|index| &self.rules.ships()[index])
    }

    /// A ship is sunk exactly while all its cells are red.
    pub fn is_sunk(&self, ship: &Ship) -> bool {
        ship.cells.iter().all(|&cell| self.mark_at(cell) == Some(Mark::Red))
    }

    pub const fn sunk_count(&self) -> usize {
        self.sunk_count
    }

    pub fn all_sunk(&self) -> bool {
        self.sunk_count == self.rules.ships().len()
    }

    /// Turns empty to white, white to red and red to empty, and returns the new mark.
    pub fn cycle(&mut self, cell: Cell) -> Result<Option<Mark>, Refusal> {
        let mark = self.next_mark(cell);
        self.set(cell, mark).map(|()| mark)
    }

    pub fn set(&mut self, cell: Cell, mark: Option<Mark>) -> Result<(), Refusal> {
        self.check_cell(cell)?;
        self.sunk_count -= self.sunk_at(cell);
        self.marks.set(cell, mark);
        self.sunk_count += self.sunk_at(cell);
        Ok(())
    }

    pub fn reset(&mut self) {
        *self = Self::new(self.rules.clone());
    }

    fn next_mark(&self, cell: Cell) -> Option<Mark> {
        match self.mark_at(cell) {
            None => Some(Mark::White),
            Some(Mark::White) => Some(Mark::Red),
            Some(Mark::Red) => None,
        }
    }

    /// 1 if a sunk ship lies on this cell, otherwise 0.
    fn sunk_at(&self, cell: Cell) -> usize {
        usize::from(self.ship_at(cell).is_some_and(|ship| self.is_sunk(ship)))
    }

    /// Refuses a cell that is off the board.
    pub fn check_cell(&self, cell: Cell) -> Result<(), Refusal> {
        cell.check_within(self.rules.size(), self.rules.size())
    }
}

impl Kind for MarkingBoard {
    type Rules = MarkingRules;

    fn capabilities() -> Capabilities {
        Capabilities {
            seats: &[Seat::First],
            clocks: false,
            ratings: false,
            computer: false,
            takebacks: false,
            analysis: false,
            seat_takeover: false,
            reset: true,
            hidden_information: false,
            unbounded: true,
            first_move_time: 0,
        }
    }

    fn listed_ships(rules: &MarkingRules) -> &[Ship] {
        rules.ships()
    }

    fn turn(&self) -> Option<Seat> {
        None
    }

    fn has_moved(&self, seat: Seat) -> bool {
        seat == Seat::First && self.mark_count() > 0
    }

    fn move_kind(&self) -> MoveKind {
        MoveKind::Mark
    }

    fn legal_cells(&self) -> Vec<Cell> {
        self.area().cells().collect()
    }

    fn decide(&self, _: Seat, _: PlayerId, play: &Move) -> Result<Played, Refusal> {
        let &Move::Mark(cell) = play else {
            return Err(reasons::WRONG_KIND_OF_MOVE.with("moves", "mark"));
        };
        self.check_cell(cell)?;
        Ok((Event::CellMarked { cell, mark: self.next_mark(cell) }, None))
    }

    fn evolve(&mut self, event: &Event) -> Option<()> {
        match event {
            Event::CellMarked { cell, mark } => self.set(*cell, *mark).ok()?,
            Event::BoardReset {} => self.reset(),
            other if other.is_move() => return None,
            _ => {}
        }
        Some(())
    }

    fn move_text(&self) -> Vec<String> {
        Vec::new()
    }

    fn save(&self) -> Option<Vec<u64>> {
        Some(self.marks.save())
    }

    fn restore(&mut self, saved: &[u64]) -> Option<()> {
        self.marks = Marks::restore(saved, self.rules.size())?;
        self.sunk_count = self.rules.ships().iter().filter(|ship| self.is_sunk(ship)).count();
        Some(())
    }
}
