//! Swiss pairing, as a minimum-cost perfect matching. [`Field::cost`] lists the criteria.
//!
//! A field of up to [`EXACT`] players is one matching over every possible pair. That takes cubic
//! time, so a larger field is paired from the top until [`EXACT`] players remain for the matching,
//! and the boards around each unequal score are then matched again.
//!
//! The rules on repeats, byes and seats still hold exactly. Split a field into two halves, so that
//! as many as possible are in the half of the seat that they require. Each player has met fewer
//! than half of the other half, so by Hall's theorem the halves can be paired with no repeat. The
//! fewest seat faults therefore follow from counting alone ([`SeatDemand::faults`]), and no choice
//! made from the top raises that count.

use std::cmp::Reverse;
use std::collections::HashMap;

use integer_blossom::min_weight_perfect_matching;

use super::seating::{self, SeatHistory};
use super::{Format, Points, Round, Tournament};
use crate::{BySeat, PlayerId, Seat};

const EXACT: usize = 128;
const _: () = assert!(4 * Format::MAX_ROUNDS as usize <= EXACT);
/// How many boards of a large field are matched again together.
const WINDOW: usize = 32;

/// A player's place in the [`Field`].
type Place = usize;

struct Candidate {
    player: PlayerId,
    points: Points,
    seats: SeatHistory,
    opponents: Vec<Place>,
    has_had_bye: bool,
}

/// The active entrants, best first. The place after the last stands for the bye.
struct Field(Vec<Candidate>);

/// The next round, or `None` if every pairing would repeat a meeting.
pub(super) fn pair(tournament: &Tournament) -> Option<Round> {
    let field = Field::new(tournament);
    let mut boards = match field.0.len() {
        size @ ..=EXACT => field.best_matching((0..size.next_multiple_of(2)).collect()),
        _ => field.pair_large(),
    };
    let has_bye = |&mut [_, lower]: &mut [Place; 2]| lower == field.bye();
    let byes = boards.extract_if(.., has_bye).map(|[place, _]| field.0[place].player).collect();
    if boards.iter().any(|&[a, b]| field.have_met(a, b)) {
        return None;
    }
    boards.sort_unstable();
    let seated = |(board, places): (usize, [Place; 2])| {
        seating::seat(board, places.map(|it| &field.0[it]), |it| it.seats).map(|it| it.player)
    };
    Some(Round { boards: boards.into_iter().enumerate().map(seated).collect(), byes })
}

impl Field {
    fn new(tournament: &Tournament) -> Self {
        let standings = tournament.standings();
        let entrants = standings.lines().iter().map(|line| &tournament.entrants[&line.player]);
        let active: Vec<_> = entrants.filter(|entrant| entrant.is_active()).collect();
        let places: HashMap<_, _> = active.iter().map(|it| it.player).zip(0..).collect();
        let candidates = active.into_iter().map(|entrant| {
            let player = entrant.player;
            let opponents = || tournament.history(player).map(|it| it.opponent_of(player));
            Candidate {
                player,
                points: entrant.points,
                seats: entrant.seats,
                opponents: opponents().filter_map(|it| places.get(&it?).copied()).collect(),
                has_had_bye: opponents().any(|opponent| opponent.is_none()),
            }
        });
        Self(candidates.collect())
    }

    const fn bye(&self) -> Place {
        self.0.len()
    }

    fn have_met(&self, a: Place, b: Place) -> bool {
        self.0[a].opponents.contains(&b)
    }

    fn required_seat(&self, place: Place) -> Option<Seat> {
        self.0[place].seats.required()
    }

    fn is_seat_fault(&self, a: Place, b: Place) -> bool {
        self.required_seat(a).is_some() && self.required_seat(a) == self.required_seat(b)
    }

    /// In half points.
    fn score_gap(&self, a: Place, b: Place) -> usize {
        (self.0[a].points.0.abs_diff(self.0[b].points.0) / Points::DRAW.0) as usize
    }

    /// The cost of a board, for `a < b`. Each criterion has 20 bits, which its sum over a matching
    /// never fills, so it outweighs all those after it.
    fn cost(&self, a: Place, b: Place) -> i128 {
        let criteria = if b == self.bye() {
            [0, self.0[a].has_had_bye.into(), 0, b - a, 0, 0, 0]
        } else {
            let want_same_seat = self.0[a].seats.claim() * self.0[b].seats.claim() > 0;
            [
                self.have_met(a, b).into(),
                0, // a second bye
                self.is_seat_fault(a, b).into(),
                0, // how far from the bottom the bye goes
                self.score_gap(a, b).pow(2),
                want_same_seat.into(),
                b - a,
            ]
        };
        criteria.into_iter().fold(0, |cost, criterion| (cost << 20) + criterion as i128)
    }

    /// The cheapest boards for an even number of places, each with its higher player first.
    fn best_matching(&self, mut places: Vec<Place>) -> Vec<[Place; 2]> {
        places.sort_unstable();
        let cost = |a, b| if a < b { self.cost(a, b) } else { 0 };
        let costs: Vec<_> =
            places.iter().flat_map(|&a| places.iter().map(move |&b| cost(a, b))).collect();
        let mates = min_weight_perfect_matching(&costs, places.len());
        let boards = places.iter().zip(mates).map(|(&place, mate)| [place, places[mate]]);
        boards.filter(|[a, b]| a < b).collect()
    }

    fn pair_large(&self) -> Vec<[Place; 2]> {
        // The best are last, and so choose first. Among equal scores, so do those who are hardest
        // to seat.
        let mut unpaired: Vec<Place> = (0..self.0.len()).collect();
        unpaired
            .sort_by_key(|&it| (self.0[it].points, self.0[it].seats.claim().abs(), Reverse(it)));
        let mut demand = SeatDemand::of(self);

        let bye = (!unpaired.len().is_multiple_of(2)).then(|| {
            take_best(&mut unpaired, |it| {
                let faults = demand.without(self.required_seat(it)).faults();
                (self.0[it].has_had_bye, faults, Reverse(it))
            })
        });
        bye.inspect(|&it| demand = demand.without(self.required_seat(it)));

        let mut boards = Vec::new();
        while unpaired.len() > EXACT
            && let Some(a) = unpaired.pop()
        {
            demand = demand.without(self.required_seat(a));
            let b = take_best(&mut unpaired, |b| {
                let faults_later = demand.without(self.required_seat(b)).faults();
                let faults = faults_later + usize::from(self.is_seat_fault(a, b));
                let seat_mismatch = (self.0[a].seats.claim() + self.0[b].seats.claim()).abs();
                (self.have_met(a, b), faults, self.score_gap(a, b), seat_mismatch, a.abs_diff(b))
            });
            demand = demand.without(self.required_seat(b));
            boards.push([a.min(b), a.max(b)]);
        }
        boards.extend(self.best_matching(unpaired));
        self.narrow_score_gaps(&mut boards);
        boards.extend(bye.map(|place| [place, self.bye()]));
        boards
    }

    /// Matches each run of boards again whose gaps in score differ. The runs overlap by half.
    fn narrow_score_gaps(&self, boards: &mut [[Place; 2]]) {
        for start in (0..boards.len()).step_by(WINDOW / 2) {
            let end = boards.len().min(start + WINDOW);
            let window = &mut boards[start..end];
            let gap = |&[a, b]: &[Place; 2]| self.score_gap(a, b);
            if window.iter().any(|board| gap(board) != gap(&window[0])) {
                let better = self.best_matching(window.as_flattened().to_vec());
                window.copy_from_slice(&better);
            }
        }
    }
}

/// Removes the place with the lowest key from a list that is not empty.
fn take_best<K: Ord>(places: &mut Vec<Place>, key: impl Fn(Place) -> K) -> Place {
    let best = (0..places.len()).min_by_key(|&index| key(places[index]));
    places.remove(best.expect("a large field has players left"))
}

/// How many players are unpaired, and how many of them require each seat.
#[derive(Clone, Copy)]
struct SeatDemand {
    players: usize,
    requiring: BySeat<usize>,
}

impl SeatDemand {
    fn of(field: &Field) -> Self {
        let count = |seat| field.0.iter().filter(|it| it.seats.required() == Some(seat)).count();
        Self { players: field.0.len(), requiring: BySeat(Seat::BOTH.map(count)) }
    }

    fn without(mut self, required: Option<Seat>) -> Self {
        self.players -= 1;
        if let Some(seat) = required {
            self.requiring[seat] -= 1;
        }
        self
    }

    /// How many cannot have the seat that they require, because only half the players can.
    fn faults(self) -> usize {
        self.requiring.0.iter().map(|count| count.saturating_sub(self.players / 2)).sum()
    }
}
