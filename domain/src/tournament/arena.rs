//! Pairs an arena's free players with their neighbours in the standings.

use integer_blossom::max_weight_matching;

use super::{Context, Entrant, Round, Tournament, seating};
use crate::HOUR;

/// How many neighbours are matched together. The cost of a matching grows with its cube.
const GROUP: usize = 16;

pub(super) fn pair(tournament: &Tournament, context: &Context) -> Round {
    let is_free = |entrant: &&Entrant| {
        entrant.is_active()
            && tournament.game_of(entrant.player).is_none()
            && (context.is_present)(entrant.player)
    };
    let mut free: Vec<_> = tournament.entrants.values().filter(is_free).collect();
    free.sort_unstable_by_key(|it| (std::cmp::Reverse((it.points, it.wins)), it.entered));
    let pairs = match free[..] {
        // Nobody else is free, so these two play even if they have just met.
        [a, b] => vec![[a, b]],
        _ => pair_groups(tournament, &free, context),
    };
    let seated = |(board, pair)| seating::seat(board, pair, |it: &&Entrant| it.seats);
    let boards = pairs.into_iter().enumerate().map(seated);
    Round { boards: boards.map(|pair| pair.map(|it| it.player)).collect(), byes: Vec::new() }
}

/// Whoever is left over in one group joins the next.
fn pair_groups<'a>(
    tournament: &Tournament,
    mut free: &[&'a Entrant],
    context: &Context,
) -> Vec<[&'a Entrant; 2]> {
    let (mut pairs, mut group) = (Vec::new(), Vec::new());
    while !free.is_empty() {
        // A small last group could hold only two who have just met.
        let (next, rest) = free.split_at(if free.len() < 2 * GROUP { free.len() } else { GROUP });
        free = rest;
        group.extend_from_slice(next);
        let mates = max_weight_matching(&weights(tournament, &group, context), group.len());
        let members = std::mem::take(&mut group);
        for (index, mate) in mates.into_iter().enumerate() {
            match mate {
                Some(mate) if index < mate => pairs.push([members[index], members[mate]]),
                Some(_) => {}
                None => group.push(members[index]),
            }
        }
    }
    pairs
}

/// In order of priority: as many games as possible, for those who have waited longest, between
/// the nearest neighbours. A weight of 0 keeps last opponents apart.
fn weights(tournament: &Tournament, group: &[&Entrant], context: &Context) -> Vec<i64> {
    let last_opponent =
        |it: &&Entrant| tournament.history(it.player).next()?.opponent_of(it.player);
    let last: Vec<_> = group.iter().map(last_opponent).collect();
    let wait = |index: usize| context.now.since(group[index].free_since).min(HOUR);
    let weight = |a: usize, b: usize| {
        if last[a] == Some(group[b].player) || last[b] == Some(group[a].player) {
            return 0;
        }
        (1 << 52) + ((wait(a) + wait(b)) << 20) - a.abs_diff(b).pow(2) as i64
    };
    (0..group.len()).flat_map(|a| (0..group.len()).map(move |b| weight(a, b))).collect()
}
