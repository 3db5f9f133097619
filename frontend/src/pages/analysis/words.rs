//! Values and mistakes in words.

use domain::{BySeat, Cell, Move};
use engine::{Evaluation, Verdict};

use super::review_state::{Mistake, MistakeKind};
use crate::{games::grid::GridBoard, t};

/// The move that lands on `cell`, in the game's notation.
pub fn move_to(board: &GridBoard, cell: Cell) -> String {
    let piece = board.landing(&Move::Place(cell));
    piece.map_or_else(|_| cell.to_string(), |piece| board.write_move(piece))
}

/// The winner's moves until the end, which is how players count. `None` if the proof does not say.
fn moves_to_end(evaluation: Evaluation) -> Option<u16> {
    Some(evaluation.plies_to_end?.div_ceil(2))
}

/// From -99 to +99.
fn estimate(value: f32) -> String {
    match (value * 100.0).round() as i32 {
        0 => "0".into(),
        points => format!("{points:+}").replace('-', "−"),
    }
}

/// What a move is worth, to fit on a cell.
pub fn brief(evaluation: Evaluation) -> String {
    match (evaluation.verdict, moves_to_end(evaluation)) {
        (Verdict::Win, Some(count)) => t!("value-win-brief", count = count),
        (Verdict::Win, None) => t!("value-win-brief", count = ""),
        (Verdict::Loss, Some(count)) => t!("value-loss-brief", count = count),
        (Verdict::Loss, None) => t!("value-loss-brief", count = ""),
        (Verdict::Draw, _) => "=".into(),
        (Verdict::Unknown, _) => estimate(evaluation.value),
    }
}

pub fn of_move(evaluation: Evaluation) -> String {
    match (evaluation.verdict, moves_to_end(evaluation)) {
        (Verdict::Win, Some(count)) => t!("value-win", count = count),
        (Verdict::Win, None) => t!("value-win-uncounted"),
        (Verdict::Loss, Some(count)) => t!("value-loss", count = count),
        (Verdict::Loss, None) => t!("value-loss-uncounted"),
        (Verdict::Draw, _) => t!("value-draw"),
        (Verdict::Unknown, _) => t!("value-estimate", value = estimate(evaluation.value)),
    }
}

pub fn of_position(
    board: &GridBoard,
    evaluation: Option<Evaluation>,
    names: &BySeat<String>,
) -> String {
    let status = match board.outcome().map(|outcome| outcome.winner) {
        Some(Some(winner)) => t!("device-won", player = names[winner]),
        Some(None) => t!("device-drawn"),
        None => t!("turn-of", player = names[board.side_to_move()]),
    };
    let (Some(mover), Some(evaluation)) = (board.turn(), evaluation) else { return status };
    let wins = |seat| match moves_to_end(evaluation) {
        Some(count) => t!("position-win", player = names[seat], count = count),
        None => t!("position-win-uncounted", player = names[seat]),
    };
    let view = match evaluation.verdict {
        Verdict::Win => wins(mover),
        Verdict::Loss => wins(mover.other()),
        Verdict::Draw => t!("position-draw"),
        Verdict::Unknown => of_move(evaluation),
    };
    format!("{status} · {view}")
}

/// What went wrong and what was better, in whole sentences.
pub fn mistake(game: &GridBoard, mistake: &Mistake, names: &BySeat<String>) -> String {
    let piece = game.history()[mistake.index];
    let (player, played) = (&names[piece.seat], game.move_words(piece));
    let fault = match mistake.kind {
        MistakeKind::WinToDraw => t!("slip-win-to-draw", player = player, played = played),
        MistakeKind::WinToLoss => t!("slip-win-to-loss", player = player, played = played),
        MistakeKind::DrawToLoss => t!("slip-draw-to-loss", player = player, played = played),
        MistakeKind::MissedWin => t!("slip-missed-win", player = player, played = played),
        MistakeKind::AllowedLoss => t!("slip-allowed-loss", player = player, played = played),
        MistakeKind::Doubtful => t!("slip-doubtful", player = player, played = played),
    };
    let better = game.after_moves(mistake.index).landing(&Move::Place(mistake.better));
    let better = better.map_or_else(|_| mistake.better.to_string(), |it| game.move_words(it));
    format!("{fault} {}", t!("review-better", better = better))
}
