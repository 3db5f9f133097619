//! The three ways in: signing up, signing in, and playing as a guest.

use domain::{Computer, PlayerId, reasons};
use sea_orm::Set;

use super::tables::player;
use super::usernames::Username;
use super::{Accounts, Arrival, Session};
use crate::platform::error::{Error, Result};
use crate::platform::quotas::{Activity, Actor};
use crate::platform::secret::random_id;

pub struct SignedIn {
    pub player: player::Model,
    pub token: String,
}

impl Accounts {
    /// A guest who signs up keeps their id, and so their games.
    pub async fn sign_up(
        &self,
        arrival: Arrival<'_>,
        current: Option<Session>,
        name: &str,
        password: &str,
    ) -> Result<SignedIn> {
        let (from, username) = (arrival.address, Username::new(name)?);
        let guest = match current {
            Some(session) => {
                self.players.player(session.player).await?.filter(|player| player.is_guest)
            }
            None => None,
        };
        // First, so that a stranger cannot learn which names are taken.
        let entry = self.admit(arrival, guest.as_ref()).await?;
        self.check_name_is_free(&username, guest.as_ref().map(player::Model::player_id)).await?;
        // A guest's account has been counted already.
        match &guest {
            Some(guest) => {
                self.platform.quotas.spend(Activity::Upkeep, Actor::Player(guest.player_id()))?
            }
            None => self.platform.quotas.spend(Activity::NewAccount, Actor::Address(from))?,
        }
        let hash = self.passwords.hash(password).await.map_err(|error| error.within("password"))?;
        let (id, is_stored) = match guest {
            Some(guest) => {
                let account = player::ActiveModel {
                    password_hash: Set(Some(hash)),
                    is_guest: Set(false),
                    ..username.columns()
                };
                (guest.player_id(), self.players.update_player(guest.player_id(), account).await?)
            }
            None => {
                let account = entry.apply(self.new_player(&username, Some(hash)));
                (account.player_id(), self.players.insert_player(account).await?)
            }
        };
        if !is_stored {
            return Err(username.taken().into());
        }
        self.guesses.trust(from, id);
        self.start_session(self.account(id).await?, arrival).await
    }

    pub async fn sign_in(
        &self,
        arrival: Arrival<'_>,
        name: &str,
        password: &str,
    ) -> Result<SignedIn> {
        let Arrival { address: from, marks, .. } = arrival;
        self.platform.quotas.spend(Activity::SignIn, Actor::Address(from))?;
        let player = self.player_named(name).await?;
        self.count_guess(from, marks, name, player.as_ref().map(player::Model::player_id))?;
        let hash = player.as_ref().and_then(|player| player.password_hash.clone());
        let is_right = self.passwords.verify(password, hash).await?;
        let player = player.filter(|_| is_right).ok_or(reasons::WRONG_CREDENTIALS)?;
        reasons::BANNED.when(player.is_banned)?;
        self.guesses.trust(from, player.player_id());
        self.start_session(player, arrival).await
    }

    pub async fn sign_in_as_guest(&self, arrival: Arrival<'_>) -> Result<SignedIn> {
        let entry = self.admit(arrival, None).await?;
        self.platform.quotas.spend(Activity::NewAccount, Actor::Address(arrival.address))?;
        // Each clash makes the next name a digit longer.
        for digits in 4..18 {
            let smallest = 10_i64.pow(digits - 1);
            let name = format!("Guest {}", smallest + random_id() % (9 * smallest));
            let guest = entry.apply(self.new_player(&Username::new(&name)?, None));
            if self.players.insert_player(guest.clone()).await? {
                return self.start_session(guest, arrival).await;
            }
        }
        Err(Error::Unavailable("no guest name is free"))
    }

    /// Gives each of the computer's levels a row, which also keeps anyone from taking its name.
    pub async fn create_computer_players(&self) -> Result<()> {
        for level in Computer::LEVELS {
            let row = self.new_player(&Username::new(&format!("Computer {level}"))?, None);
            self.players
                .insert_player(player::Model {
                    id: Computer::player_at(level).bits(),
                    is_guest: false,
                    ..row
                })
                .await?;
        }
        Ok(())
    }

    /// The row of a player who is signed in.
    pub async fn account(&self, id: PlayerId) -> Result<player::Model> {
        self.players
            .player(id)
            .await?
            .filter(|player| !player.is_deleted())
            .ok_or(Error::InvalidToken)
    }

    pub(super) async fn start_session(
        &self,
        player: player::Model,
        arrival: Arrival<'_>,
    ) -> Result<SignedIn> {
        let token = self.open_session(&player, arrival).await?.ok_or(reasons::WRONG_CREDENTIALS)?;
        Ok(SignedIn { player, token })
    }

    fn new_player(&self, username: &Username, password_hash: Option<String>) -> player::Model {
        let now = self.platform.now().0;
        player::Model {
            id: random_id(),
            name: Some(username.name.clone()),
            name_key: Some(username.key.clone()),
            name_skeleton: Some(username.skeleton.clone()),
            is_guest: password_hash.is_none(),
            password_hash,
            is_moderator: false,
            is_admin: false,
            is_invited: false,
            is_bot: false,
            is_banned: false,
            muted_until: None,
            avatar_version: None,
            created_at: now,
            last_active_at: now,
        }
    }
}
