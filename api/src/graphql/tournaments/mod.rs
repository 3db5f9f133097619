//! Arenas, Swiss tournaments and round robins.

mod entrant;
mod inputs;
mod pairing;
mod tournament;

use async_graphql::{Context, ID, Object, SimpleObject, Subscription};
use domain::tournament::{Command, Official};
use domain::{PlayerId, TournamentId, reasons};
pub use entrant::{Placing, PlacingConnection};
use futures_util::Stream;
use inputs::{CreateTournamentInput, RemoveEntrantInput, TournamentInput, TournamentStatus};
pub use tournament::Tournament;
use tournament::TournamentConnection;

use super::caller::ContextExt;
use super::fault::{Result, converted, nullable};
use super::list::List;
use super::paging::page;
use super::payloads::{Payload, payloads};
use super::scalars::parse_id;
use crate::accounts::Scope;
use crate::graphql::execution::planned::Planned;
use crate::moderation::Action;
use crate::platform::error::Error;
use crate::tournaments::{Snapshot, TournamentFilter};

#[derive(Default)]
pub struct TournamentQueries;

#[Object]
impl TournamentQueries {
    /// Null when there is no such tournament.
    async fn tournament(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The tournament.")] id: ID,
    ) -> Option<Result<Tournament>> {
        nullable(ctx.app().tournaments.tournament(id.parse().ok()?).await)
    }

    /// The listed ones, and the viewer's own. Open ones come by their start, and others newest first.
    async fn tournaments(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Only those with this status.")] status: Option<TournamentStatus>,
        #[graphql(desc = "How many. 20 by default, and at most 100.")] first: Option<i32>,
        #[graphql(desc = "The `endCursor` of the page before.")] after: Option<String>,
    ) -> Result<TournamentConnection> {
        let filter = TournamentFilter { status: status.map(Into::into), entrant: None };
        Ok(ctx.app().tournaments.find(filter, ctx.viewer(), page(ctx, first, after)?).await?.into())
    }

    /// The unfinished tournaments that the viewer has entered and not withdrawn from.
    async fn viewer_tournaments(&self, ctx: &Context<'_>) -> Result<List<Tournament>> {
        let Some(viewer) = ctx.viewer() else { return Ok(List::from_iter([])) };
        Ok(ctx.app().tournaments.entered_by(viewer).await?.into_iter().map(Into::into).collect())
    }
}

#[derive(Default)]
pub struct TournamentMutations;

#[Object]
impl TournamentMutations {
    /// Needs a signed-up player, who becomes the organiser and is not entered.
    async fn create_tournament(
        &self,
        ctx: &Context<'_>,
        input: CreateTournamentInput,
    ) -> Result<TournamentPayload> {
        let organiser = ctx.player_in(Scope::Play)?;
        let (tournaments, key) = (&ctx.app().tournaments, input.idempotency_key.as_deref());
        reply(async { tournaments.create(input.settings(organiser)?, key).await }.await)
    }

    /// An arena or a Swiss takes late entries and returns. A round robin closes at its start. In an
    /// arena it also ends a pause.
    async fn join_tournament(
        &self,
        ctx: &Context<'_>,
        input: TournamentInput,
    ) -> Result<TournamentPayload> {
        let player = ctx.player_in(Scope::Play)?;
        reply(async { ctx.app().tournaments.join(id(&input.tournament_id)?, player).await }.await)
    }

    /// No further pairings. A game in progress goes on, and the results so far stand.
    async fn withdraw_from_tournament(
        &self,
        ctx: &Context<'_>,
        input: TournamentInput,
    ) -> Result<TournamentPayload> {
        let (player, tournaments) = (ctx.player_in(Scope::Play)?, &ctx.app().tournaments);
        reply(async { tournaments.withdraw_from(id(&input.tournament_id)?, player).await }.await)
    }

    /// For the organiser. Needs two entrants.
    async fn start_tournament(
        &self,
        ctx: &Context<'_>,
        input: TournamentInput,
    ) -> Result<TournamentPayload> {
        reply(manage(ctx, &input.tournament_id, |official| Command::Start(official.player)).await)
    }

    /// For the organiser or a moderator. Games in progress go on, and do not count.
    async fn cancel_tournament(
        &self,
        ctx: &Context<'_>,
        input: TournamentInput,
    ) -> Result<TournamentPayload> {
        reply(
            recorded(
                ctx,
                Action::CancelTournament,
                None,
                manage(ctx, &input.tournament_id, Command::Cancel).await,
            )
            .await,
        )
    }

    /// For the organiser or a moderator. The player is withdrawn, and can neither return nor chat.
    async fn remove_entrant(
        &self,
        ctx: &Context<'_>,
        input: RemoveEntrantInput,
    ) -> Result<TournamentPayload> {
        ctx.player_in(Scope::Play)?;
        let remove = async {
            let player = parse_id(&input.player_id, reasons::ENTRANT_NOT_FOUND)?;
            let removed =
                manage(ctx, &input.tournament_id, |official| Command::Remove(official, player));
            recorded(ctx, Action::RemoveEntrant, Some(player), removed.await).await
        };
        reply(remove.await)
    }
}

#[derive(Default)]
pub struct TournamentSubscriptions;

#[Subscription]
impl TournamentSubscriptions {
    /// Now, and whenever it changes. Changes may be coalesced.
    async fn tournament(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The tournament.", name = "id")] tournament: ID,
    ) -> Result<impl Stream<Item = Result<Planned<Tournament>>> + use<>> {
        Ok(converted(ctx.app().tournaments.clone().watch(id(&tournament)?, ctx.viewer()).await?))
    }
}

payloads! {
    /// The tournament after a command, or why the command was refused.
    TournamentPayload {
        /// Null on a refusal.
        tournament: Tournament,
    }
}

fn id(text: &str) -> Result<TournamentId, Error> {
    Ok(parse_id(text, reasons::TOURNAMENT_NOT_FOUND)?)
}

fn reply(result: Result<Snapshot, Error>) -> Result<TournamentPayload> {
    TournamentPayload::of(result, |it| TournamentPayload {
        tournament: Some(it.into()),
        ..Default::default()
    })
}

async fn manage(
    ctx: &Context<'_>,
    tournament: &str,
    command: impl FnOnce(Official) -> Command,
) -> Result<Snapshot, Error> {
    // No API token carries a moderator's powers.
    let caller = (ctx.player_in(Scope::Play)?, ctx.session().is_ok());
    ctx.app().tournaments.manage(id(tournament)?, caller, command).await
}

/// Keeps a record of what a moderator has done in someone else's tournament.
async fn recorded(
    ctx: &Context<'_>,
    action: Action,
    subject: Option<PlayerId>,
    done: Result<Snapshot, Error>,
) -> Result<Snapshot, Error> {
    let tournament = done?;
    if let Some(actor) = ctx.viewer().filter(|&it| it != tournament.state.settings().organiser) {
        ctx.app().moderation.record.add(actor, action, subject).await?;
    }
    Ok(tournament)
}
