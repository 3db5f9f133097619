//! Analysis of any position of a line game, within a budget.

use std::net::IpAddr;
use std::sync::{Arc, Weak};
use std::time::Duration;

use domain::{Move, PlayerId, Rules, reasons};
use engine::Analysis;

use crate::app::App;
use crate::error::{Error, Result};
use crate::games::position_after;
use crate::limits;
use crate::quotas::{Activity, Actor};
use crate::workers::PATIENCE;

impl App {
    pub async fn analyse(
        &self,
        from: IpAddr,
        viewer: Option<PlayerId>,
        rules: Rules,
        moves: Vec<Move>,
        budget_ms: i32,
    ) -> Result<Analysis> {
        self.quotas.spend(Activity::Analysis, Actor::Address(from))?;
        reasons::BUDGET.unless_in(budget_ms, 1..=limits::ANALYSIS_MS)?;
        let Rules::Line(rules) = rules else { return Err(reasons::NEEDS_LINE_GAME.into()) };
        self.check_may_study(viewer, rules).await?;
        let board = position_after(rules, &moves)?;

        // An address has one analysis in the queue at a time, so its others hold up nobody else.
        let lock = {
            let mut askers = self.computer.askers.lock();
            askers.retain(|_, lock| lock.strong_count() > 0);
            let lock = askers.get(&from).and_then(Weak::upgrade).unwrap_or_default();
            askers.insert(from, Arc::downgrade(&lock));
            lock
        };
        let turn = tokio::time::timeout(PATIENCE, lock.lock()).await;
        let _turn =
            turn.map_err(|_| Error::Unavailable("this address has too many analyses waiting"))?;
        let budget = Duration::from_millis(budget_ms as u64);
        self.computer.analysts.run(budget, move |stop| engine::analyse(&board.into(), stop)).await
    }
}
