//! What an administrator sees of the site: its activity, and the record of its staff.

use async_graphql::{Enum, SimpleObject};

use crate::graphql::accounts::Player;
use crate::graphql::paging::connections;
use crate::graphql::scalars::DateTime;
use crate::moderation;

/// One day of the site, in UTC.
#[derive(SimpleObject)]
pub struct ActivityDay {
    /// Its midnight.
    start: DateTime,
    /// The most players who were online at once, counted once a minute.
    most_online: i64,
    /// The games that were created.
    games: i64,
    /// The most reports that were open at once.
    most_open_reports: i64,
}

impl From<moderation::Day> for ActivityDay {
    fn from(
        moderation::Day { start, most_online, games, most_open_reports }: moderation::Day,
    ) -> Self {
        Self { start: DateTime(start), most_online, games, most_open_reports }
    }
}

/// What a moderator or an administrator did.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "moderation::Action")]
pub enum StaffActionKind {
    /// Closed a report.
    CloseReport,
    /// Deleted a message of the subject's.
    DeleteMessage,
    /// Muted the subject.
    Mute,
    /// Lifted the subject's mute.
    Unmute,
    /// Banned the subject.
    Ban,
    /// Lifted the subject's ban.
    Unban,
    /// Cancelled someone else's tournament.
    CancelTournament,
    /// Removed the subject from someone else's tournament.
    RemoveEntrant,
    /// Changed the site's settings.
    ChangeSettings,
    /// Made an invitation link.
    CreateInvitation,
    /// Renamed the subject.
    RenamePlayer,
    /// Removed the subject's picture.
    RemoveAvatar,
    /// Made a reset link for the subject.
    CreateResetLink,
    /// Made the subject a moderator.
    GrantModerator,
    /// Took that role from the subject.
    RevokeModerator,
    /// Renamed a game of the subject's.
    RenameGame,
    /// Renamed a tournament of the subject's.
    RenameTournament,
    /// Made a webhook.
    CreateWebhook,
    /// Deleted a webhook.
    DeleteWebhook,
}

/// A line of the record.
#[derive(SimpleObject)]
pub struct StaffAction {
    /// When it was done.
    at: DateTime,
    /// Who did it.
    actor: Player,
    /// What was done.
    kind: StaffActionKind,
    /// The player whom it concerned.
    subject: Option<Player>,
}

impl From<moderation::StaffAction> for StaffAction {
    fn from(it: moderation::StaffAction) -> Self {
        Self {
            at: DateTime(it.at),
            actor: it.actor.into(),
            kind: it.action.into(),
            subject: it.subject.map(Into::into),
        }
    }
}

connections! {
    /// A page of the record.
    StaffActionConnection of StaffAction;
}
