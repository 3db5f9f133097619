//! New games.

use std::sync::Arc;

use domain::{
    Computer, Game, GameId, PlayerId, Preset, Rules, Settings, TimeControl, Visibility, reasons,
};
use serde::Serialize;

use super::commands::Append;
use super::{GameView, names, receipts};
use crate::app::App;
use crate::error::{Error, Result};
use crate::quotas::{Activity, Actor};
use crate::secret::random_id;
use crate::store::{Effect, Receipt};

/// Stored receipts hold a hash of this type's JSON, so a new field must be skipped when unset.
#[derive(Serialize)]
pub struct NewGame {
    pub rules: Rules,
    pub preset: Option<Preset>,
    pub name: Option<String>,
    pub time_control: Option<TimeControl>,
    pub rated: bool,
    pub allow_takebacks: bool,
    pub visibility: Visibility,
    /// A username.
    pub invite: Option<String>,
    pub computer: Option<Computer>,
}

impl NewGame {
    fn settings(self, id: GameId, creator: PlayerId, invited: Option<PlayerId>) -> Settings {
        let Self {
            rules, preset, time_control, rated, allow_takebacks, visibility, computer, ..
        } = self;
        let name = self.name.unwrap_or_else(|| names::readable(id));
        Settings {
            name,
            creator,
            rules,
            preset,
            time_control,
            rated,
            allow_takebacks,
            visibility,
            invited,
            computer,
        }
    }
}

impl App {
    pub async fn create_game(
        self: &Arc<Self>,
        creator: PlayerId,
        new: NewGame,
        key: Option<&str>,
    ) -> Result<GameView> {
        self.quotas.spend(Activity::NewGame, Actor::Player(creator))?;
        let receipt = receipts::receipt(creator, key, &new)?;
        // The same key gives the same id, so the log's primary key settles a retry.
        let id = match receipt {
            Some(receipt) => self.id_key.game_id("creation", &receipt.key),
            None => GameId::from_bits(random_id()),
        };
        let created = Box::pin(self.try_create(id, creator, new, receipt)).await;
        let is_new = match created {
            // A retry succeeds even if, say, the invited player has since changed their name.
            Err(Error::Refused(refusal))
                if receipt.is_none() || self.table(id).await?.is_none() =>
            {
                return Err(refusal.into());
            }
            Err(Error::Refused(_)) => false,
            other => other?,
        };
        let table = if is_new { self.table(id).await? } else { self.fresh_table(id).await? };
        let table = table.ok_or(Error::Unavailable("the new game was not stored"))?;
        let (game, stored) = table.game_and_receipt(&self.store, receipt).await?;
        if !is_new && !receipts::is_repeat(receipt, stored)? {
            return Err(Error::Unavailable("the new game's id is taken"));
        }
        Ok(self.reply_to(creator, id, &game))
    }

    async fn try_create(
        &self,
        id: GameId,
        creator: PlayerId,
        new: NewGame,
        receipt: Option<Receipt>,
    ) -> Result<bool> {
        self.check_has_room(creator, Some(id)).await?;
        let invited = match &new.invite {
            Some(name) => Some(
                self.invitee(creator, name, new.rated)
                    .await
                    .map_err(|error| error.within("invite"))?,
            ),
            None => None,
        };
        if new.rated {
            self.check_can_be_rated(creator).await.map_err(|error| error.within("rated"))?;
        }
        let events = Game::create(new.settings(id, creator, invited))?;
        self.commit(vec![(None, Append::new(id, None, events, self.now(), receipt)?)], None).await
    }

    async fn invitee(&self, creator: PlayerId, name: &str, rated: bool) -> Result<PlayerId> {
        let invited = self.player_named(name).await?.ok_or(reasons::PLAYER_NOT_FOUND)?;
        reasons::COMPUTER_CASUAL.when(Computer::level_of(invited.player_id()).is_some())?;
        reasons::PLAYER_GONE.when(invited.is_gone())?;
        reasons::RATED_NEEDS_ACCOUNT.when(rated && invited.is_guest)?;
        self.check_not_blocked(creator, invited.player_id()).await?;
        Ok(invited.player_id())
    }

    /// Starts a game between two players from the queue, unless either of their `seeks` has gone.
    pub async fn create_paired_game(
        &self,
        new: NewGame,
        [first, second]: [PlayerId; 2],
        seeks: [i64; 2],
    ) -> Result<()> {
        let id = GameId::from_bits(random_id());
        let events = Game::create_against(new.settings(id, first, None), second)?;
        let append = Append::new(id, None, events, self.now(), None)?;
        self.commit(vec![(None, append)], Some(Effect::Pair(id, seeks))).await.map(drop)
    }
}
