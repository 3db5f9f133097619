//! What must hold for every kind of game, under seeded random commands from three players.

use fastrand::Rng;
use gridfold_domain::line::{LineRules, Placement, Side};
use gridfold_domain::*;

use crate::table::*;

/// A new kind of game is one more line here.
fn every_kind() -> Vec<Settings> {
    let line = |placement| Settings {
        allow_takebacks: true,
        ..settings(Rules::Line(LineRules::new(placement, 4, 4, 3).unwrap()))
    };
    vec![
        line(Placement::Anywhere),
        line(Placement::Sides),
        Settings { time_control: TimeControl::new(60, 1).ok(), ..line(Placement::Drop) },
        crate::duel::small(),
        settings(Rules::Marking(crate::marking::rules())),
    ]
}

fn any_action(rng: &mut Rng, game: &Game) -> Action {
    let cell = Cell::new(rng.i32(-1..5), rng.i32(-1..5));
    let side = if rng.bool() { Side::Left } else { Side::Right };
    let fleet = duel::DuelRules::new(4, vec![2, 1]).unwrap().random_fleet(rng.u64(..));
    let moves = [
        Move::Place(cell),
        Move::Stack { row: cell.row, side },
        Move::Drop(cell.column),
        Move::PlaceFleet(fleet),
        Move::Fire(cell),
        Move::Mark(cell),
    ];
    let kind = [OfferKind::Draw, OfferKind::Takeback, OfferKind::Rematch][rng.usize(..3)];
    match rng.u32(..300) {
        0 => Action::Resign,
        1..4 => Action::Leave,
        4..6 => Action::ResetBoard,
        6..10 => Action::Offer(kind),
        10..20 => Action::AcceptOffer(game.version()),
        20..25 => Action::DismissOffer(game.version()),
        25..60 => Action::Join,
        _ => Action::Play(rng.choice(moves).unwrap()),
    }
}

fn random_games() -> impl Iterator<Item = Table> {
    every_kind().into_iter().flat_map(|settings| {
        (0..20).map(move |seed| {
            let (mut rng, mut table) = (Rng::with_seed(seed), Table::open(settings.clone()));
            for _ in 0..600 {
                let command = Command::new(
                    [ANN, BEN, CAT][rng.usize(..3)],
                    any_action(&mut rng, &table.game),
                );
                let decision = table.wait(rng.i64(0..500)).send(&command);
                if decision.is_err() {
                    why(decision);
                }
            }
            table
        })
    })
}

#[test]
fn the_stored_log_folds_to_the_same_game_and_ends_at_most_once() {
    for table in random_games() {
        let stored: Vec<Recorded> =
            serde_json::from_str(&serde_json::to_string(&table.log).unwrap()).unwrap();
        assert_eq!(Game::fold(&stored).unwrap(), table.game);

        let endings = stored.iter().filter(|it| matches!(it.event, Event::GameFinished { .. }));
        assert_eq!(endings.count(), usize::from(table.game.status() == Status::Finished));
    }
}

#[test]
fn folding_a_viewers_events_gives_their_view_of_the_game_at_every_version() {
    for table in random_games() {
        for viewer in [None, Some(ANN), Some(BEN), Some(CAT)] {
            let mut game = Game::begin(&table.log[0]).unwrap();
            let mut seen = Game::begin(&table.log[0].view(viewer)).unwrap();
            for recorded in &table.log[1..] {
                game.evolve(recorded).unwrap();
                seen.evolve(&recorded.view(viewer)).unwrap();
                assert_eq!(seen, *game.view(viewer));
            }
        }
    }
}

#[test]
fn an_event_that_cannot_follow_is_a_misfit_and_changes_nothing() {
    let tables: Vec<_> = random_games().step_by(7).collect();
    let mut misfits = 0;
    for table in &tables {
        for length in [2, 3, 5, table.log.len()] {
            let before = Game::fold(table.log.iter().take(length)).unwrap();
            for stranger in tables.iter().flat_map(|other| other.log.iter().take(12)) {
                let mut game = before.clone();
                if game
                    .evolve(&Recorded { version: before.version().next(), ..stranger.clone() })
                    .is_err()
                {
                    assert_eq!(game, before);
                    misfits += 1;
                }
            }
        }
        assert_eq!(Game::fold(&table.log[1..]), Err(Misfit(Version(2))));
        assert_eq!(Game::fold([&table.log[0], &table.log[2]]), Err(Misfit(Version(3))));
    }
    assert!(misfits > 1000, "{misfits}");
}

#[test]
fn every_playable_cell_is_accepted_and_no_other() {
    for table in random_games() {
        let mut game = Game::begin(&table.log[0]).unwrap();
        for recorded in &table.log[1..] {
            game.evolve(recorded).unwrap();
            let (Board::Line(board), Some(seat)) = (game.board(), game.turn()) else { continue };
            let accepts = |&cell: &Cell| {
                let command =
                    Command::new(game.player(seat).unwrap(), Action::Play(Move::Place(cell)));
                game.decide(&command, &Context::at(recorded.at)).is_ok()
            };
            let around = Area::between(Cell::new(-1, -1), Cell::new(4, 4));
            assert_eq!(around.cells().filter(accepts).collect::<Vec<_>>(), board.playable_cells());
        }
    }
}
