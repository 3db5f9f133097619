//! What has been played on this server from an opening position, and how it turned out.

use std::cmp::Reverse;

use domain::line::{LineBoard, LineRules};
use domain::{Cell, Move, PlayerId, Preset, Refusal, Rules, reasons};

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
    pub async fn explore(
        &self,
        viewer: Option<PlayerId>,
        preset: Preset,
        moves: &[Move],
    ) -> Result<Vec<(Cell, Record)>> {
        let rules = preset.line_rules().ok_or(reasons::NEEDS_LINE_GAME)?;
        self.check_may_study(viewer, rules).await?;
        let board = position_after(rules, moves)?;
        let mut openings = self.store.openings(preset, board.history()).await?;
        openings.sort_by_key(|&(cell, record)| (Reverse(record.games()), cell));
        Ok(openings)
    }

    /// Refuses help with the rules of a rated game that the viewer is playing.
    pub async fn check_may_study(&self, viewer: Option<PlayerId>, rules: LineRules) -> Result<()> {
        let in_play = self.store.games_in_play(viewer.as_slice()).await?;
        let games =
            self.games(&in_play.iter().map(|game| game.game_id()).collect::<Vec<_>>()).await?;
        let is_playing = games.views(viewer).iter().any(|view| {
            let settings = view.game.settings();
            settings.rated && settings.rules == Rules::Line(rules)
        });
        Ok(reasons::RATED_GAME_RUNNING.when(is_playing)?)
    }
}
