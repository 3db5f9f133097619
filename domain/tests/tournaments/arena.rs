//! Whole arenas, with every pairing checked against the rules.

use fastrand::Rng;
use gridfold_domain::tournament::*;
use gridfold_domain::{Outage, PlayerId, Seat};

use crate::simulation::*;

fn arena(seconds: i32, entrants: usize) -> Simulation {
    Simulation::started(settings(Format::Arena { seconds }), entrants)
}

/// Lets a second pass, and checks who is paired.
fn next_second(simulation: &mut Simulation) {
    let is_playing = |player| simulation.live.iter().any(|game| game.players.0.contains(player));
    let active = simulation.active();
    let free = active.iter().filter(|it| !is_playing(it) && !simulation.absent.contains(it));
    let free: Vec<PlayerId> = free.copied().collect();
    let (sheet, games_before) = (simulation.sheet.clone(), simulation.live.len());
    let just_met = |a: &PlayerId, b: &PlayerId| {
        sheet[a].opponents.last() == Some(b) || sheet[b].opponents.last() == Some(a)
    };

    simulation.wait(1);

    let mut left = free.clone();
    for [a, b] in simulation.live[games_before..].iter().map(|game| game.players.0) {
        let [above, below] = [a, b].map(|it| free.iter().position(|&other| other == it).unwrap());
        assert!(above.abs_diff(below) <= 5, "{above} and {below} are not near each other");
        assert!(!just_met(&a, &b) || free.len() == 2);
        left.retain(|&it| it != a && it != b);
    }
    let all_just_met = left.iter().all(|a| left.iter().all(|b| a == b || just_met(a, b)));
    assert!(all_just_met && (free.len() != 2 || left.is_empty()), "{left:?} could have played");
}

#[test]
fn whoever_is_free_and_present_meets_a_neighbour_who_is_not_their_last_opponent() {
    for seed in 0..156 {
        let mut rng = Rng::with_seed(seed);
        let mut simulation = arena(60, 2 + seed as usize % 39);

        for _ in 1..60 {
            next_second(&mut simulation);
            for _ in 0..rng.usize(..=simulation.live.len()) {
                let (index, result) = (rng.usize(..simulation.live.len()), random_result(&mut rng));
                let players = simulation.live[index].players;
                simulation.finish(index, result);
                for seat in Seat::BOTH {
                    if [GameResult::NeitherShowed, GameResult::WonByForfeit(seat.other())]
                        .contains(&result)
                    {
                        simulation.sheet.get_mut(&players[seat]).unwrap().is_active = false;
                    }
                }
            }
            simulation.come_and_go(&mut rng);
            let known = simulation.sheet.len();
            simulation.join(player(rng.usize(..known))).unwrap();
            simulation.absent = [player(rng.usize(..known))].into();
        }
        simulation.wait(2);

        simulation.check_end();
    }
}

#[test]
fn whoever_does_not_show_up_is_paused_until_they_come_back() {
    let mut simulation = arena(600, 2);
    simulation.wait(0);
    let absentee = simulation.live[0].players[Seat::Second];

    simulation.finish(0, GameResult::WonByForfeit(Seat::First));
    simulation.wait(60);
    assert_eq!(simulation.tournament.entrant(absentee).unwrap().attendance, Attendance::Paused);
    assert!(simulation.live.is_empty());

    simulation.join(absentee).unwrap();
    simulation.wait(0);
    assert_eq!(simulation.live[0].players[Seat::First], absentee);
}

#[test]
fn the_odd_one_out_plays_next() {
    let mut simulation = arena(600, 3);
    for _ in 0..12 {
        simulation.wait(1);
        simulation.finish_all(|| GameResult::Won(Seat::First));
    }

    assert!(simulation.sheet.values().all(|line| line.opponents.len() == 8));
}

#[test]
fn a_game_that_ends_after_the_time_is_up_does_not_count() {
    let mut simulation = arena(60, 4);
    simulation.wait(0);
    simulation.wait(60);

    simulation.finish(0, GameResult::Drawn);
    simulation.now = simulation.now + 1;
    simulation.finish(0, GameResult::Drawn);
    simulation.wait(1);

    simulation.check_end();
    let standings = simulation.tournament.standings();
    let points: Vec<_> = standings.lines().iter().map(|line| f64::from(line.points)).collect();
    assert_eq!(points, [0.5, 0.5, 0.0, 0.0]);
}

#[test]
fn an_outage_is_given_back_once() {
    let mut simulation = arena(60, 2);
    let start = simulation.now;
    simulation.outages.push(Outage { from: start + 50_000, until: start + 150_000 });

    simulation.wait(150);
    simulation.wait(5);

    assert_eq!(simulation.tournament.ends_at(), Some(start + 160_000));
}
