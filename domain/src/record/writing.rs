//! Writes any game as move text, in the manner of chess's PGN.

use super::tags;
use crate::duel::ShotResult;
use crate::{Board, Game, OutcomeReason};

const LINE_WIDTH: usize = 80;

/// The caller's tags, the game's own, and then its moves. A duel's moves are its shots, so no
/// fleet is ever written, and a marking board has none.
pub fn move_text(game: &Game, extra_tags: &[(&str, &str)]) -> String {
    let (rules, result) = (tags::rules(&game.settings().rules), tags::result(game.outcome()));
    let own = [("Name", game.settings().name.as_str()), ("Rules", &rules), ("Result", result)];
    let ending = game.outcome().map(|outcome| ("Termination", termination(outcome.reason)));
    let mut text = String::new();
    for (name, value) in extra_tags.iter().copied().chain(own).chain(ending) {
        let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
        text += &format!("[{name} \"{value}\"]\n");
    }

    let moves = moves(game.board());
    let turns =
        (1..).zip(moves.chunks(2)).map(|(turn, pair)| format!("{turn}. {}", pair.join(" ")));
    let mut room = 0;
    for part in turns.chain([result.into()]) {
        let fits = part.len() < room;
        room = if fits { room - 1 } else { LINE_WIDTH } - part.len();
        text.push(if fits { ' ' } else { '\n' });
        text += &part;
    }
    text + "\n"
}

fn moves(board: &Board) -> Vec<String> {
    let mark = |result| match result {
        ShotResult::Miss => "",
        ShotResult::Hit => "x",
        ShotResult::Sunk => "#",
    };
    match board {
        Board::Line(line) => line.history().iter().map(|&it| line.rules().write_move(it)).collect(),
        Board::Duel(duel) => {
            duel.volleys().map(|(_, shot)| format!("{}{}", shot.cell, mark(shot.result))).collect()
        }
        Board::Marking(_) => Vec::new(),
    }
}

const fn termination(reason: OutcomeReason) -> &'static str {
    match reason {
        OutcomeReason::Line => "line",
        OutcomeReason::BoardFull => "board full",
        OutcomeReason::Resignation => "resignation",
        OutcomeReason::Aborted => "aborted",
        OutcomeReason::FleetSunk => "fleet sunk",
        OutcomeReason::Agreement => "agreement",
        OutcomeReason::Timeout => "timeout",
        OutcomeReason::Abandonment => "abandonment",
    }
}
