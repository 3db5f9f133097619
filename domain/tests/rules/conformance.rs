//! What must hold for every kind of game, under seeded random commands from three players.

use std::collections::HashSet;
use std::mem::discriminant;
use std::sync::LazyLock;

use fastrand::Rng;
use gridfold_domain::line::{LineRules, Placement, Side};
use gridfold_domain::*;

use crate::support::*;

/// Every preset, and small custom games, each with all the options that it supports.
fn every_game() -> Vec<Settings> {
    let small_lines = Placement::ALL.map(|it| Rules::Line(LineRules::new(it, 4, 4, 3).unwrap()));
    let others = [crate::duel::small().rules, Rules::Marking(crate::marking::rules())];
    let all = Preset::ALL.map(Preset::rules).into_iter().chain(small_lines).chain(others);
    all.map(|rules| Settings { allow_takebacks: rules.capabilities().takebacks, ..settings(rules) })
        .collect()
}

/// The move that the board is waiting for, on this cell.
fn move_on(cell: Cell, game: &Game, seed: u64) -> Move {
    match game.board().move_kind() {
        MoveKind::Place => Move::Place(cell),
        MoveKind::Fire => Move::Fire(cell),
        MoveKind::Mark => Move::Mark(cell),
        MoveKind::PlaceFleet => {
            let Rules::Duel(rules) = &game.settings().rules else { panic!("no fleet to place") };
            Move::PlaceFleet(rules.random_fleet(seed))
        }
    }
}

fn legal_move(rng: &mut Rng, game: &Game) -> Move {
    move_on(rng.choice(game.board().legal_cells()).unwrap_or(Cell::new(0, 0)), game, rng.u64(..))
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
        60..160 => Action::Play(legal_move(rng, game)),
        _ => Action::Play(rng.choice(moves).unwrap()),
    }
}

fn random_games() -> impl Iterator<Item = &'static TestGame> {
    static GAMES: LazyLock<Vec<TestGame>> = LazyLock::new(|| play_at_random().collect());
    GAMES.iter()
}

fn play_at_random() -> impl Iterator<Item = TestGame> {
    every_game().into_iter().flat_map(|settings| {
        (0..20).map(move |seed| {
            let has_clock = settings.rules.capabilities().clocks && seed % 3 == 0;
            let time_control = TimeControl::new(60, 1).ok().filter(|_| has_clock);
            let mut table = TestGame::open(Settings { time_control, ..settings.clone() });
            let mut rng = Rng::with_seed(seed);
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
fn every_registered_kind_of_game_is_played() {
    // Serde's message lists the variants, each in backquotes, after the unknown one.
    let message = serde_json::from_str::<Rules>("\"?\"").unwrap_err().to_string();
    let moved = random_games().filter(|table| table.game.move_count() > 2);
    let played: HashSet<_> = moved.map(|table| discriminant(table.game.board())).collect();

    assert_eq!(played.len(), message.matches('`').count() / 2 - 1, "{message}");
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
fn an_event_that_cannot_follow_is_invalid_and_changes_nothing() {
    let tables: Vec<_> = random_games().step_by(7).collect();
    let mut refused = 0;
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
                    refused += 1;
                }
            }
        }
        assert_eq!(Game::fold(&table.log[1..]), Err(InvalidEvent(Version(2))));
        assert_eq!(Game::fold([&table.log[0], &table.log[2]]), Err(InvalidEvent(Version(3))));
    }
    assert!(refused > 1000, "{refused}");
}

#[test]
fn every_legal_cell_is_accepted_and_no_other() {
    for table in random_games().step_by(4) {
        let mut game = Game::begin(&table.log[0]).unwrap();
        for recorded in &table.log[1..] {
            game.evolve(recorded).unwrap();
            if game.status() != Status::Playing {
                continue;
            }
            let player = game.player(game.turn().unwrap_or(Seat::First)).unwrap();
            let accepts = |&cell: &Cell| {
                let command = Command::new(player, Action::Play(move_on(cell, &game, 0)));
                game.board().move_kind() != MoveKind::PlaceFleet
                    && game.decide(&command, &Context::at(recorded.at)).is_ok()
            };
            let around = Area::between(Cell::new(-1, -1), Cell::new(15, 15));
            let accepted: Vec<_> = around.cells().filter(accepts).collect();
            assert_eq!(accepted, game.board().legal_cells());
        }
    }
}

/// Both seats are taken, and then legal moves are made until the end or the limit.
fn played_out(settings: &Settings, seed: u64, most_moves: u32) -> TestGame {
    let (mut table, mut rng) = (TestGame::open(settings.clone()), Rng::with_seed(seed));
    if settings.rules.has_two_seats() {
        table.act(BEN, Action::Join);
    }
    while table.game.outcome().is_none() && table.game.move_count() < most_moves {
        let seat = Seat::BOTH.into_iter().find(|&seat| table.game.awaits(seat));
        let player = table.game.player(seat.unwrap_or(Seat::First)).unwrap();
        table.act(player, Action::Play(legal_move(&mut rng, &table.game)));
    }
    table
}

#[test]
fn legal_moves_end_a_game_unless_it_is_unbounded() {
    for settings in every_game() {
        let game = played_out(&settings, 0, 400).game;

        let has_ended = game.outcome().is_some_and(|outcome| outcome.reason.is_on_board());
        assert_eq!(has_ended, !game.capabilities().unbounded, "{}", settings.rules);
    }
}

#[test]
fn a_takeback_returns_to_the_last_turn_of_the_player_who_asks_if_the_game_has_takebacks() {
    for settings in every_game() {
        for (seed, moves) in (0..40).zip([2, 3, 4, 55, 56, 57, 58, 59].into_iter().cycle()) {
            let mut table = played_out(&settings, seed, moves);
            let offered = table.send(&Command::new(ANN, Action::Offer(OfferKind::Takeback)));
            let is_open = table.game.outcome().is_none();
            assert_eq!(offered.is_ok(), settings.allow_takebacks && is_open);
            if offered.is_ok() {
                let folds =
                    (1..table.log.len() - 1).map(|end| Game::fold(&table.log[..end]).unwrap());
                let last_turn = folds.rev().find(|game| game.turn() == Some(Seat::First)).unwrap();
                table.act(BEN, Action::AcceptOffer(table.game.version()));
                assert_eq!(table.game.board(), last_turn.board());
            }
        }
    }
}

#[test]
fn move_text_is_read_back_if_the_game_can_be_analysed() {
    let likely = Position::new(&Preset::TicTacToe.rules()).unwrap();
    for TestGame { game, .. } in random_games() {
        let read = record::read(&record::move_text(game, &[]), &likely);

        assert_eq!(read.is_ok(), game.capabilities().analysis);
        let position = game.board().position().map(|position| position.as_played());
        assert_eq!(read.ok().map(|records| records[0].board.clone()), position);
        let unpacked = position.as_ref().and_then(|it| Position::unpack(&it.pack()));
        let state = |it: Position| (it.rules(), it.cells().to_vec(), it.turn());
        assert_eq!(unpacked.map(state), position.map(state));
    }
}
