//! Berger tables.

use super::{Round, Tournament};

/// With an odd number of players, each also has a round off.
pub(super) const fn round_count(players: usize) -> usize {
    players.next_multiple_of(2).saturating_sub(1)
}

/// The next round. Whoever was to meet a withdrawn player has a bye.
pub(super) fn pair(tournament: &Tournament) -> Round {
    let entrants = tournament.entrants_by_entry();
    let active = |seed: usize| Some(entrants.get(seed).filter(|it| it.is_active())?.player);
    let mut round = Round::default();
    for seeds in berger_round(round_count(entrants.len()), tournament.round as usize) {
        match seeds.map(active) {
            [Some(first), Some(second)] => round.boards.push([first, second]),
            [first, second] => round.byes.extend(first.or(second)),
        }
    }
    round
}

/// Seeds `0..circle` stand in a circle, and seed `circle` outside it. One of the circle meets the
/// outsider, and the others meet the seed that is as far from that one in the other direction.
fn berger_round(circle: usize, round: usize) -> impl Iterator<Item = [usize; 2]> {
    let boards = circle.div_ceil(2);
    let pivot = round * boards % circle;
    let top = if round.is_multiple_of(2) { [pivot, circle] } else { [circle, pivot] };
    let others = (1..boards).map(move |step| [pivot + step, pivot + circle - step]);
    [top].into_iter().chain(others.map(move |seeds| seeds.map(|seed| seed % circle)))
}
