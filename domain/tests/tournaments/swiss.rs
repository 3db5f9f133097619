//! Whole Swiss tournaments, with every round checked against the rules.

use std::collections::HashMap;

use fastrand::Rng;
use gridfold_domain::tournament::*;
use gridfold_domain::{PlayerId, Seat};

use crate::simulation::*;

/// Fields up to this size are compared with every pairing that they have.
const BRUTE_FORCE: usize = 14;

/// Repeats, second byes, broken seat rules, players below the bye, and squared gaps in half points.
type Faults = [usize; 5];

fn add(a: Faults, b: Faults) -> Faults {
    std::array::from_fn(|index| a[index] + b[index])
}

/// The active players before a round, best first.
struct Field {
    players: Vec<PlayerId>,
    lines: Vec<Line>,
    plays_both_seats: bool,
}

impl Field {
    fn of(simulation: &Simulation) -> Self {
        let players = simulation.active();
        Self {
            lines: players.iter().map(|player| simulation.sheet[player].clone()).collect(),
            players,
            plays_both_seats: simulation.tournament.settings().games_per_pairing == 2,
        }
    }

    fn breaks_seat_rule(&self, place: usize, seat: Seat) -> bool {
        let line = &self.lines[place];
        let lead = if seat == Seat::First { line.balance() } else { -line.balance() };
        let is_third_running = line.seats.ends_with(&[seat, seat]) && lead > -2;
        !self.plays_both_seats && (lead >= 2 || is_third_running)
    }

    fn board(&self, first: usize, second: usize) -> Faults {
        let gap = 2.0 * (self.lines[first].points - self.lines[second].points);
        let seats = usize::from(self.breaks_seat_rule(first, Seat::First))
            + usize::from(self.breaks_seat_rule(second, Seat::Second));
        let have_met = self.lines[first].opponents.contains(&self.players[second]);
        [have_met.into(), 0, seats, 0, (gap * gap) as usize]
    }

    fn bye(&self, place: usize) -> Faults {
        [0, (self.lines[place].byes > 0).into(), 0, self.players.len() - 1 - place, 0]
    }

    /// The faults of a round, in which each player must appear once.
    fn faults(&self, games: &[NewGame], byes: &[PlayerId]) -> Faults {
        let mut places: HashMap<_, _> = self.players.iter().zip(0..).collect();
        let mut take = |player: &PlayerId| places.remove(player).unwrap();
        let mut faults = byes.iter().map(|it| self.bye(take(it))).fold([0; 5], add);
        for [first, second] in games.iter().map(|game| &game.players.0) {
            faults = add(faults, self.board(take(first), take(second)));
        }
        assert!(places.is_empty() && byes.len() <= 1);
        faults
    }

    /// The best of all pairings, seatings and byes for the places in a bit set.
    fn brute_force(&self, unpaired: u32, known: &mut HashMap<u32, Faults>) -> Faults {
        if let Some(&faults) = known.get(&unpaired).or((unpaired == 0).then_some(&[0; 5])) {
            return faults;
        }
        let top = unpaired.trailing_zeros() as usize;
        let rest = unpaired & !(1 << top);
        let mut options = Vec::new();
        if unpaired.count_ones() % 2 == 1 {
            options.push(add(self.bye(top), self.brute_force(rest, known)));
        }
        for other in (0..self.players.len()).filter(|other| rest >> other & 1 == 1) {
            let board = self.board(top, other).min(self.board(other, top));
            options.push(add(board, self.brute_force(rest & !(1 << other), known)));
        }
        *known.entry(unpaired).or_insert(options.into_iter().min().unwrap())
    }

    /// What no pairing can improve on, whoever has met whom: only half the players get each seat.
    /// It leaves out the gaps in score.
    fn lower_bound(&self) -> Faults {
        let size = self.players.len();
        let barred = Seat::BOTH
            .map(|seat| (seat, (0..size).filter(|&it| self.breaks_seat_rule(it, seat)).count()));
        let seat_faults = |bye: Option<usize>| {
            let sits_out =
                |seat| usize::from(bye.is_some_and(|it| self.breaks_seat_rule(it, seat)));
            let excess =
                barred.map(|(seat, count)| (count - sits_out(seat)).saturating_sub(size / 2));
            [0, 0, excess.iter().sum(), 0, 0]
        };
        let byes = (0..size).filter(|_| size % 2 == 1);
        byes.map(|it| add(self.bye(it), seat_faults(Some(it)))).min().unwrap_or(seat_faults(None))
    }
}

/// Waits out the break and checks what comes. Gives the round's faults, or `None` at the end.
fn next_round(simulation: &mut Simulation) -> Option<Faults> {
    let (field, tournament) = (Field::of(simulation), &simulation.tournament);
    let size = field.players.len();
    let is_over = size < 2 || tournament.current_round() == tournament.rounds();
    let best =
        (size <= BRUTE_FORCE).then(|| field.brute_force((1 << size) - 1, &mut HashMap::new()));

    simulation.wait(30);

    let Event::Paired { games, byes } = &simulation.stream.last().unwrap().event else {
        assert!(is_over || best.is_some_and(|[repeats, ..]| repeats > 0), "it ended too soon");
        return None;
    };
    let faults = field.faults(games, byes);
    assert!(!is_over);
    assert_eq!(faults[0], 0, "a meeting is repeated");
    match best {
        Some(best) => assert_eq!(faults, best),
        None => assert_eq!(faults[..4], field.lower_bound()[..4]),
    }
    Some(faults)
}

#[test]
fn every_round_is_the_best_that_the_rules_allow() {
    let (mut seen, mut early_ends) = ([0; 5], 0);
    for seed in 0..468 {
        let mut rng = Rng::with_seed(seed);
        let entrants = 2 + seed as usize % 39;
        let rounds = rng.i32(1..=if entrants < 12 { 12 } else { 7 });
        let games_per_pairing = if rng.usize(..4) == 0 { 2 } else { 1 };
        let settings = Settings { games_per_pairing, ..settings(Format::Swiss { rounds }) };
        let mut simulation = Simulation::started(settings, entrants);

        while let Some(faults) = next_round(&mut simulation) {
            seen = add(seen, faults);
            simulation.come_and_go(&mut rng);
            simulation.finish_all(|| random_result(&mut rng));
            simulation.come_and_go(&mut rng);
            simulation.check_standings();
        }

        simulation.check_end();
        simulation.check_every_pairing_has_a_result();
        early_ends += usize::from(simulation.tournament.current_round() < Some(rounds));
    }
    assert!(early_ends > 0 && !seen[1..].contains(&0), "a hard case never came up: {seen:?}");
}

#[test]
fn a_large_field_keeps_the_rules_when_the_first_seat_always_wins() {
    let mut simulation = Simulation::started(settings(Format::Swiss { rounds: 6 }), 1_999);

    while next_round(&mut simulation).is_some() {
        simulation.finish_all(|| GameResult::Won(Seat::First));
    }

    assert_eq!(simulation.tournament.current_round(), Some(6));
}

#[test]
fn a_large_field_breaks_no_more_seat_rules_than_it_must() {
    let mut simulation = Simulation::started(settings(Format::Swiss { rounds: 8 }), 801);
    let mut seat_faults = 0;

    while let Some(faults) = next_round(&mut simulation) {
        seat_faults += faults[2];
        simulation.finish_all(|| GameResult::Won(Seat::First));
        if simulation.tournament.current_round() == Some(2) {
            let leaving = simulation.sheet.iter().filter(|(_, line)| line.balance() < 1).skip(30);
            let leaving: Vec<_> = leaving.map(|(&player, _)| player).collect();
            leaving.into_iter().for_each(|player| simulation.withdraw(player));
        }
    }

    assert!(seat_faults > 0);
}

#[test]
fn in_a_large_field_only_a_few_boards_for_each_score_are_unequal() {
    let mut rng = Rng::with_seed(1);
    let mut simulation = Simulation::started(settings(Format::Swiss { rounds: 30 }), 301);

    while next_round(&mut simulation).is_some() {
        let points = |player: PlayerId| (2.0 * simulation.sheet[&player].points) as i32;
        let boards: Vec<_> = simulation.live.iter().map(|it| it.players.0.map(points)).collect();
        let scores: std::collections::BTreeSet<_> = boards.as_flattened().iter().collect();
        assert!(boards.iter().filter(|[a, b]| a != b).count() < scores.len());
        simulation.finish_all(|| random_result(&mut rng));
    }

    assert_eq!(simulation.tournament.current_round(), Some(30));
}

#[test]
fn the_next_round_waits_for_every_game_and_the_break_and_gets_an_outage_back() {
    let mut simulation = Simulation::started(settings(Format::Swiss { rounds: 2 }), 4);
    simulation.wait(0);
    simulation.finish(0, GameResult::Drawn);
    simulation.wait(600);
    assert_eq!(simulation.tournament.next_round_at(), None);

    simulation.finish(0, GameResult::Drawn);
    let from = simulation.now + 10_000;
    simulation.outages.push(gridfold_domain::Outage { from, until: from + 60_000 });
    simulation.wait(89);
    assert_eq!(simulation.tournament.current_round(), Some(1));
    simulation.wait(1);
    assert_eq!(simulation.tournament.current_round(), Some(2));

    simulation.finish_all(|| GameResult::Drawn);
    simulation.wait(0);
    simulation.check_end();
}
