//! Placing fleets and firing.

use super::{DuelRules, Fleet, Shot, Waters};
use crate::board::check_on_board;
use crate::{
    Area, BySeat, Cell, Event, Move, Outcome, OutcomeReason, PlayerId, Refusal, Seat, reasons,
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DuelBoard {
    rules: DuelRules,
    waters: BySeat<Waters>,
    is_over: bool,
}

impl DuelBoard {
    pub fn new(rules: DuelRules) -> Self {
        Self { rules, waters: BySeat::default(), is_over: false }
    }

    pub const fn rules(&self) -> &DuelRules {
        &self.rules
    }

    /// Where the ships of `seat` lie.
    pub fn waters(&self, seat: Seat) -> &Waters {
        &self.waters[seat]
    }

    pub fn has_both_fleets(&self) -> bool {
        self.waters.0.iter().all(Waters::is_fleet_placed)
    }

    /// Who fires next. `None` while fleets are being placed, and after the end.
    pub fn turn(&self) -> Option<Seat> {
        let shots = self.waters.0.iter().map(|waters| waters.shots.len()).sum();
        (self.has_both_fleets() && !self.is_over).then_some(Seat::after(shots))
    }

    /// Every shot with the seat that fired it, oldest first.
    pub fn volleys(&self) -> impl Iterator<Item = (Seat, Shot)> {
        (0..).map_while(|number| {
            let seat = Seat::after(number);
            Some((seat, *self.waters[seat.other()].shots().get(number / 2)?))
        })
    }

    /// Refuses a cell that `seat` cannot fire at. It needs nothing hidden, so it works on a view.
    pub fn check_target(&self, seat: Seat, cell: Cell) -> Result<(), Refusal> {
        reasons::FLEETS_NOT_PLACED.when(!self.has_both_fleets())?;
        check_on_board(cell, self.rules.size(), self.rules.size())?;
        match self.waters[seat.other()].shot_at(cell) {
            Some(_) => Err(reasons::ALREADY_FIRED.at(cell)),
            None => Ok(()),
        }
    }

    /// Where `seat` can fire, row by row.
    pub fn targets(&self, seat: Seat) -> Vec<Cell> {
        let size = self.rules.size();
        let cells = Area::whole(size, size).cells();
        cells.filter(|&cell| self.check_target(seat, cell).is_ok()).collect()
    }

    pub(crate) fn decide(
        &self,
        seat: Seat,
        owner: PlayerId,
        play: &Move,
    ) -> Result<(Event, Option<Outcome>), Refusal> {
        match play {
            Move::PlaceFleet(ships) => {
                reasons::FLEET_ALREADY_PLACED.when(self.waters[seat].is_fleet_placed())?;
                let fleet = Some(self.rules.fleet(ships)?);
                Ok((Event::FleetPlaced { seat, owner, fleet }, None))
            }
            &Move::Fire(cell) => {
                self.check_target(seat, cell)?;
                let target = &self.waters[seat.other()];
                let (result, sunk) = target.resolve(cell);
                let is_last = target.sunk.len() + 1 == self.rules.ship_lengths().len();
                let outcome = (sunk.is_some() && is_last)
                    .then(|| Outcome::won(seat, OutcomeReason::FleetSunk));
                Ok((Event::ShotFired { seat, shot: Shot { cell, result }, sunk }, outcome))
            }
            _ => Err(reasons::WRONG_KIND_OF_MOVE.with("moves", "placeFleet, fire")),
        }
    }

    pub(crate) fn evolve(&mut self, event: &Event) -> Option<()> {
        match event {
            Event::FleetPlaced { seat, owner, fleet } if !self.waters[*seat].is_fleet_placed() => {
                self.waters[*seat].owner = Some(*owner);
                self.waters[*seat].fleet.clone_from(fleet);
            }
            Event::ShotFired { seat, shot, sunk } if self.turn() == Some(*seat) => {
                self.check_target(*seat, shot.cell).ok()?;
                let target = &mut self.waters[seat.other()];
                target.shots.push(*shot);
                target.sunk.extend(sunk.clone());
            }
            Event::PlayerLeft { seat } => self.waters[*seat] = Waters::default(),
            Event::GameFinished { revealed: None, .. } => return None,
            Event::GameFinished { revealed: Some(fleets), .. } => {
                for (waters, fleet) in self.waters.0.iter_mut().zip(fleets.0.clone()) {
                    waters.fleet = fleet;
                }
                self.is_over = true;
            }
            other if other.is_move() => return None,
            _ => {}
        }
        Some(())
    }

    pub(crate) fn fleets(&self) -> BySeat<Option<Fleet>> {
        BySeat(Seat::BOTH.map(|seat| self.waters[seat].fleet.clone()))
    }

    pub(crate) fn has_fleet_of(&self, player: PlayerId) -> bool {
        self.waters.0.iter().any(|waters| waters.owner == Some(player))
    }

    pub(crate) fn hide_from(&mut self, viewer: Option<PlayerId>) {
        for waters in &mut self.waters.0 {
            if !self.is_over && waters.owner != viewer {
                waters.fleet = None;
            }
        }
    }
}
