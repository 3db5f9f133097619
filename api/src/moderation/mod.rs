//! Blocks, reports, and what a moderator can do about them.

mod table;

use std::sync::Arc;

use domain::{DAY, MINUTE, Millis, PlayerId, reasons, text};
use sea_orm::Set;
pub use table::{ReportTable, report};

use crate::accounts::{Accounts, Privacy, player};
use crate::chat::Chat;
use crate::games::Games;
use crate::platform::error::{Error, Result};
use crate::platform::paging::{Page, PageRequest};
use crate::platform::quotas::{Activity, Actor};
use crate::platform::{Platform, limits};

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
}

impl Moderation {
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
            .await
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
        Ok(())
    }

    pub async fn delete_message(&self, id: i64) -> Result<()> {
        self.service.chat.delete_message(id).await
    }

    /// Zero minutes lifts a mute.
    pub async fn mute(&self, player: PlayerId, minutes: i32) -> Result<player::Model> {
        let minutes = Millis::from(minutes);
        reasons::MUTE_LENGTH
            .unless_in(minutes, 0..=LONGEST_MUTE / MINUTE)
            .map_err(|refusal| refusal.within("minutes"))?;
        let muted_until =
            Set((minutes > 0).then(|| (self.service.platform.now() + minutes * MINUTE).0));
        self.sanction(player, player::ActiveModel { muted_until, ..Default::default() }).await
    }

    /// A ban ends the player's sessions, API tokens and sockets, and takes them out of their games.
    pub async fn set_banned(&self, id: PlayerId, is_banned: bool) -> Result<player::Model> {
        let player = self
            .sanction(id, player::ActiveModel { is_banned: Set(is_banned), ..Default::default() })
            .await?;
        if is_banned {
            self.service.accounts.revoke_credentials(id, None).await?;
            self.service.privacy.withdraw(id).await?;
        }
        Ok(player)
    }

    async fn sanction(&self, id: PlayerId, change: player::ActiveModel) -> Result<player::Model> {
        reasons::IS_MODERATOR
            .when(self.service.accounts.other_player(self.id, id).await?.is_moderator)?;
        self.service.accounts.players.update_player(id, change).await?;
        self.service.accounts.other_player(self.id, id).await
    }
}
