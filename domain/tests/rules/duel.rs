use gridfold_domain::duel::{DuelBoard, DuelRules, ShotResult};
use gridfold_domain::*;

use crate::support::*;

pub fn small() -> Settings {
    settings(Rules::Duel(DuelRules::new(4, vec![2, 1]).unwrap()))
}

pub fn fleet(ships: &[&str]) -> Action {
    Action::Play(Move::PlaceFleet(ships.iter().map(|cells| ship("", cells)).collect()))
}

pub fn fire(label: &str) -> Action {
    Action::Play(Move::Fire(cell(label)))
}

fn names(fleet: &[Ship]) -> Vec<&str> {
    fleet.iter().map(|ship| ship.name.as_str()).collect()
}

fn seen_by(table: &TestGame, viewer: Option<PlayerId>) -> DuelBoard {
    let Board::Duel(board) = table.game.view(viewer).board().clone() else { unreachable!() };
    board
}

#[test]
fn shots_miss_hit_and_sink_and_the_last_ship_reveals_both_fleets() {
    let mut table = TestGame::seated(small());
    table.act(BEN, fleet(&["d4", "b1 a1"]));
    assert!(table.game.awaits(Seat::First) && !table.game.awaits(Seat::Second));
    assert_eq!(table.refusal(ANN, fire("a1")), "fleets-not-placed");
    assert_eq!(table.refusal(BEN, fleet(&["d4", "a1 b1"])), "fleet-already-placed");
    table.act(ANN, fleet(&["c1 c2", "a4"]));

    table.act(ANN, fire("a1")).act(BEN, fire("a1"));
    assert_eq!(table.refusal(ANN, fire("a1")), "already-fired");
    assert_eq!(table.refusal(ANN, fire("e1")), "off-board");
    assert_eq!(table.refusal(ANN, place("b1")), "wrong-kind-of-move");
    table.act(ANN, fire("b1")).act(BEN, fire("c1"));

    let board = seen_by(&table, None);
    let grid = board.grid(Seat::Second);
    assert_eq!(
        grid.shots().iter().map(|shot| shot.result).collect::<Vec<_>>(),
        [ShotResult::Hit, ShotResult::Sunk]
    );
    assert!(matches!(grid.ships(), [ship] if ship.name == "Destroyer" && grid.is_sunk(ship)));
    assert_eq!(board.grid(Seat::First).ships(), []);
    assert_eq!(board.rules().size(), 4);

    table.act(ANN, fire("d4"));
    assert_eq!(table.result(), Some((Some(Seat::First), OutcomeReason::FleetSunk)));
    assert_eq!(seen_by(&table, None).grid(Seat::First).ships().len(), 2);
}

#[test]
fn a_fleet_is_straight_whole_on_the_board_and_of_the_listed_lengths() {
    let cases: [(&[&str], _); 7] = [
        (&["a1 b2", "d4"], "ship-not-straight"),
        (&["a1 c1", "d4"], "ship-not-straight"),
        (&["a1 b1", "b1"], "ships-overlap"),
        (&["d1 e1", "a1"], "ship-off-board"),
        (&["a1 a1", "d4"], "ship-repeats-cell"),
        (&["a1 b1", "c1 d1"], "fleet-lengths"),
        (&[], "fleet-lengths"),
    ];
    for (ships, reason) in cases {
        assert_eq!(TestGame::seated(small()).refusal(ANN, fleet(ships)), reason, "{ships:?}");
    }
}

#[test]
fn a_fleet_leaves_with_its_owner_and_the_next_player_never_sees_it() {
    let mut table = TestGame::seated(small());
    table.act(BEN, fleet(&["a1 b1", "d4"])).act(BEN, Action::Leave).act(CAT, Action::Join);

    assert!(!seen_by(&table, Some(CAT)).grid(Seat::Second).is_fleet_placed());
    let placed = table.log[3].view(Some(CAT));
    assert!(matches!(placed.event, Event::FleetPlaced { fleet: None, .. }));
}

#[test]
fn an_unnamed_ships_name_tells_nothing_of_the_others() {
    let rules = DuelRules::new(4, vec![3, 3, 1]).unwrap();
    let fleet = rules.fleet(&[ship("", "a1 a2 a3"), ship("", "d4"), ship("", "b1 b2 b3")]).unwrap();
    assert_eq!(names(&fleet), ["Ship", "Ship 3", "Ship"]);
}

#[test]
fn each_ship_of_a_shuffled_fleet_has_a_name_of_its_own() {
    let rules = DuelRules::new(6, vec![3, 1, 3, 3, 2]).unwrap();
    let fleet = rules.fleet(&rules.random_fleet(1)).unwrap();
    assert_eq!(names(&fleet), ["Cruiser", "Ship 2", "Submarine", "Ship 4", "Destroyer"]);
}

#[test]
fn a_ships_name_is_stored_as_a_keyboard_types_it() {
    let rules = DuelRules::new(4, vec![1]).unwrap();
    assert_eq!(names(&rules.fleet(&[ship("Nin\u{303}a", "a1")]).unwrap()), ["Ni\u{f1}a"]);
}

#[test]
fn leaving_a_duel_that_has_begun_resigns_it() {
    let mut table = TestGame::seated(small());
    table
        .act(ANN, fleet(&["a1 b1", "d4"]))
        .act(BEN, fleet(&["a1 b1", "d4"]))
        .act(ANN, Action::Leave);
    assert_eq!(table.result(), Some((Some(Seat::Second), OutcomeReason::Resignation)));
}

#[test]
fn rules_are_refused_when_no_fleet_could_meet_them() {
    assert_eq!(why(DuelRules::new(27, vec![2])), "size-out-of-range");
    assert_eq!(why(DuelRules::new(5, vec![])), "ship-count");
    assert_eq!(why(DuelRules::new(5, vec![6])), "ship-length");
    assert_eq!(why(DuelRules::new(3, vec![3, 3, 3, 1])), "fleet-too-big");
}

#[test]
fn a_random_fleet_is_legal_however_crowded_the_board() {
    for rules in [
        DuelRules::classic(),
        DuelRules::new(6, vec![3; 12]).unwrap(),
        DuelRules::new(26, vec![26; 26]).unwrap(),
    ] {
        for seed in 0..5 {
            rules.fleet(&rules.random_fleet(seed)).unwrap();
        }
    }
    assert_ne!(DuelRules::classic().random_fleet(1), DuelRules::classic().random_fleet(2));
}
