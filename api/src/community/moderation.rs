//! Reports, and what a moderator can do about them.

use domain::{DAY, MINUTE, Millis, PlayerId, reasons, text};
use sea_orm::Set;

use super::Room;
use crate::app::App;
use crate::error::{Error, Result};
use crate::limits;
use crate::live::Hint;
use crate::paging::{Page, PageRequest};
use crate::quotas::{Activity, Actor};

use crate::store::entities::{player, report};

const LONGEST_MUTE: Millis = 365 * DAY;

/// A player who was found to be a moderator, and the powers that come with it.
pub struct Moderator<'a> {
    app: &'a App,
    id: PlayerId,
}

impl App {
    pub async fn report(
        &self,
        reporter: PlayerId,
        subject: PlayerId,
        message_id: Option<i64>,
        note: String,
    ) -> Result<()> {
        self.quotas.spend(Activity::Upkeep, Actor::Player(reporter))?;
        text::check_visible_line(&note.replace(['\n', '\r'], " "), limits::REPORT_CHARS)
            .map_err(|refusal| refusal.within("note"))?;
        self.other_player(reporter, subject).await?;
        if let Some(id) = message_id {
            let author = self.store.messages(&[id]).await?.pop().and_then(|message| message.author);
            reasons::MESSAGE_NOT_FOUND.when(author != Some(subject.bits()))?;
        }
        // The same report gets the same id, so sending it again after a lost reply adds none.
        let seed = format!("{reporter} {subject} {message_id:?} {note}");
        let id = self.id_key.game_id("report", seed.as_bytes()).bits();
        let (reporter, subject, created_at) = (reporter.bits(), subject.bits(), self.now().0);
        self.store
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
        match self.account(id).await?.is_moderator {
            true => Ok(Moderator { app: self, id }),
            false => Err(Error::Forbidden("Only a moderator can do that.")),
        }
    }
}

impl Moderator<'_> {
    pub async fn open_reports(&self, request: PageRequest) -> Result<Page<report::Model>> {
        self.app.store.open_reports(request).await
    }

    pub async fn close_report(&self, id: i64) -> Result<()> {
        reasons::REPORT_NOT_FOUND.when(!self.app.store.close_report(id).await?)?;
        self.app.note_erasure();
        Ok(())
    }

    pub async fn delete_message(&self, id: i64) -> Result<()> {
        let message =
            self.app.store.messages(&[id]).await?.pop().ok_or(reasons::MESSAGE_NOT_FOUND)?;
        self.app.store.erase_message(&message).await?;
        self.app.note_erasure();
        Room::named(&message.room).into_iter().for_each(|room| self.app.hint(Hint::Room(room)));
        Ok(())
    }

    /// No minutes lifts a mute.
    pub async fn mute(&self, player: PlayerId, minutes: i32) -> Result<player::Model> {
        let minutes = Millis::from(minutes);
        reasons::MUTE_LENGTH
            .unless_in(minutes, 0..=LONGEST_MUTE / MINUTE)
            .map_err(|refusal| refusal.within("minutes"))?;
        let muted_until = Set((minutes > 0).then(|| (self.app.now() + minutes * MINUTE).0));
        self.sanction(player, player::ActiveModel { muted_until, ..Default::default() }).await
    }

    /// A ban ends the player's sessions, API tokens and sockets, and takes them out of their games.
    pub async fn set_banned(&self, id: PlayerId, is_banned: bool) -> Result<player::Model> {
        let player = self
            .sanction(id, player::ActiveModel { is_banned: Set(is_banned), ..Default::default() })
            .await?;
        if is_banned {
            self.app.store.delete_credentials_of(id, None).await?;
            self.app.enforce_revocations().await?;
            self.app.withdraw(id).await?;
        }
        Ok(player)
    }

    async fn sanction(&self, id: PlayerId, change: player::ActiveModel) -> Result<player::Model> {
        reasons::IS_MODERATOR.when(self.app.other_player(self.id, id).await?.is_moderator)?;
        self.app.store.update_player(id, change).await?;
        self.app.other_player(self.id, id).await
    }
}
