//! Blocks, reports, and what moderators and administrators can do.

mod activity;
mod administrator;
mod record;
mod table;

use std::sync::Arc;

pub use activity::Day;
pub use administrator::Administrator;
use domain::{DAY, MINUTE, Millis, PlayerId, reasons, text};
pub use record::{Action, StaffAction, StaffRecord};
use sea_orm::Set;
pub use table::{ReportTable, report};

use crate::accounts::{Accounts, Privacy, player};
use crate::chat::Chat;
use crate::follows::Follows;
use crate::games::Games;
use crate::platform::bus::Hint;
use crate::platform::error::{Error, Result};
use crate::platform::jobs::{self, Jobs};
use crate::platform::paging::{Page, PageRequest};
use crate::platform::quotas::{Activity, Actor};
use crate::platform::{Platform, limits};
use crate::presence::Cluster;
use crate::tournaments::Tournaments;

const REPORTS_HINT: Hint = Hint::new("reports", 0);
const LONGEST_MUTE: Millis = 365 * DAY;

/// Exists only for a player whose role has been checked.
pub struct Moderator<'a> {
    service: &'a Moderation,
    id: PlayerId,
}

pub struct Moderation {
    pub platform: Arc<Platform>,
    pub accounts: Arc<Accounts>,
    pub privacy: Arc<Privacy>,
    pub games: Arc<Games>,
    pub chat: Arc<Chat>,
    pub reports: Arc<ReportTable>,
    pub cluster: Arc<Cluster>,
    pub follows: Arc<Follows>,
    pub tournaments: Arc<Tournaments>,
    pub record: Arc<StaffRecord>,
}

impl Moderation {
    pub fn start_jobs(self: &Arc<Self>, jobs: &mut Jobs) {
        jobs.every(jobs::MINUTE, "sampling activity", self, |it| async move { it.sample().await });
    }

    /// How many reports are open, now and after each change, for as long as `id` is a moderator.
    pub fn watch_reports(
        self: Arc<Self>,
        id: PlayerId,
    ) -> impl futures_util::Stream<Item = Result<i64>> {
        let mut hints = self.platform.bus.listen(REPORTS_HINT);
        async_stream::try_stream! {
            let mut sent = None;
            loop {
                self.moderator(id).await?;
                let count = self.open_report_count().await?;
                if sent.replace(count) != Some(count) {
                    yield count;
                }
                hints.woken(jobs::MINUTE).await;
            }
        }
    }

    /// A block hides a player's chat from the blocker, and keeps the two from meeting in a game.
    pub async fn set_blocked(
        &self,
        blocker: PlayerId,
        other: PlayerId,
        is_blocked: bool,
    ) -> Result<player::Model> {
        self.platform.quotas.spend(Activity::Upkeep, Actor::Player(blocker))?;
        let player = self.accounts.other_player(blocker, other).await?;
        self.accounts.blocks.set_block(blocker, other, is_blocked).await?;
        if is_blocked {
            self.follows.part(blocker, other).await?;
            self.games.keep_apart(blocker, other).await?;
        }
        Ok(player)
    }

    pub async fn report(
        &self,
        reporter: PlayerId,
        subject: PlayerId,
        message_id: Option<i64>,
        note: String,
    ) -> Result<()> {
        self.platform.quotas.spend(Activity::Upkeep, Actor::Player(reporter))?;
        text::check_visible_line(&note.replace(['\n', '\r'], " "), limits::REPORT_CHARS)
            .map_err(|refusal| refusal.within("note"))?;
        self.accounts.other_player(reporter, subject).await?;
        if let Some(id) = message_id {
            let author =
                self.chat.table.messages(&[id]).await?.pop().and_then(|message| message.author);
            reasons::MESSAGE_NOT_FOUND.when(author != Some(subject.bits()))?;
        }
        // The same report gets the same id, so sending it again after a lost reply adds none.
        let seed = format!("{reporter} {subject} {message_id:?} {note}");
        let id = self.platform.id_key.derive("report", seed.as_bytes());
        let (reporter, subject, created_at) =
            (reporter.bits(), subject.bits(), self.platform.now().0);
        self.reports
            .insert_report(report::Model {
                id,
                reporter,
                subject,
                message_id,
                note,
                created_at,
                is_open: true,
            })
            .await?;
        self.platform.bus.send(REPORTS_HINT);
        Ok(())
    }

    pub async fn moderator(&self, id: PlayerId) -> Result<Moderator<'_>> {
        match self.accounts.account(id).await?.is_moderator {
            true => Ok(Moderator { service: self, id }),
            false => Err(Error::Forbidden("Only a moderator can do that.")),
        }
    }
}

impl Moderator<'_> {
    pub async fn open_reports(&self, request: PageRequest) -> Result<Page<report::Model>> {
        self.service.reports.open_reports(request).await
    }

    pub async fn close_report(&self, id: i64) -> Result<()> {
        reasons::REPORT_NOT_FOUND.when(!self.service.reports.close_report(id).await?)?;
        self.service.platform.store.note_erasure();
        self.service.platform.bus.send(REPORTS_HINT);
        self.service.record.add(self.id, Action::CloseReport, None).await
    }

    pub async fn delete_message(&self, id: i64) -> Result<()> {
        let author = self.service.chat.table.messages(&[id]).await?.pop().and_then(|it| it.author);
        self.service.chat.delete_message(id).await?;
        self.service
            .record
            .add(self.id, Action::DeleteMessage, author.map(PlayerId::from_bits))
            .await
    }

    /// Zero minutes lifts a mute.
    pub async fn mute(&self, player: PlayerId, minutes: i32) -> Result<player::Model> {
        let minutes = Millis::from(minutes);
        reasons::MUTE_LENGTH
            .unless_in(minutes, 0..=LONGEST_MUTE / MINUTE)
            .map_err(|refusal| refusal.within("minutes"))?;
        let muted_until =
            Set((minutes > 0).then(|| (self.service.platform.now() + minutes * MINUTE).0));
        let action = if minutes > 0 { Action::Mute } else { Action::Unmute };
        self.sanction(player, action, player::ActiveModel { muted_until, ..Default::default() })
            .await
    }

    /// A ban ends the player's sessions, API tokens and sockets, and takes them out of their games.
    pub async fn set_banned(&self, id: PlayerId, is_banned: bool) -> Result<player::Model> {
        let action = if is_banned { Action::Ban } else { Action::Unban };
        let player = self
            .sanction(
                id,
                action,
                player::ActiveModel { is_banned: Set(is_banned), ..Default::default() },
            )
            .await?;
        self.service.accounts.bar_return(id, is_banned).await?;
        if is_banned {
            self.service.accounts.revoke_credentials(id, None).await?;
            self.service.privacy.withdraw(id).await?;
        }
        Ok(player)
    }

    async fn sanction(
        &self,
        id: PlayerId,
        action: Action,
        change: player::ActiveModel,
    ) -> Result<player::Model> {
        reasons::IS_MODERATOR
            .when(self.service.accounts.other_player(self.id, id).await?.is_moderator)?;
        self.service.accounts.players.update_player(id, change).await?;
        self.service.record.add(self.id, action, Some(id)).await?;
        self.service.accounts.other_player(self.id, id).await
    }
}
