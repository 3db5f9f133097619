//! The state of a game in words.

use domain::{Action, Game, Move, OfferKind, Seat, Status, reasons};

use super::{players::Players, state::OptimisticGame};
use crate::{
    games::{self, grid_board},
    i18n,
    play::status,
    t,
};

/// Such as "Player 1".
pub fn seat(game: &Game, seat: Seat) -> String {
    let own_name = game.board().position().and_then(|it| grid_board(it).seat_name(seat));
    own_name.unwrap_or_else(|| t!("seat", number = seat as u8 + 1))
}

/// Such as "Player 1 won", or just the seat while there is no result.
pub fn standing(game: &Game, of: Seat) -> String {
    let name = seat(game, of);
    match game.outcome().filter(|outcome| !outcome.is_aborted()).map(|outcome| outcome.winner) {
        None => name,
        Some(None) => t!("seat-drew", seat = name),
        Some(Some(winner)) if winner == of => t!("seat-won", seat = name),
        Some(Some(_)) => t!("seat-lost", seat = name),
    }
}

pub fn status(game: &OptimisticGame, players: &Players) -> String {
    let shown = game.shown();
    let (names, invited) =
        (players.names(shown), shown.settings().invited.and_then(|id| players.get(id)));
    let players = status::Players::Online { viewer: game.seat(), names: &names };
    let is_setting_up = games::ui(shown.board()).is_setting_up();
    let awaited: Vec<_> = Seat::BOTH.into_iter().filter(|&seat| shown.awaits(seat)).collect();
    match (shown.outcome(), awaited.as_slice()) {
        (Some(_), _) if !shown.settings().rules.has_two_seats() => t!("status-marking-closed"),
        (Some(outcome), _) => match invited.filter(|_| outcome.is_declined) {
            Some(invited) => t!("result-declined", name = invited.profile.name()),
            None => players.result(outcome),
        },
        _ if shown.status() == Status::Waiting => t!("status-waiting"),
        _ if !shown.settings().rules.has_two_seats() => t!("status-marking"),
        (_, []) => t!("status-sending"),
        _ if is_setting_up && is_viewers_turn(game) => t!("status-place-fleet"),
        (_, &[seat]) if is_setting_up => t!("status-one-placing", name = names[seat]),
        (_, &[seat]) => players.turn(seat),
        _ => t!("status-placing"),
    }
}

/// The status line while something is unsent. On a working connection only moves get one.
pub fn unsent(game: &OptimisticGame, is_down: bool) -> Option<String> {
    let count = game.unsent().count();
    let kind = match game.unsent().next()? {
        Action::Play(Move::Mark(_)) | Action::ResetBoard if is_down => {
            return Some(t!("status-marks-unsent", count = count));
        }
        Action::Play(Move::Mark(_)) | Action::ResetBoard => return Some(t!("status-marks-saving")),
        Action::Play(Move::PlaceFleet(_)) => "fleet",
        Action::Play(_) => "move",
        _ if is_down => "request",
        _ => return None,
    };
    Some(match kind {
        _ if is_down => t!("status-unsent", kind = kind),
        "fleet" => t!("status-sending-fleet"),
        _ => t!("status-sending"),
    })
}

pub fn is_viewers_turn(game: &OptimisticGame) -> bool {
    game.seat().is_some_and(|seat| game.shown().awaits(seat))
}

/// Why the viewer cannot move now, if they cannot.
pub fn lock(game: &OptimisticGame) -> Option<String> {
    let (seat, game) = (game.seat(), game.shown());
    let reason = match (game.status(), seat) {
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
