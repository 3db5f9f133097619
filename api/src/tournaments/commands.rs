//! What players and organisers ask for.

use domain::tournament::{Applicant, Command, Official, Settings, Tournament};
use domain::{PlayerId, TournamentId, reasons};

use super::progress::Cause;
use super::{Snapshot, Tournaments, tables};
use crate::eventlog::idempotency::{IdempotencyRecord, is_repeat};
use crate::eventlog::{Append, Commit};
use crate::platform::error::{Error, Result};
use crate::platform::quotas::{Activity, Actor};
use crate::platform::secret::random_id;

/// The most unfinished tournaments of one organiser.
const UNFINISHED: usize = 20;

impl Tournaments {
    pub async fn create(&self, settings: Settings, key: Option<&str>) -> Result<Snapshot> {
        let (organiser, platform) = (settings.organiser, &self.platform);
        platform.quotas.spend(Activity::NewGame, Actor::Player(organiser))?;
        let record = IdempotencyRecord::new(organiser, key, &settings)?;
        // The same key gives the same id, so the log's primary key settles a retry.
        let id = record.map_or_else(random_id, |it| platform.id_key.derive("tournament", &it.key));
        let id = TournamentId::from_bits(id);
        if self.log.open_fresh(id).await?.is_none() {
            reasons::NEEDS_ACCOUNT.when(self.accounts.account(organiser).await?.is_guest)?;
            let others = tables::organised_by(&platform.store, organiser, true).await?;
            if others.iter().filter(|&&other| other != id).count() >= UNFINISHED {
                return Err(reasons::TOO_MANY_TOURNAMENTS.with("max", UNFINISHED).into());
            }
            let event = Tournament::create(settings, platform.now())?;
            self.commit(Append::first(id, vec![event], platform.now(), record)?, Commit::default())
                .await?;
        }
        let stream = self.log.open(id).await?;
        let stream = stream.ok_or(Error::Unavailable("the new tournament was not stored"))?;
        let (state, stored) = self.log.state_and_record(&stream, record).await?;
        is_repeat(record, stored)?;
        Ok(Snapshot { id, state })
    }

    pub async fn join(&self, id: TournamentId, player: PlayerId) -> Result<Snapshot> {
        self.platform.quotas.spend(Activity::Upkeep, Actor::Player(player))?;
        self.update(id, Cause::Command(Command::Join(self.applicant(player).await?))).await
    }

    pub async fn withdraw_from(&self, id: TournamentId, player: PlayerId) -> Result<Snapshot> {
        self.platform.quotas.spend(Activity::Command, Actor::Player(player))?;
        self.update(id, Cause::Command(Command::Withdraw(player))).await
    }

    /// Runs a command of the organiser's. With `may_moderate`, a moderator can stand in for them.
    pub async fn manage(
        &self,
        id: TournamentId,
        (player, may_moderate): (PlayerId, bool),
        command: impl FnOnce(Official) -> Command,
    ) -> Result<Snapshot> {
        self.platform.quotas.spend(Activity::Command, Actor::Player(player))?;
        let is_moderator = may_moderate && self.accounts.account(player).await?.is_moderator;
        self.update(id, Cause::Command(command(Official { player, is_moderator }))).await
    }

    pub async fn applicant(&self, player: PlayerId) -> Result<Applicant> {
        let account = self.accounts.account(player).await?;
        Ok(Applicant { player, is_guest: account.is_guest, is_bot: account.is_bot })
    }
}
