//! Values and mistakes in words.

use domain::{Cell, Move, line::LineBoard};
use engine::{Evaluation, Verdict};

use super::judgement::Slip;
use crate::{games::line, t};

/// The move that lands on `cell`, in the game's notation.
pub fn move_to(board: &LineBoard, cell: Cell) -> String {
    let piece = board.landing(&Move::Place(cell));
    piece.map_or_else(|_| cell.to_string(), |piece| board.rules().write_move(piece))
}

/// The winner's moves until the end, which is how players count.
fn moves_to_end(evaluation: Evaluation) -> u16 {
    evaluation.plies_to_end.unwrap_or(0).div_ceil(2)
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
    match evaluation.verdict {
        Verdict::Win => t!("value-win-brief", count = moves_to_end(evaluation)),
        Verdict::Loss => t!("value-loss-brief", count = moves_to_end(evaluation)),
        Verdict::Draw => "=".into(),
        Verdict::Unknown => estimate(evaluation.value),
    }
}

pub fn of_move(evaluation: Evaluation) -> String {
    match evaluation.verdict {
        Verdict::Win => t!("value-win", count = moves_to_end(evaluation)),
        Verdict::Loss => t!("value-loss", count = moves_to_end(evaluation)),
        Verdict::Draw => t!("value-draw"),
        Verdict::Unknown => t!("value-estimate", value = estimate(evaluation.value)),
    }
}

pub fn of_position(board: &LineBoard, evaluation: Option<Evaluation>) -> String {
    let Some(mover) = board.turn() else {
        let winner = board.outcome().and_then(|outcome| outcome.winner).map(line::symbol);
        return winner.map_or_else(|| t!("device-drawn"), |it| t!("device-won", player = it));
    };
    let turn = t!("turn-of", player = line::symbol(mover));
    let Some(evaluation) = evaluation else { return turn };
    let wins =
        |seat| t!("position-win", player = line::symbol(seat), count = moves_to_end(evaluation));
    let view = match evaluation.verdict {
        Verdict::Win => wins(mover),
        Verdict::Loss => wins(mover.other()),
        Verdict::Draw => t!("position-draw"),
        Verdict::Unknown => of_move(evaluation),
    };
    format!("{turn} · {view}")
}

pub fn slip(slip: Slip) -> String {
    match slip {
        Slip::WinToDraw => t!("slip-win-to-draw"),
        Slip::WinToLoss => t!("slip-win-to-loss"),
        Slip::DrawToLoss => t!("slip-draw-to-loss"),
        Slip::MissedWin => t!("slip-missed-win"),
        Slip::AllowedLoss => t!("slip-allowed-loss"),
        Slip::Doubtful => t!("slip-doubtful"),
    }
}
