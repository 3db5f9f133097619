//! The record of what moderators and administrators have done. It holds ids and no text, so a name
//! that is erased does not live on in it.

use std::sync::Arc;

use domain::{PlayerId, Timestamp};
use sea_orm::Value;
use sea_orm::prelude::async_trait::async_trait;
use serde::{Deserialize, Serialize};

use crate::accounts::{Export, PlayerData};
use crate::platform::Platform;
use crate::platform::error::Result;
use crate::platform::paging::{Cursor, Page, PageRequest};
use crate::platform::secret::random_id;
use crate::platform::store::{execute, select};

/// The names are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    CloseReport,
    DeleteMessage,
    Mute,
    Unmute,
    Ban,
    Unban,
    CancelTournament,
    RemoveEntrant,
    ChangeSettings,
    CreateInvitation,
    RenamePlayer,
    RemoveAvatar,
    CreateResetLink,
    GrantModerator,
    RevokeModerator,
    RenameGame,
    RenameTournament,
    CreateWebhook,
    DeleteWebhook,
}

pub struct StaffAction {
    id: i64,
    pub at: Timestamp,
    pub actor: PlayerId,
    pub action: Action,
    pub subject: Option<PlayerId>,
}

pub struct StaffRecord(pub Arc<Platform>);

impl StaffRecord {
    pub async fn add(
        &self,
        actor: PlayerId,
        action: Action,
        subject: Option<PlayerId>,
    ) -> Result<()> {
        let (at, subject) = (self.0.now().0, subject.map(PlayerId::bits));
        let values = [
            random_id().into(),
            at.into(),
            actor.bits().into(),
            format!("{action:?}").into(),
            subject.into(),
        ];
        execute(
            &self.0.store.writes,
            "INSERT INTO staff_actions VALUES ($1, $2, $3, $4, $5)",
            values,
        )
        .await?;
        Ok(())
    }

    /// Newest first.
    pub(super) async fn page(&self, request: PageRequest) -> Result<Page<StaffAction>> {
        let Cursor(at, id) = request.after.unwrap_or(Cursor(i64::MAX, 0));
        let rest =
            format!("(at, id) < ($1, $2) ORDER BY at DESC, id DESC LIMIT {}", request.limit());
        Ok(request
            .page(self.find(&rest, vec![at.into(), id.into()]).await?, |it| Cursor(it.at.0, it.id)))
    }

    async fn find(&self, rest: &str, values: Vec<Value>) -> Result<Vec<StaffAction>> {
        let sql = format!("SELECT id, at, actor, action, subject FROM staff_actions WHERE {rest}");
        let rows =
            select::<(i64, i64, i64, String, Option<i64>)>(&self.0.store.reads, &sql, values)
                .await?;
        let read = |(id, at, actor, action, subject): (_, _, _, String, Option<_>)| {
            let (action, subject) =
                (serde_json::from_value(action.into()).ok()?, subject.map(PlayerId::from_bits));
            Some(StaffAction {
                id,
                at: Timestamp(at),
                actor: PlayerId::from_bits(actor),
                action,
                subject,
            })
        };
        Ok(rows.into_iter().filter_map(read).collect())
    }
}

#[async_trait]
impl PlayerData for StaffRecord {
    /// What was done to the player, without who did it, and what they did themselves.
    async fn export(&self, player: PlayerId, export: &mut Export) -> Result<()> {
        let found =
            self.find("actor = $1 OR subject = $1 ORDER BY at", vec![player.bits().into()]).await?;
        let line = |it: &StaffAction| serde_json::json!({ "at": it.at, "action": it.action, "isOwn": it.actor == player });
        export.set("moderation", &found.iter().map(line).collect::<Vec<_>>());
        Ok(())
    }
}
