//! How a game ended.

use serde::{Deserialize, Serialize};

use crate::{Cell, PlayerId, Seat};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    /// `None` in a draw or an abort.
    pub winner: Option<Seat>,
    pub reason: OutcomeReason,
    /// Every cell of every line that the last move completed, in row order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub winning_cells: Vec<Cell>,
    /// Who left the losing seat in mid-game. The loss goes on their record, not on that of the
    /// player who took over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub charged_to: Option<PlayerId>,
    /// The game was aborted because the invited player said no.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_declined: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum OutcomeReason {
    Line,
    BoardFull,
    Resignation,
    Aborted,
    FleetSunk,
    Agreement,
    Timeout,
    Abandonment,
    PieceCount,
}

impl OutcomeReason {
    /// The value of the `Termination` tag of move text.
    pub(crate) const fn label(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::BoardFull => "board full",
            Self::Resignation => "resignation",
            Self::Aborted => "aborted",
            Self::FleetSunk => "fleet sunk",
            Self::Agreement => "agreement",
            Self::Timeout => "timeout",
            Self::Abandonment => "abandonment",
            Self::PieceCount => "piece count",
        }
    }

    /// Whether a move ended the game.
    pub const fn is_on_board(self) -> bool {
        use OutcomeReason::{Abandonment, Aborted, Agreement, Resignation, Timeout};
        !matches!(self, Resignation | Aborted | Agreement | Timeout | Abandonment)
    }
}

impl Outcome {
    pub const fn won(winner: Seat, reason: OutcomeReason) -> Self {
        Self {
            winner: Some(winner),
            reason,
            winning_cells: Vec::new(),
            charged_to: None,
            is_declined: false,
        }
    }

    pub const fn without_winner(reason: OutcomeReason) -> Self {
        Self {
            winner: None,
            reason,
            winning_cells: Vec::new(),
            charged_to: None,
            is_declined: false,
        }
    }

    pub const fn aborted() -> Self {
        Self::without_winner(OutcomeReason::Aborted)
    }

    pub fn is_aborted(&self) -> bool {
        self.reason == OutcomeReason::Aborted
    }
}
