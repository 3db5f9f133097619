//! Whose turn it is and who has won, in words.

use domain::{BySeat, Outcome, OutcomeReason, Seat};
use yew::AttrValue;

use crate::{games::grid::GridBoard, t};

/// Who is in the seats, which decides how they are addressed.
pub enum Players<'a> {
    /// Two people at one screen, known by their pieces.
    Sides(&'a GridBoard),
    /// A person, and the computer in this seat.
    Computer(Seat),
    Online {
        viewer: Option<Seat>,
        names: &'a BySeat<AttrValue>,
    },
}

impl Players<'_> {
    /// The result if there is one, and otherwise whose turn it is.
    pub fn status(&self, board: &GridBoard) -> String {
        board.outcome().map_or_else(|| self.turn(board.side_to_move()), |it| self.result(it))
    }

    pub fn turn(&self, seat: Seat) -> String {
        match *self {
            Self::Sides(board) => t!("turn-of", player = board.side_name(seat)),
            Self::Computer(computer) if computer == seat => t!("device-thinking"),
            Self::Online { viewer, names } if viewer != Some(seat) => {
                t!("status-turn", name = names[seat])
            }
            Self::Computer(_) | Self::Online { .. } => t!("your-turn"),
        }
    }

    pub fn result(&self, outcome: &Outcome) -> String {
        let Some(winner) = outcome.winner else {
            return match (outcome.reason, self) {
                (OutcomeReason::Agreement, _) => t!("result-agreed"),
                (OutcomeReason::Aborted, _) => t!("result-aborted"),
                (OutcomeReason::BoardFull, Self::Online { .. }) => t!("result-full"),
                _ => t!("device-drawn"),
            };
        };
        let reason = reason_name(outcome.reason);
        match *self {
            Self::Sides(board) => t!("device-won", player = board.side_name(winner)),
            Self::Computer(computer) if computer == winner => t!("device-computer-won"),
            Self::Computer(_) => t!("device-you-won"),
            Self::Online { viewer, .. } if viewer == Some(winner) => {
                t!("result-you-won", reason = reason)
            }
            Self::Online { viewer, names } => {
                let result = t!("result-won", name = names[winner], reason = reason);
                if viewer.is_some() { t!("result-you-lost", result = result) } else { result }
            }
        }
    }
}

/// The selector of the messages about a win.
pub fn reason_name(reason: OutcomeReason) -> &'static str {
    match reason {
        OutcomeReason::Resignation => "resignation",
        OutcomeReason::Timeout => "timeout",
        OutcomeReason::Abandonment => "abandonment",
        OutcomeReason::FleetSunk => "fleet",
        _ => "other",
    }
}
