//! The computer's fleet and shots in a Battleship duel.

mod target_grid;
mod targeting;

use domain::duel::{DuelBoard, DuelRules};
use domain::{Cell, Move, Seat, ShipDraft};
use fastrand::Rng;

use crate::{Level, move_rng};
use target_grid::TargetGrid;

/// How many random fleets each level chooses its own from.
const FLEETS_COMPARED: [usize; 8] = [1, 1, 1, 2, 2, 3, 4, 6];

/// The fleet of `seat` if it has none yet, or else its shot.
///
/// It reads only the shots and the sunk ships, even from a board that shows more. The fleet
/// follows from `seed`, so keep that from the opponent.
pub fn choose(board: &DuelBoard, seat: Seat, level: Level, seed: u64) -> Option<Move> {
    if !board.grid(seat).is_fleet_placed() {
        return fleet(board.rules(), level, &mut move_rng(!seed, 0)).map(Move::PlaceFleet);
    }
    let target = board.grid(seat.other());
    let mut rng = move_rng(seed, target.shots().len());
    targeting::aim(&TargetGrid::new(board.rules(), target), level, &mut rng).map(Move::Fire)
}

/// Prefers ships that do not touch, since the hunt for one would find the other.
fn fleet(rules: &DuelRules, level: Level, rng: &mut Rng) -> Option<Vec<ShipDraft>> {
    let fleets = (0..level.of(&FLEETS_COMPARED)).map(|_| rules.random_fleet(rng.u64(..)));
    fleets.min_by_key(|ships| contacts(ships))
}

fn contacts(ships: &[ShipDraft]) -> usize {
    let touch = |a: &Cell, b: &Cell| a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1;
    let with_earlier = |(place, ship): (usize, &ShipDraft)| {
        let earlier = ships[..place].iter().flat_map(|other| &other.cells);
        earlier.filter(|a| ship.cells.iter().any(|b| touch(a, b))).count()
    };
    ships.iter().enumerate().map(with_earlier).sum()
}
