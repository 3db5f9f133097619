//! The table, computed from the pairings and their results.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Entrant, Format, Points, Tournament};
use crate::PlayerId;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TieBreak {
    /// The sum of the opponents' points.
    Buchholz,
    /// The sum of each opponent's points times the points scored against them.
    SonnebornBerger,
    Wins,
}

impl Format {
    pub const fn tie_breaks(self) -> &'static [TieBreak] {
        match self {
            Self::Arena { .. } => &[TieBreak::Wins],
            Self::Swiss { .. } => &[TieBreak::Buchholz, TieBreak::SonnebornBerger],
            Self::RoundRobin => &[TieBreak::SonnebornBerger, TieBreak::Wins],
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Standing {
    pub player: PlayerId,
    /// From 1. Shared by those who are level on points and on every tie-break.
    pub rank: u32,
    pub points: Points,
    /// In the order of [`Format::tie_breaks`].
    pub tie_breaks: Vec<Points>,
}

#[derive(Debug, Clone)]
pub struct Standings {
    lines: Vec<Standing>,
    places: HashMap<PlayerId, usize>,
}

impl Standings {
    /// Best first. Those who share a rank are in order of entry.
    pub fn lines(&self) -> &[Standing] {
        &self.lines
    }

    pub fn of(&self, player: PlayerId) -> Option<&Standing> {
        Some(&self.lines[*self.places.get(&player)?])
    }
}

impl Tournament {
    pub fn standings(&self) -> Standings {
        let tie_breaks = self.settings.format.tie_breaks();
        let line = |entrant: &Entrant| Standing {
            player: entrant.player,
            rank: 1,
            points: entrant.points,
            tie_breaks: tie_breaks.iter().map(|&kind| self.tie_break(entrant, kind)).collect(),
        };
        let mut lines: Vec<_> = self.entrants_by_entry().into_iter().map(line).collect();
        lines.sort_by(|a, b| a.order().cmp(&b.order()));
        for place in 1..lines.len() {
            let is_level = lines[place].order() == lines[place - 1].order();
            lines[place].rank = if is_level { lines[place - 1].rank } else { place as u32 + 1 };
        }
        Standings { places: lines.iter().map(|line| line.player).zip(0..).collect(), lines }
    }

    fn tie_break(&self, &Entrant { player, wins, .. }: &Entrant, kind: TieBreak) -> Points {
        // Each opponent's points, and the points scored against them. A bye has no opponent.
        let meetings = self.history(player).filter_map(|pairing| {
            Some((self.entrants[&pairing.opponent_of(player)?].points, pairing.points(player)))
        });
        match kind {
            TieBreak::Buchholz => meetings.map(|(opponent, _)| opponent).sum(),
            TieBreak::SonnebornBerger => meetings.map(|(opponent, scored)| opponent * scored).sum(),
            TieBreak::Wins => Points::whole(wins),
        }
    }
}

impl Standing {
    fn order(&self) -> impl Ord {
        Reverse((self.points, &self.tie_breaks))
    }
}
