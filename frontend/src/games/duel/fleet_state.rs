//! A fleet while its owner arranges it.
//!
//! Ships stay straight and on the board. They may overlap on the way, so that no move or turn is
//! ever blocked, and the rules judge the result.

use std::rc::Rc;

use domain::{
    Cell, ShipDraft,
    duel::{DuelRules, Heading, ship_cells},
};
use yew::Reducible;

#[derive(Clone, Debug, PartialEq)]
pub struct PlacedShip {
    pub name: String,
    pub start: Cell,
    pub heading: Heading,
    pub length: i32,
}

impl PlacedShip {
    pub fn cells(&self) -> Vec<Cell> {
        ship_cells(self.start, self.heading, self.length)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct FleetLayout {
    rules: DuelRules,
    pub ships: Vec<PlacedShip>,
    pub selected: usize,
    /// Which cell of the selected ship, from its start, is held. It turns about that cell.
    held_cell: i32,
    pub hold: Hold,
    /// Whether the player has chosen the selected ship. Only then does a tap turn it.
    is_chosen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hold {
    None,
    Pointer,
    Keyboard,
}

#[derive(Clone, Copy)]
pub enum Action {
    /// Selects a ship, turns the selected one, or brings it to open water.
    Tap(Cell),
    /// Picks up a ship or puts it down. On open water, brings the selected one.
    Press(Cell),
    /// The keyboard moves, with the ship that it has picked up.
    Step(Cell),
    Grab(Cell),
    Drag(Cell),
    Select(usize),
    Rotate,
    Shuffle(u64),
}

impl FleetLayout {
    pub fn shuffled(rules: DuelRules, seed: u64) -> Self {
        let placed = |(ship, number): (ShipDraft, usize)| {
            let start = ship.cells[0];
            let is_down = ship.cells.iter().any(|cell| cell.row != start.row);
            PlacedShip {
                name: ship.name.unwrap_or_else(|| format!("Ship {number}")),
                start,
                heading: if is_down { Heading::Down } else { Heading::Across },
                length: ship.cells.len() as i32,
            }
        };
        let ships = rules.random_fleet(seed).into_iter().zip(1..).map(placed).collect();
        Self { rules, ships, selected: 0, held_cell: 0, is_chosen: false, hold: Hold::None }
    }

    /// The same ships on these cells. `None` unless each is straight, whole and on the board.
    pub fn arranged(&self, ships: &[Vec<Cell>]) -> Option<Self> {
        let sides = 0..self.rules.size();
        let is_on_board = |cell: &Cell| sides.contains(&cell.row) && sides.contains(&cell.column);
        let moved = |(ship, cells): (&PlacedShip, &Vec<Cell>)| {
            let start = *cells.first().filter(|_| cells.iter().all(is_on_board))?;
            let berths = [Heading::Across, Heading::Down].map(|heading| PlacedShip {
                start,
                heading,
                ..ship.clone()
            });
            berths.into_iter().find(|placed| placed.cells() == *cells)
        };
        let ships: Vec<_> = self.ships.iter().zip(ships).map(moved).collect::<Option<_>>()?;
        (ships.len() == self.ships.len()).then(|| Self { ships, ..self.clone() })
    }

    pub fn drafts(&self, name: impl Fn(&str) -> Option<String>) -> Vec<ShipDraft> {
        self.ships
            .iter()
            .map(|ship| ShipDraft { name: name(&ship.name), cells: ship.cells() })
            .collect()
    }

    /// Where ships overlap, the selected one is on top.
    pub fn ship_at(&self, cell: Cell) -> Option<usize> {
        let mut order = [self.selected].into_iter().chain(0..self.ships.len());
        order.find(|&index| self.ships[index].cells().contains(&cell))
    }

    pub fn overlaps(&self, index: usize) -> bool {
        let cells = self.ships[index].cells();
        let others = self.ships.iter().enumerate().filter(|&(other, _)| other != index);
        others.flat_map(|(_, ship)| ship.cells()).any(|cell| cells.contains(&cell))
    }

    /// Selects the ship on a cell and holds it there. Returns whether there is one.
    fn grab(&mut self, cell: Cell, hold: Hold) -> bool {
        self.hold = Hold::None;
        let Some(index) = self.ship_at(cell) else { return false };
        let start = self.ships[index].start;
        (self.selected, self.hold) = (index, hold);
        self.held_cell = cell.row - start.row + cell.column - start.column;
        true
    }

    /// Brings the held cell as near to `cell` as the edges allow.
    fn carry(&mut self, Cell { row, column }: Cell) {
        let (ship, size) = (&mut self.ships[self.selected], self.rules.size());
        let along = |held: i32| (held - self.held_cell).clamp(0, size - ship.length);
        ship.start = match ship.heading {
            Heading::Across => Cell::new(row, along(column)),
            Heading::Down => Cell::new(along(row), column),
        };
    }

    fn bring(&mut self, cell: Cell) {
        self.held_cell = 0;
        self.carry(cell);
    }

    fn rotate(&mut self) {
        let ship = &mut self.ships[self.selected];
        let pivot = ship.cells()[self.held_cell as usize];
        ship.heading = if ship.heading == Heading::Down { Heading::Across } else { Heading::Down };
        self.carry(pivot);
    }
}

impl Reducible for FleetLayout {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut next = Self { is_chosen: true, ..Self::clone(&self) };
        match (action, self.hold) {
            (Action::Tap(cell), _) => {
                if !next.grab(cell, Hold::None) {
                    next.bring(cell);
                } else if next.selected == self.selected && self.is_chosen {
                    next.rotate();
                }
            }
            (Action::Press(_), Hold::Keyboard) => next.hold = Hold::None,
            (Action::Press(cell), _) => {
                if !next.grab(cell, Hold::Keyboard) {
                    next.bring(cell);
                }
            }
            (Action::Grab(cell), _) => _ = next.grab(cell, Hold::Pointer),
            (Action::Step(cell), Hold::Keyboard) | (Action::Drag(cell), Hold::Pointer) => {
                next.carry(cell);
            }
            (Action::Step(_) | Action::Drag(_), _) => {}
            (Action::Select(index), _) => {
                (next.selected, next.held_cell, next.hold) = (index, 0, Hold::None);
            }
            (Action::Rotate, _) => next.rotate(),
            (Action::Shuffle(seed), _) => next = Self::shuffled(next.rules, seed),
        }
        Rc::new(next)
    }
}

#[cfg(test)]
mod tests {
    use super::{Action::*, *};

    fn at(label: &str) -> Cell {
        Cell::from_label(label).unwrap()
    }

    /// On a 5 x 5 board, from a selected ship on a1-c1 and another on a3-b3.
    fn after(actions: &[Action]) -> Rc<FleetLayout> {
        let mut layout = FleetLayout::shuffled(DuelRules::new(5, vec![3, 2]).unwrap(), 1);
        for (ship, start) in layout.ships.iter_mut().zip(["a1", "a3"]) {
            (ship.start, ship.heading) = (at(start), Heading::Across);
        }
        actions.iter().copied().fold(Rc::new(layout), Reducible::reduce)
    }

    fn ends(actions: &[Action]) -> Vec<String> {
        let ends = |cells: Vec<Cell>| format!("{}-{}", cells[0], cells[cells.len() - 1]);
        after(actions).ships.iter().map(PlacedShip::cells).map(ends).collect()
    }

    #[test]
    fn a_dragged_ship_stays_under_the_pointer_and_on_the_board() {
        assert_eq!(ends(&[Grab(at("b3")), Drag(at("d4"))]), ["a1-c1", "c4-d4"]);
        assert_eq!(ends(&[Grab(at("a1")), Drag(at("e5"))]), ["c5-e5", "a3-b3"]);
    }

    #[test]
    fn dragging_open_water_moves_nothing() {
        assert_eq!(ends(&[Grab(at("e5")), Drag(at("d4"))]), ["a1-c1", "a3-b3"]);
    }

    #[test]
    fn taps_select_then_turn_or_move() {
        assert_eq!(ends(&[Tap(at("b3"))]), ["a1-c1", "a3-b3"]);
        assert_eq!(ends(&[Tap(at("b3")), Tap(at("b3"))]), ["a1-c1", "b2-b3"]);
        assert_eq!(ends(&[Tap(at("b3")), Tap(at("c5"))]), ["a1-c1", "c5-d5"]);
    }

    #[test]
    fn the_keyboard_carries_a_ship_between_two_presses() {
        let carried = [Press(at("a3")), Step(at("a4")), Rotate, Press(at("a4")), Step(at("b4"))];

        assert_eq!(ends(&carried), ["a1-c1", "a4-a5"]);
        assert_eq!(ends(&[Select(1), Press(at("d2"))]), ["a1-c1", "d2-e2"]);
    }

    #[test]
    fn a_stored_arrangement_comes_back_unless_it_is_damaged() {
        let (fresh, crossed) = (after(&[]), after(&[Rotate]));
        let stored: Vec<_> = crossed.ships.iter().map(PlacedShip::cells).collect();
        assert_eq!(fresh.arranged(&stored).unwrap().ships, crossed.ships);

        for damaged in [vec![], vec![at("a3")], vec![at("a3"), at("b4")], vec![at("e3"), at("f3")]]
        {
            assert_eq!(fresh.arranged(&[stored[0].clone(), damaged]), None);
        }
        assert_eq!(fresh.arranged(&stored[..1]), None);
    }

    #[test]
    fn overlapping_ships_are_both_flagged_until_a_shuffle() {
        let crossed = after(&[Rotate]);
        assert!(crossed.overlaps(0) && crossed.overlaps(1));
        assert_eq!(crossed.ship_at(at("a3")), Some(0));

        let shuffled = crossed.reduce(Shuffle(7));
        assert!(!shuffled.overlaps(0));
        assert!(shuffled.rules.fleet(&shuffled.drafts(|_| None)).is_ok());
    }
}
