//! What a position or a move is worth.

use domain::{Outcome, OutcomeReason};
use serde::{Deserialize, Serialize};

/// The result under best play. `Unknown` unless it is proven.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Win,
    Draw,
    Loss,
    Unknown,
}

/// Always for the side that is to move in the position that was analysed.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Evaluation {
    pub verdict: Verdict,
    /// Moves by both sides until a proven win or loss, when the winner hurries and the loser
    /// delays. For a move, that move is counted.
    pub plies_to_end: Option<u16>,
    /// 1, 0 or -1 for a proven result. Otherwise an estimate strictly between -1 and 1.
    pub value: f32,
}

impl Evaluation {
    pub(crate) const DRAW: Self = Self { verdict: Verdict::Draw, plies_to_end: None, value: 0.0 };

    /// A game that is won by whoever makes the last of these plies.
    pub(crate) const fn decided_in(plies: u16) -> Self {
        let (verdict, value) =
            if plies % 2 == 1 { (Verdict::Win, 1.0) } else { (Verdict::Loss, -1.0) };
        Self { verdict, plies_to_end: Some(plies), value }
    }

    /// A game that is over. One that did not end on the board proves nothing.
    pub(crate) const fn of_ending(outcome: &Outcome) -> Self {
        match outcome.reason {
            OutcomeReason::Line => Self::decided_in(0),
            OutcomeReason::BoardFull => Self::DRAW,
            _ => Self::estimate(0.0),
        }
    }

    pub(crate) const fn estimate(value: f32) -> Self {
        Self { verdict: Verdict::Unknown, plies_to_end: None, value }
    }

    /// Greater is better: quick wins first and quick losses last.
    pub(crate) fn merit(self) -> f32 {
        self.value * (1.0 + self.plies_to_end.map_or(0.0, |plies| 1.0 / f32::from(plies + 1)))
    }
}
