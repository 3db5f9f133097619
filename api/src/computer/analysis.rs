//! Analysis of a position, within a budget.

use std::net::IpAddr;
use std::sync::{Arc, Weak};
use std::time::Duration;

use domain::{Move, PlayerId, Position, Rules, reasons};
use engine::Analysis;

use super::Computer;
use crate::platform::error::{Error, Result};
use crate::platform::limits;
use crate::platform::quotas::{Activity, Actor};
use crate::platform::workers::MAX_WAIT;

impl Computer {
    pub async fn analyse(
        &self,
        from: IpAddr,
        viewer: Option<PlayerId>,
        rules: Rules,
        moves: Vec<Move>,
        budget_ms: i32,
    ) -> Result<Analysis> {
        self.platform.quotas.spend(Activity::Analysis, Actor::Address(from))?;
        reasons::BUDGET.unless_in(budget_ms, 1..=limits::ANALYSIS_MS)?;
        reasons::NEEDS_LINE_GAME.when(!rules.capabilities().analysis)?;
        self.games.check_may_study(viewer, &rules).await?;
        let board = Position::after(&rules, &moves)?;

        // An address has one analysis in the queue at a time, so its others hold up nobody else.
        let lock = {
            let mut askers = self.askers.lock();
            askers.retain(|_, lock| lock.strong_count() > 0);
            let lock = askers.get(&from).and_then(Weak::upgrade).unwrap_or_default();
            askers.insert(from, Arc::downgrade(&lock));
            lock
        };
        let turn = tokio::time::timeout(MAX_WAIT, lock.lock()).await;
        let _turn =
            turn.map_err(|_| Error::Unavailable("this address has too many analyses waiting"))?;
        let budget = Duration::from_millis(budget_ms as u64);
        self.analysts.run(budget, move |stop| engine::analyse(&board, stop)).await
    }
}
