//! A duel as it stood after any number of shots, from what the viewer knows now.

use domain::{
    Cell, Seat, Ship,
    duel::{DuelBoard, Shot, ShotResult},
};

/// One player's waters at a moment of the duel.
#[derive(Clone, Debug, PartialEq)]
pub struct GridState {
    pub size: i32,
    /// The ships that can be seen, each with whether it is sunk.
    pub ships: Vec<(Ship, bool)>,
    pub shots: Vec<Shot>,
    /// The length of each ship of the fleet, seen or not, and whether it is sunk.
    pub fleet: Vec<(i32, bool)>,
}

impl GridState {
    pub fn after(shots_fired: usize, board: &DuelBoard, owner: Seat) -> Self {
        let (waters, lengths) = (board.grid(owner), board.rules().ship_lengths());
        let here = board.shots().take(shots_fired).filter(|&(seat, _)| seat != owner);
        let shots: Vec<_> = here.map(|(_, shot)| shot).collect();
        let is_sunk = |ship: &Ship| {
            shots
                .iter()
                .any(|shot| shot.result == ShotResult::Sunk && ship.cells.contains(&shot.cell))
        };
        let is_revealed = waters.ships().len() == lengths.len();
        let ships: Vec<_> = (waters.ships().iter())
            .map(|ship| (ship.clone(), is_sunk(ship)))
            .filter(|&(_, is_sunk)| is_sunk || is_revealed)
            .collect();

        let mut fleet: Vec<_> = lengths.iter().map(|&length| (length, false)).collect();
        for (ship, _) in ships.iter().filter(|(_, is_sunk)| *is_sunk) {
            let afloat = (ship.cells.len() as i32, false);
            if let Some((_, is_sunk)) = fleet.iter_mut().find(|entry| **entry == afloat) {
                *is_sunk = true;
            }
        }
        Self { size: board.rules().size(), ships, shots, fleet }
    }

    pub fn ship_at(&self, cell: Cell) -> Option<&(Ship, bool)> {
        self.ships.iter().find(|(ship, _)| ship.cells.contains(&cell))
    }
}

#[cfg(test)]
mod tests {
    use domain::{
        Action, Board, Command, Context, Game, Move, PlayerId, Recorded, Rules, Settings,
        ShipDraft, Timestamp, Version, duel::DuelRules,
    };

    use super::*;

    /// Both players have ships on a1 and on a2-b2. This is what the first one sees.
    fn after_firing(labels: &[&str]) -> DuelBoard {
        let (players, now) = ([1, 2].map(PlayerId::from_bits), Timestamp::default());
        let rules = Rules::Duel(DuelRules::new(3, vec![2, 1]).unwrap());
        let events = Game::create_against(Settings::casual("Duel", players[0], rules), players[1]);
        let mut game =
            Game::fold(&Recorded::sequence(Version::NONE, now, events.unwrap())).unwrap();
        let cell = |label: &&str| Cell::from_label(label).unwrap();
        let ship =
            |labels: &[&str]| ShipDraft { name: None, cells: labels.iter().map(cell).collect() };
        let fleet = Move::PlaceFleet(vec![ship(&["a1"]), ship(&["a2", "b2"])]);
        let moves =
            [fleet.clone(), fleet].into_iter().chain(labels.iter().map(cell).map(Move::Fire));
        for (play, &player) in moves.zip(players.iter().cycle()) {
            let events = game.decide(&Command::new(player, Action::Play(play)), &Context::at(now));
            for recorded in Recorded::sequence(game.version(), now, events.unwrap()) {
                game.evolve(&recorded).unwrap();
            }
        }
        let Board::Duel(board) = game.view(Some(players[0])).board().clone() else {
            unreachable!()
        };
        board
    }

    #[test]
    fn shots_alternate() {
        let board = after_firing(&["a1", "c3", "b1"]);

        let fired: Vec<_> =
            board.shots().map(|(seat, shot)| (seat, shot.cell.to_string())).collect();

        let expected = [(Seat::First, "a1"), (Seat::Second, "c3"), (Seat::First, "b1")];
        assert_eq!(fired, expected.map(|(seat, cell)| (seat, cell.to_owned())));
    }

    #[test]
    fn a_hidden_ship_shows_from_the_shot_that_sinks_it() {
        let board = after_firing(&["a2", "c3", "b2"]);
        let (before, after) =
            (GridState::after(2, &board, Seat::Second), GridState::after(3, &board, Seat::Second));

        assert_eq!((before.ships.len(), before.shots.len()), (0, 1));
        assert_eq!(before.fleet, [(2, false), (1, false)]);
        assert_eq!(after.ship_at(Cell::new(1, 0)).map(|(_, is_sunk)| *is_sunk), Some(true));
        assert_eq!(after.fleet, [(2, true), (1, false)]);
    }

    #[test]
    fn the_replay_of_a_finished_duel_shows_both_fleets_from_the_start() {
        let board = after_firing(&["a2", "c3", "b2", "c2", "a1"]);

        for seat in Seat::BOTH {
            let sunk: Vec<_> =
                GridState::after(0, &board, seat).ships.iter().map(|ship| ship.1).collect();
            assert_eq!(sunk, [false, false]);
        }
    }
}
