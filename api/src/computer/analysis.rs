//! Analysis of any position of a line game, within a budget.

use std::net::IpAddr;
use std::time::Duration;

use domain::{Move, Rules, reasons};
use engine::Analysis;

use super::stop_after;
use crate::app::App;
use crate::error::Result;
use crate::games::position_after;
use crate::limits;
use crate::quotas::{Activity, Actor};

impl App {
    pub async fn analyse(
        &self,
        from: IpAddr,
        rules: Rules,
        moves: Vec<Move>,
        budget_ms: i32,
    ) -> Result<Analysis> {
        self.quotas.spend(Activity::Analysis, Actor::Address(from))?;
        reasons::BUDGET.unless_in(budget_ms, 1..=limits::ANALYSIS_MS)?;
        let Rules::Line(rules) = rules else { return Err(reasons::NEEDS_LINE_GAME.into()) };
        let board = position_after(rules, &moves)?;
        let budget = Duration::from_millis(budget_ms as u64);
        self.computer.analysts.run(move || engine::analyse(&board, stop_after(budget))).await
    }
}
