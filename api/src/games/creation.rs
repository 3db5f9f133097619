//! New games.

use domain::{
    Computer, Game, GameId, PlayerId, Preset, Rules, Seat, Settings, TimeControl, Visibility,
    reasons,
};
use serde::Serialize;

use super::{GameView, Games, names};
use crate::eventlog::idempotency::{IdempotencyRecord, is_repeat};
use crate::eventlog::{Append, Commit};
use crate::platform::error::{Error, Result};
use crate::platform::quotas::{Activity, Actor};
use crate::platform::secret::{IdKey, random_id};

/// Stored idempotency records hold a hash of this type's JSON, so a new field must be skipped when unset.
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
    /// The creator's. The first if it is unset.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<SeatChoice>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub enum SeatChoice {
    First,
    Second,
    Random,
}

impl NewGame {
    pub fn settings(self, id: GameId, creator: PlayerId, invited: Option<PlayerId>) -> Settings {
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
            tournament: None,
        }
    }
}

impl Games {
    pub async fn create_game(
        &self,
        creator: PlayerId,
        new: NewGame,
        key: Option<&str>,
    ) -> Result<GameView> {
        self.platform.quotas.spend(Activity::NewGame, Actor::Player(creator))?;
        let record = IdempotencyRecord::new(creator, key, &new)?;
        // The same key gives the same id, so the log's primary key settles a retry.
        let id = match record {
            Some(record) => GameId::from_bits(self.platform.id_key.derive("creation", &record.key)),
            None => GameId::from_bits(random_id()),
        };
        let created = Box::pin(self.try_create(id, creator, new, record)).await;
        let is_new = match created {
            // A retry succeeds even if, say, the invited player has since changed their name.
            Err(Error::Refused(refusal))
                if record.is_none() || self.log.open(id).await?.is_none() =>
            {
                return Err(refusal.into());
            }
            Err(Error::Refused(_)) => false,
            other => other?,
        };
        let stream =
            if is_new { self.log.open(id).await? } else { self.log.open_fresh(id).await? };
        let stream = stream.ok_or(Error::Unavailable("the new game was not stored"))?;
        let (game, stored) = self.log.state_and_record(&stream, record).await?;
        if !is_new && !is_repeat(record, stored)? {
            return Err(Error::Unavailable("the new game's id is taken"));
        }
        self.notify_computer(id, &game);
        Ok(GameView::new(id, &game, Some(creator)))
    }

    async fn try_create(
        &self,
        id: GameId,
        creator: PlayerId,
        new: NewGame,
        record: Option<IdempotencyRecord>,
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
        let choice = new.seat.map(|choice| match choice {
            SeatChoice::First => Seat::First,
            SeatChoice::Second => Seat::Second,
            SeatChoice::Random => Seat::after(random_id() as usize),
        });
        let mut settings = new.settings(id, creator, invited);
        if let Some((computer, seat)) = settings.computer.as_mut().zip(choice) {
            computer.seat = seat.other();
        }
        let events = Game::create_in(settings, choice.unwrap_or(Seat::First))?;
        self.commit(
            vec![Append::first(id, events, self.platform.now(), record)?],
            Commit::default(),
        )
        .await
    }

    async fn invitee(&self, creator: PlayerId, name: &str, rated: bool) -> Result<PlayerId> {
        let invited = self.accounts.player_named(name).await?.ok_or(reasons::PLAYER_NOT_FOUND)?;
        reasons::COMPUTER_CASUAL.when(Computer::level_of(invited.player_id()).is_some())?;
        reasons::PLAYER_GONE.when(invited.is_gone())?;
        reasons::RATED_NEEDS_ACCOUNT.when(rated && invited.is_guest)?;
        self.accounts.check_not_blocked(creator, invited.player_id()).await?;
        Ok(invited.player_id())
    }
}

/// The same on every node, so that two which accept a rematch at once create one game.
pub(super) fn rematch_id(key: &IdKey, game: GameId) -> GameId {
    GameId::from_bits(key.derive("rematch", &game.bits().to_le_bytes()))
}
