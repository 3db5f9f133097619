//! The state of a game in words.

use domain::{Board, Game, OfferKind, Outcome, OutcomeReason, Seat, Status, reasons};

use super::{cast::Cast, reducer::Ledger};
use crate::{i18n, t};

fn number(seat: Seat) -> u8 {
    seat as u8 + 1
}

/// Such as "Player 1".
pub fn seat(seat: Seat) -> String {
    t!("seat", number = number(seat))
}

/// Such as "Player 1 won", or just the seat while there is no result.
pub fn standing(game: &Game, of: Seat) -> String {
    match game.outcome().filter(|outcome| !outcome.is_aborted()).map(|outcome| outcome.winner) {
        None => seat(of),
        Some(None) => t!("seat-drew", number = number(of)),
        Some(Some(winner)) if winner == of => t!("seat-won", number = number(of)),
        Some(Some(_)) => t!("seat-lost", number = number(of)),
    }
}

pub fn status(ledger: &Ledger, cast: &Cast) -> String {
    let game = ledger.shown();
    let awaited: Vec<_> = Seat::BOTH.into_iter().filter(|&seat| game.awaits(seat)).collect();
    match (game.outcome(), game.board(), awaited.as_slice()) {
        (Some(outcome), ..) => result(ledger, cast, outcome),
        _ if game.status() == Status::Waiting => t!("status-waiting"),
        (_, Board::Marking(_), _) => t!("status-marking"),
        _ if is_viewers_turn(ledger) => t!("your-turn"),
        (.., []) => t!("status-sending"),
        (.., &[seat]) => t!("status-turn", name = cast.name(game, seat)),
        _ => t!("status-placing"),
    }
}

pub fn is_viewers_turn(ledger: &Ledger) -> bool {
    ledger.seat().is_some_and(|seat| ledger.shown().awaits(seat))
}

fn result(ledger: &Ledger, cast: &Cast, outcome: &Outcome) -> String {
    let name = |seat| cast.name(ledger.shown(), seat);
    let Some(winner) = outcome.winner else {
        return match outcome.reason {
            OutcomeReason::Agreement => t!("result-agreed"),
            OutcomeReason::Aborted => t!("result-aborted"),
            _ => t!("result-full"),
        };
    };
    let reason = match outcome.reason {
        OutcomeReason::Resignation => "resignation",
        OutcomeReason::Timeout => "timeout",
        OutcomeReason::Abandonment => "abandonment",
        OutcomeReason::FleetSunk => "fleet",
        _ => "line",
    };
    if ledger.seat() == Some(winner) {
        t!("result-you-won", reason = reason)
    } else {
        t!("result-won", name = name(winner), reason = reason)
    }
}

/// Why the viewer cannot move now, if they cannot.
pub fn lock(ledger: &Ledger) -> Option<String> {
    let game = ledger.shown();
    let reason = match (game.status(), ledger.seat()) {
        (Status::Finished, _) => reasons::GAME_OVER,
        (_, None) => reasons::NOT_SEATED,
        (Status::Waiting, _) => reasons::NOT_STARTED,
        (_, Some(seat)) if game.settings().rules.has_two_seats() && !game.awaits(seat) => {
            reasons::NOT_YOUR_TURN
        }
        _ => return None,
    };
    Some(i18n::refused(&reason.into()))
}

/// The selector of the messages about offers.
pub fn offer_kind(kind: OfferKind) -> &'static str {
    match kind {
        OfferKind::Draw => "draw",
        OfferKind::Takeback => "takeback",
        OfferKind::Rematch => "rematch",
    }
}
