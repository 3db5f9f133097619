//! What an administrator can do beyond a moderator.

use domain::{DAY, GameId, PlayerId, Refusal, TournamentId, reasons, text};
use sea_orm::Set;

use super::{Action, Day, Moderation, StaffAction};
use crate::accounts::player;
use crate::platform::error::{Error, Result};
use crate::platform::paging::{Page, PageRequest};
use crate::platform::settings::SiteSettings;

const SITE_NAME_CHARS: usize = 40;
const NOTICE_CHARS: usize = 300;
const TITLE_CHARS: usize = domain::tournament::Settings::MAX_NAME;
const FOUND_PLAYERS: u64 = 20;

/// Exists only for a player whose role has been checked.
pub struct Administrator<'a> {
    service: &'a Moderation,
    id: PlayerId,
}

impl Moderation {
    pub async fn administrator(&self, id: PlayerId) -> Result<Administrator<'_>> {
        match self.accounts.account(id).await?.is_admin {
            true => Ok(Administrator { service: self, id }),
            false => Err(Error::Forbidden("Only an administrator can do that.")),
        }
    }
}

impl Administrator<'_> {
    pub async fn change_settings(&self, settings: SiteSettings) -> Result<()> {
        check(Some(&settings.name), SITE_NAME_CHARS, "name")?;
        check(settings.notice.as_deref(), NOTICE_CHARS, "notice")?;
        self.service.platform.settings.set(&settings).await?;
        self.record(Action::ChangeSettings, None).await
    }

    pub async fn create_invitation(&self) -> Result<String> {
        self.record(Action::CreateInvitation, None).await?;
        self.service.accounts.create_invitation().await
    }

    pub async fn find_players(&self, letters: &str) -> Result<Vec<player::Model>> {
        let mut found =
            self.service.accounts.players.players_starting_with(letters, FOUND_PLAYERS + 8).await?;
        found.retain(|it| domain::Computer::level_of(it.player_id()).is_none());
        found.truncate(FOUND_PLAYERS as usize);
        Ok(found)
    }

    pub async fn rename_player(&self, id: PlayerId, name: &str) -> Result<player::Model> {
        self.service.accounts.force_rename(&self.subject(id).await?, name).await?;
        self.done(Action::RenamePlayer, id).await
    }

    pub async fn remove_avatar(&self, id: PlayerId) -> Result<player::Model> {
        self.subject(id).await?;
        let platform = &self.service.platform;
        self.service.accounts.players.set_avatar(id, None, platform.now()).await?;
        platform.store.note_erasure();
        self.done(Action::RemoveAvatar, id).await
    }

    /// It lasts a day, since it is handed over in person or by some other way.
    pub async fn create_reset_link(&self, id: PlayerId) -> Result<String> {
        let path = self.service.accounts.create_reset_link(&self.subject(id).await?, DAY).await?;
        self.record(Action::CreateResetLink, Some(id)).await.map(|()| path)
    }

    pub async fn set_moderator(&self, id: PlayerId, is_moderator: bool) -> Result<player::Model> {
        reasons::NOT_A_MEMBER.when(self.subject(id).await?.password_hash.is_none())?;
        let change = player::ActiveModel { is_moderator: Set(is_moderator), ..Default::default() };
        self.service.accounts.players.update_player(id, change).await?;
        self.done(if is_moderator { Action::GrantModerator } else { Action::RevokeModerator }, id)
            .await
    }

    pub async fn rename_game(&self, id: GameId, name: Option<String>) -> Result<()> {
        check(name.as_deref(), TITLE_CHARS, "name")?;
        self.service.games.rename(id, name).await?;
        let game = self.service.games.log.open(id).await?;
        self.record(Action::RenameGame, game.map(|it| it.state().settings().creator)).await
    }

    pub async fn rename_tournament(&self, id: TournamentId, name: Option<&str>) -> Result<()> {
        check(name, TITLE_CHARS, "name")?;
        self.service.tournaments.rename(id, name).await?;
        let tournament = self.service.tournaments.tournament(id).await?;
        self.record(Action::RenameTournament, tournament.map(|it| it.state.settings().organiser))
            .await
    }

    pub async fn activity(&self) -> Result<Vec<Day>> {
        self.service.activity().await
    }

    pub async fn staff_actions(&self, request: PageRequest) -> Result<Page<StaffAction>> {
        self.service.record.page(request).await
    }

    /// One administrator cannot take over another's account. The operator decides between them.
    async fn subject(&self, id: PlayerId) -> Result<player::Model> {
        reasons::PLAYER_NOT_FOUND.when(domain::Computer::level_of(id).is_some())?;
        let player = self.service.accounts.other_player(self.id, id).await?;
        reasons::IS_ADMINISTRATOR.when(player.is_admin)?;
        Ok(player)
    }

    async fn done(&self, action: Action, id: PlayerId) -> Result<player::Model> {
        self.record(action, Some(id)).await?;
        self.service.accounts.other_player(self.id, id).await
    }

    pub async fn record(&self, action: Action, subject: Option<PlayerId>) -> Result<()> {
        self.service.record.add(self.id, action, subject).await
    }
}

fn check(line: Option<&str>, limit: usize, field: &'static str) -> Result<(), Refusal> {
    line.map_or(Ok(()), |line| text::check_visible_line(line, limit))
        .map_err(|refusal| refusal.within(field))
}
