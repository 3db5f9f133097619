//! What has been played on this server from an opening position, and how it turned out.

use std::cmp::Reverse;

use domain::line::{LineBoard, LineRules};
use domain::{Cell, Move, Preset, Refusal, reasons};

use crate::app::App;
use crate::error::Result;
use crate::store::Record;

/// The position after `moves`. A refusal names the move at fault.
pub fn position_after(rules: LineRules, moves: &[Move]) -> Result<LineBoard, Refusal> {
    let mut board = LineBoard::new(rules);
    for (play, number) in moves.iter().zip(1..) {
        board.play(play).map_err(|refusal| refusal.with("move", number))?;
    }
    Ok(board)
}

impl App {
    /// Each next cell with the first seat's record after it, the most played first.
    pub async fn explore(&self, preset: Preset, moves: &[Move]) -> Result<Vec<(Cell, Record)>> {
        let board = position_after(preset.line_rules().ok_or(reasons::NEEDS_LINE_GAME)?, moves)?;
        let mut openings = self.store.openings(preset, board.history()).await?;
        openings.sort_by_key(|&(cell, record)| (Reverse(record.games()), cell));
        Ok(openings)
    }
}
