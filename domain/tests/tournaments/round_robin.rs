//! Whole round robins.

use fastrand::Rng;
use gridfold_domain::tournament::*;

use crate::simulation::*;

#[test]
fn six_players_follow_the_berger_table() {
    let mut simulation = Simulation::started(settings(Format::RoundRobin), 6);

    let rounds = [(); 5].map(|()| {
        simulation.wait(30);
        let seeds = |game: &NewGame| game.players.0.map(|player| player.bits() + 1);
        let boards: Vec<_> = simulation.live.iter().map(seeds).collect();
        simulation.finish_all(|| GameResult::Drawn);
        boards
    });

    assert_eq!(
        rounds,
        [
            [[1, 6], [2, 5], [3, 4]],
            [[6, 4], [5, 3], [1, 2]],
            [[2, 6], [3, 1], [4, 5]],
            [[6, 5], [1, 4], [2, 3]],
            [[3, 6], [4, 2], [5, 1]],
        ]
    );
}

#[test]
fn everyone_meets_everyone_once_with_seats_as_even_as_the_count_allows() {
    for (entrants, games_per_pairing) in (2..=30).flat_map(|count| [(count, 1), (count, 2)]) {
        let mut rng = Rng::with_seed(entrants as u64);
        let settings = Settings { games_per_pairing, ..settings(Format::RoundRobin) };
        let mut simulation = Simulation::started(settings, entrants);

        for _ in 0..=simulation.tournament.rounds().unwrap() {
            simulation.wait(30);
            simulation.finish_all(|| random_result(&mut rng));
        }

        simulation.check_end();
        simulation.check_every_pairing_has_a_result();
        for (&own, line) in &simulation.sheet {
            let mut met = [&line.opponents[..], &[own]].concat();
            met.sort();
            assert!(met.iter().eq(simulation.sheet.keys()));
            assert_eq!(line.seats.len(), (entrants - 1) * games_per_pairing as usize);
            assert_eq!(line.balance().unsigned_abs() as usize, line.seats.len() % 2);
            assert_eq!(line.byes, entrants % 2);
        }
    }
}

#[test]
fn those_who_stay_still_all_meet_and_whoever_withdrew_is_not_paired_again() {
    for seed in 0..116 {
        let mut rng = Rng::with_seed(seed);
        let entrants = 2 + seed as usize % 29;
        let mut simulation = Simulation::started(settings(Format::RoundRobin), entrants);

        simulation.wait(0);
        while simulation.tournament.status() == Status::Running {
            assert!(
                simulation
                    .live
                    .iter()
                    .flat_map(|it| it.players.0)
                    .all(|it| simulation.sheet[&it].is_active)
            );
            if rng.bool() {
                simulation.withdraw(player(rng.usize(..entrants)));
            }
            simulation.finish_all(|| random_result(&mut rng));
            simulation.wait(30);
        }

        simulation.check_end();
        simulation.check_every_pairing_has_a_result();
        let stayed = simulation.active();
        for own in &stayed {
            let meetings =
                |other| simulation.sheet[own].opponents.iter().filter(|&it| it == other).count();
            assert!(stayed.iter().all(|other| meetings(other) == usize::from(other != own)));
        }
    }
}
