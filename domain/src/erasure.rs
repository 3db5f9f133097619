//! Takes the names that a deleted player gave to a game and to ships out of its events.

use std::sync::Arc;

use crate::duel::{DuelRules, Fleet};
use crate::marking::MarkingRules;
use crate::{Event, PlayerId, Rules, Seat, Settings, Ship, ShipDraft};

/// What to erase from one game.
pub struct Erasure {
    player: PlayerId,
    seat: Option<Seat>,
    game_name: Option<String>,
    /// The names that ships get by default, which say nothing about anyone.
    classic_names: Vec<String>,
}

impl Erasure {
    /// `seat` is where the player still sits. `game_name` replaces a name that they gave the game.
    pub fn new(player: PlayerId, seat: Option<Seat>, game_name: Option<String>) -> Self {
        let classic = DuelRules::classic().random_fleet(0).into_iter();
        Self { player, seat, game_name, classic_names: classic.filter_map(|it| it.name).collect() }
    }

    /// `None` for an event with nothing to erase.
    pub fn rewrite(&self, event: &Event) -> Option<Event> {
        let mut rewritten = event.clone();
        match &mut rewritten {
            Event::GameCreated(settings) => self.erase_settings(Arc::make_mut(settings)),
            Event::FleetPlaced { owner, fleet: Some(fleet), .. } if *owner == self.player => {
                self.erase_fleet(fleet);
            }
            Event::ShotFired { seat, sunk: Some(ship), .. } if self.seat == Some(seat.other()) => {
                *ship = self.unnamed(ship);
            }
            Event::GameFinished { revealed: Some(fleets), .. } => {
                self.erase_fleet(fleets[self.seat?].as_mut()?);
            }
            _ => {}
        }
        (rewritten != *event).then_some(rewritten)
    }

    fn erase_settings(&self, settings: &mut Settings) {
        if let Some(name) = &self.game_name {
            settings.name.clone_from(name);
        }
        if let Rules::Marking(rules) = &mut settings.rules
            && settings.creator == self.player
        {
            let draft = |ship: &Ship| ShipDraft {
                name: self.classic_names.contains(&ship.name).then(|| ship.name.clone()),
                cells: ship.cells.clone(),
            };
            *rules = MarkingRules::new(rules.size(), rules.ships().iter().map(draft).collect())
                .expect("only the names differ from rules that were valid");
        }
    }

    fn erase_fleet(&self, fleet: &mut Fleet) {
        *fleet = fleet.iter().map(|ship| self.unnamed(ship)).collect();
    }

    fn unnamed(&self, ship: &Ship) -> Ship {
        let name = if self.classic_names.contains(&ship.name) { &ship.name } else { "Ship" };
        Ship { name: name.into(), cells: ship.cells.clone() }
    }
}
