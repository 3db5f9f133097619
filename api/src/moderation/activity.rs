//! How busy the site has been, day by day.

use std::collections::HashMap;

use domain::{DAY, Timestamp};

use super::Moderation;
use crate::platform::error::Result;
use crate::platform::store::{execute, select};

const DAYS: i64 = 30;

pub struct Day {
    /// Its midnight, in UTC.
    pub start: Timestamp,
    pub most_online: i64,
    pub games: i64,
    pub most_open_reports: i64,
}

impl Moderation {
    pub async fn open_report_count(&self) -> Result<i64> {
        let count =
            select(&self.platform.store.reads, "SELECT count(*) FROM reports WHERE is_open", []);
        Ok(count.await?.pop().unwrap_or_default())
    }

    /// Raises today's peaks to the figures of this moment.
    pub(super) async fn sample(&self) -> Result<()> {
        let greatest = if self.platform.store.is_postgres() { "greatest" } else { "max" };
        let upsert = format!(
            "INSERT INTO daily_peaks VALUES ($1, $2, $3) ON CONFLICT (day) DO UPDATE
             SET online = {greatest}(daily_peaks.online, $2), open_reports = {greatest}(daily_peaks.open_reports, $3)"
        );
        let (day, online) =
            (self.platform.now().0 / DAY, self.cluster.roster.online().len() as i64);
        let values = [day.into(), online.into(), self.open_report_count().await?.into()];
        Ok(execute(&self.platform.store.writes, &upsert, values).await.map(drop)?)
    }

    /// Oldest first, up to today.
    pub(super) async fn activity(&self) -> Result<Vec<Day>> {
        self.sample().await?;
        let (store, today) = (&self.platform.store, self.platform.now().0 / DAY);
        let first = today - DAYS + 1;
        let peaks = "SELECT day, online, open_reports FROM daily_peaks WHERE day >= $1";
        let peaks = select::<(i64, i64, i64)>(&store.reads, peaks, [first.into()]).await?;
        // A game has changed no earlier than it was created, and only `changed_at` has an index of its own.
        let games = format!(
            "SELECT created_at / {DAY}, count(*) FROM games WHERE changed_at >= $1 GROUP BY 1"
        );
        let _permit = store.long_reads.acquire().await;
        let games: HashMap<i64, i64> =
            select(&store.reads, &games, [(first * DAY).into()]).await?.into_iter().collect();
        let day = |day| {
            let (_, most_online, most_open_reports) =
                peaks.iter().copied().find(|it| it.0 == day).unwrap_or_default();
            Day {
                start: Timestamp(day * DAY),
                most_online,
                games: games.get(&day).copied().unwrap_or_default(),
                most_open_reports,
            }
        };
        Ok((first..=today).map(day).collect())
    }
}
