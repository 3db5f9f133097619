//! Placing fleets and firing.

use inherent::inherent;

use super::{DuelRules, Fleet, PlayerGrid, Shot};
use crate::kind::Played;
use crate::{
    Area, BySeat, Capabilities, Cell, Event, Kind, MINUTE, Move, MoveKind, Outcome, OutcomeReason,
    PlayerId, Refusal, Seat, reasons, record, text,
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DuelBoard {
    rules: DuelRules,
    grids: BySeat<PlayerGrid>,
    is_over: bool,
}

impl DuelBoard {
    pub fn new(rules: DuelRules) -> Self {
        Self { rules, grids: BySeat::default(), is_over: false }
    }

    pub const fn rules(&self) -> &DuelRules {
        &self.rules
    }

    /// Where the ships of `seat` lie.
    pub fn grid(&self, seat: Seat) -> &PlayerGrid {
        &self.grids[seat]
    }

    pub fn has_both_fleets(&self) -> bool {
        self.grids.0.iter().all(PlayerGrid::is_fleet_placed)
    }

    /// Every shot with the seat that fired it, oldest first.
    pub fn shots(&self) -> impl Iterator<Item = (Seat, Shot)> {
        (0..).map_while(|number| {
            let seat = Seat::after(number);
            Some((seat, *self.grids[seat.other()].shots().get(number / 2)?))
        })
    }

    /// Refuses a cell that `seat` cannot fire at. It needs nothing hidden, so it works on a view.
    pub fn check_target(&self, seat: Seat, cell: Cell) -> Result<(), Refusal> {
        reasons::FLEETS_NOT_PLACED.when(!self.has_both_fleets())?;
        cell.check_within(self.rules.size(), self.rules.size())?;
        match self.grids[seat.other()].shot_at(cell) {
            Some(_) => Err(reasons::ALREADY_FIRED.at(cell)),
            None => Ok(()),
        }
    }
}

#[inherent]
impl Kind for DuelBoard {
    type Rules = DuelRules;

    pub fn capabilities() -> Capabilities {
        Capabilities {
            seats: &Seat::BOTH,
            clocks: true,
            ratings: true,
            computer: true,
            takebacks: false,
            analysis: false,
            seat_takeover: false,
            reset: false,
            hidden_information: true,
            unbounded: false,
            first_move_time: 3 * MINUTE,
        }
    }

    /// Who fires next. `None` while fleets are being placed, and after the end.
    pub fn turn(&self) -> Option<Seat> {
        let shots = self.grids.0.iter().map(|grid| grid.shots.len()).sum();
        (self.has_both_fleets() && !self.is_over).then_some(Seat::after(shots))
    }

    pub fn awaits(&self, seat: Seat) -> bool {
        !self.has_moved(seat) || self.turn() == Some(seat)
    }

    pub fn has_moved(&self, seat: Seat) -> bool {
        self.grids[seat].is_fleet_placed()
    }

    pub fn move_kind(&self) -> MoveKind {
        if self.has_both_fleets() { MoveKind::Fire } else { MoveKind::PlaceFleet }
    }

    pub fn legal_cells(&self) -> Vec<Cell> {
        let (Some(seat), size) = (self.turn(), self.rules.size()) else { return Vec::new() };
        let cells = Area::whole(size, size).cells();
        cells.filter(|&cell| self.check_target(seat, cell).is_ok()).collect()
    }

    pub fn decide(&self, seat: Seat, owner: PlayerId, play: &Move) -> Result<Played, Refusal> {
        match play {
            Move::PlaceFleet(ships) => {
                text::check_ship_names(ships.iter().map(|ship| ship.name.as_deref()))?;
                reasons::FLEET_ALREADY_PLACED.when(self.grids[seat].is_fleet_placed())?;
                let fleet = Some(self.rules.fleet(ships)?);
                Ok((Event::FleetPlaced { seat, owner, fleet }, None))
            }
            &Move::Fire(cell) => {
                self.check_target(seat, cell)?;
                let target = &self.grids[seat.other()];
                let (result, sunk) = target.resolve(cell);
                let is_last = target.sunk.len() + 1 == self.rules.ship_lengths().len();
                let outcome = (sunk.is_some() && is_last)
                    .then(|| Outcome::won(seat, OutcomeReason::FleetSunk));
                Ok((Event::ShotFired { seat, shot: Shot { cell, result }, sunk }, outcome))
            }
            _ => Err(reasons::WRONG_KIND_OF_MOVE.with("moves", "placeFleet, fire")),
        }
    }

    pub fn evolve(&mut self, event: &Event) -> Option<()> {
        match event {
            Event::FleetPlaced { seat, owner, fleet } if !self.grids[*seat].is_fleet_placed() => {
                self.grids[*seat].owner = Some(*owner);
                self.grids[*seat].fleet.clone_from(fleet);
            }
            Event::ShotFired { seat, shot, sunk } if self.turn() == Some(*seat) => {
                self.check_target(*seat, shot.cell).ok()?;
                let target = &mut self.grids[seat.other()];
                target.shots.push(*shot);
                target.sunk.extend(sunk.clone());
            }
            Event::PlayerLeft { seat } => self.grids[*seat] = PlayerGrid::default(),
            Event::GameFinished { revealed: None, .. } => return None,
            Event::GameFinished { revealed: Some(fleets), .. } => {
                for (grid, fleet) in self.grids.0.iter_mut().zip(fleets.0.clone()) {
                    grid.fleet = fleet;
                }
                self.is_over = true;
            }
            other if other.is_move() => return None,
            _ => {}
        }
        Some(())
    }

    /// Only the shots, so that no fleet is ever written.
    pub fn move_text(&self) -> Vec<String> {
        record::numbered(&self.shots().map(|(_, shot)| shot.to_string()).collect::<Vec<_>>())
    }

    pub fn secrets(&self) -> Option<BySeat<Option<Fleet>>> {
        Some(BySeat(Seat::BOTH.map(|seat| self.grids[seat].fleet.clone())))
    }

    pub fn has_secret_of(&self, player: PlayerId) -> bool {
        self.grids.0.iter().any(|grid| grid.owner == Some(player))
    }

    pub fn hide_from(&mut self, viewer: Option<PlayerId>) {
        for grid in &mut self.grids.0 {
            if !self.is_over && grid.owner != viewer {
                grid.fleet = None;
            }
        }
    }
}
