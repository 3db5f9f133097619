//! The conditions on entering a game, or on getting help with one, that lie outside its own stream.

use domain::{Action, Command, Event, Game, GameId, OfferKind, PlayerId, Rules, reasons};

use super::Games;
use crate::platform::error::Result;
use crate::platform::limits::OPEN_GAMES;
use crate::platform::settings::AnalysisAccess;

impl Games {
    /// `entering` does not count, so that a retry of the last game allowed is not refused.
    pub async fn check_has_room(&self, player: PlayerId, entering: Option<GameId>) -> Result<()> {
        if self.platform.config.rate_limits
            && self.summaries.open_games(player, entering).await? >= OPEN_GAMES
        {
            return Err(reasons::TOO_MANY_GAMES.with("max", OPEN_GAMES).into());
        }
        Ok(())
    }

    pub async fn check_can_be_rated(&self, player: PlayerId) -> Result<()> {
        Ok(reasons::RATED_NEEDS_ACCOUNT.when(self.accounts.account(player).await?.is_guest)?)
    }

    /// Refuses help that the site does not give, or with the rules of a rated game that the viewer
    /// is playing.
    pub async fn check_may_study(&self, viewer: Option<PlayerId>, rules: &Rules) -> Result<()> {
        match (self.platform.settings.get().analysis, viewer) {
            (AnalysisAccess::Everyone, _) => {}
            (AnalysisAccess::Members, Some(viewer))
                if !self.accounts.account(viewer).await?.is_guest => {}
            (AnalysisAccess::Members, _) => return Err(reasons::ANALYSIS_FOR_MEMBERS.into()),
            (AnalysisAccess::Nobody, _) => return Err(reasons::ANALYSIS_OFF.into()),
        }
        let in_play = self.summaries.games_in_play(viewer.as_slice()).await?;
        let games = self.games(in_play.iter().map(|game| game.game_id()).collect()).await?;
        let is_playing = games.views(viewer).iter().any(|view| {
            let settings = view.game.settings();
            settings.rated && settings.rules == *rules
        });
        Ok(reasons::RATED_GAME_RUNNING.when(is_playing)?)
    }

    /// Checks a join or a rematch against the players' accounts and blocks.
    pub(super) async fn admit(
        &self,
        game: &Game,
        command: &Command,
        events: &[Event],
    ) -> Result<()> {
        let is_join = command.action == Action::Join;
        let is_rematch = events.iter().any(|event| {
            matches!(
                event,
                Event::RematchAgreed { .. } | Event::OfferMade { kind: OfferKind::Rematch, .. }
            )
        });
        if !is_join && !is_rematch {
            return Ok(());
        }
        let check = async {
            if is_join && game.settings().rated {
                self.check_can_join_rated(game, command.player).await?;
            }
            for opponent in game.players().filter(|&seated| seated != command.player) {
                self.accounts.check_not_blocked(command.player, opponent).await?;
                if is_rematch || game.settings().invited.is_some() {
                    let row = self.accounts.players.player(opponent).await?;
                    reasons::PLAYER_GONE.when(row.is_none_or(|it| it.is_gone()))?;
                }
            }
            Ok(())
        };
        Box::pin(check).await
    }

    /// A person plays a rated game against a bot only if they chose that bot.
    async fn check_can_join_rated(&self, game: &Game, player: PlayerId) -> Result<()> {
        let account = self.accounts.account(player).await?;
        reasons::RATED_NEEDS_ACCOUNT.when(account.is_guest)?;
        if account.is_bot && game.settings().invited != Some(player) {
            let seated = self.accounts.players.players(&game.players().collect::<Vec<_>>()).await?;
            reasons::BOT_NOT_INVITED.when(seated.values().any(|opponent| !opponent.is_bot))?;
        }
        Ok(())
    }
}
