use domain::duel::DuelRules;
use domain::{
    Action, Cell, Command, Context, Game, Move, PlayerId, Recorded, Rules, Seat, Settings,
    Timestamp, Version,
};
use gridfold_engine::{Level, computer_move};

const NOW: Timestamp = Timestamp(0);

fn player(seat: Seat) -> PlayerId {
    PlayerId::from_bits(seat as i64 + 1)
}

fn duel(rules: &DuelRules) -> Game {
    let settings = Settings::casual("Duel", player(Seat::First), Rules::Duel(rules.clone()));
    let events = Game::create_against(settings, player(Seat::Second)).unwrap();
    Game::fold(&Recorded::sequence(Version::NONE, NOW, events)).unwrap()
}

fn play(game: &mut Game, seat: Seat, play: Move) {
    let command = Command::new(player(seat), Action::Play(play));
    let events = game.decide(&command, &Context::at(NOW)).unwrap();
    for recorded in Recorded::sequence(game.version(), NOW, events) {
        game.evolve(&recorded).unwrap();
    }
}

fn choice(game: &Game, seat: Seat, level: Level, seed: u64) -> Option<Move> {
    computer_move(game.board(), seat, level, seed, || false)
}

/// The mean shots that a level takes to sink a random classic fleet. Its opponent fires at the
/// computer's ships last, so it never wins first.
fn mean_shots(level: Level, games: u64) -> f64 {
    let rules = DuelRules::classic();
    let own_fleet = rules.random_fleet(u64::MAX);
    let mut replies: Vec<_> = (0..100).map(|square| Cell::new(square / 10, square % 10)).collect();
    replies.sort_by_key(|cell| own_fleet.iter().any(|ship| ship.cells.contains(cell)));
    let mut shots = 0;
    for seed in 0..games {
        let mut game = duel(&rules);
        play(&mut game, Seat::First, Move::PlaceFleet(own_fleet.clone()));
        play(&mut game, Seat::Second, Move::PlaceFleet(rules.random_fleet(seed)));
        for &reply in &replies {
            let shot = choice(&game, Seat::First, level, seed).unwrap();
            play(&mut game, Seat::First, shot);
            shots += 1;
            if game.outcome().is_some() {
                break;
            }
            play(&mut game, Seat::Second, Move::Fire(reply));
        }
        assert_eq!(game.outcome().unwrap().winner, Some(Seat::First));
    }
    f64::from(shots) / games as f64
}

#[test]
fn level_8_sinks_a_random_fleet_in_at_most_45_shots_on_average() {
    let mean = mean_shots(Level::MAX, 10_000);

    println!("level 8: {mean:.2} shots");
    assert!(mean <= 45.0, "{mean}");
}

#[test]
fn each_level_needs_fewer_shots_than_the_one_below() {
    let means: Vec<_> = Level::all().map(|level| mean_shots(level, 400)).collect();

    println!("levels 1 to 8: {means:.1?} shots");
    assert!(means.is_sorted_by(|lower, upper| lower > upper), "{means:?}");
}

#[test]
fn the_computer_plays_any_duel_to_its_end_from_its_own_view() {
    let fleets = [
        (2, vec![2, 2]),
        (3, vec![1]),
        (5, vec![5; 5]),
        (10, vec![5, 4, 3, 3, 2]),
        (26, vec![26, 9, 1]),
    ];
    for ((size, lengths), level) in fleets.into_iter().zip([8, 1, 4, 8, 7]) {
        let level = Level::new(level).unwrap();
        let mut game = duel(&DuelRules::new(size, lengths).unwrap());
        while let Some(seat) = Seat::BOTH.into_iter().find(|&seat| game.awaits(seat)) {
            let from_view = choice(&game.view(Some(player(seat))), seat, level, seat as u64);

            assert_eq!(from_view, choice(&game, seat, level, seat as u64));
            if !game.awaits(seat.other()) {
                assert_eq!(choice(&game, seat.other(), level, 0), None);
            }
            play(&mut game, seat, from_view.unwrap());
        }
        assert!(game.outcome().unwrap().winner.is_some());
    }
}
