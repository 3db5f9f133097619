//! The queue for quick pairing.

use async_graphql::{ComplexObject, Context, InputObject, Object, SimpleObject};
use domain::{GameId, Refusal};

use super::caller::ContextExt;
use super::fault::Result;
use super::games::{Game, Preset, TimeControl, TimeControlInput, parse_time_control};
use super::payloads::{Payload, payloads};
use super::scalars::DateTime;
use crate::accounts;
use crate::matchmaking::{SeekOptions, seek};

#[derive(Default)]
pub struct SeekMutations;

#[Object]
impl SeekMutations {
    /// Joins the queue for quick pairing, in place of any earlier seek. The `agenda` subscription
    /// tells when the game begins. Bots are paired only with bots.
    async fn seek_game(&self, ctx: &Context<'_>, input: SeekGameInput) -> Result<SeekPayload> {
        let player = ctx.player_in(accounts::Scope::Play)?;
        SeekPayload::of(
            async { ctx.app().matchmaking.seek(player, input.parse()?).await }.await,
            SeekPayload::new,
        )
    }

    /// Leaves the queue. If that comes too late, the reply has the seek with its game.
    async fn cancel_seek(&self, ctx: &Context<'_>) -> Result<SeekPayload> {
        SeekPayload::of(
            ctx.app().matchmaking.cancel_seek(ctx.player_in(accounts::Scope::Play)?).await,
            SeekPayload::new,
        )
    }
}

/// The game to be paired into. Only players who ask for the same are paired.
#[derive(InputObject)]
pub struct SeekGameInput {
    /// What to play.
    preset: Preset,
    /// No clock when left out.
    time_control: Option<TimeControlInput>,
    /// Needs a signed-up player.
    #[graphql(default = false)]
    rated: bool,
}

impl SeekGameInput {
    pub fn parse(self) -> Result<SeekOptions, Refusal> {
        Ok(SeekOptions {
            preset: self.preset.into(),
            time_control: parse_time_control(self.time_control)?,
            rated: self.rated,
        })
    }
}

/// A place in the queue for quick pairing. It lapses 15 seconds after its player was last
/// connected or made a request.
#[derive(SimpleObject)]
#[graphql(complex)]
pub struct Seek {
    /// The game wanted.
    preset: Preset,
    /// Null for no clock.
    time_control: Option<TimeControl>,
    /// Whether the game will be rated.
    rated: bool,
    /// The window of ratings starts 100 to either side, and widens by 25 each second from then.
    created_at: DateTime,
    #[graphql(skip)]
    game: Option<GameId>,
}

impl Seek {
    pub fn new(seek: seek::Model) -> Option<Self> {
        let SeekOptions { preset, time_control, rated } = SeekOptions::of(&seek)?;
        Some(Self {
            preset: preset.into(),
            time_control: time_control.map(Into::into),
            rated,
            created_at: seek.created_at.into(),
            game: seek.game_id.map(GameId::from_bits),
        })
    }
}

#[ComplexObject]
impl Seek {
    /// The game that pairing began. Null while still waiting. A paired seek stays for a minute.
    async fn game(&self, ctx: &Context<'_>) -> Option<Result<Game>> {
        Game::load(ctx, self.game?).await
    }
}

payloads! {
    /// The result of joining or leaving the queue for quick pairing.
    SeekPayload {
        /// The viewer's seek, if they now have one.
        seek: Seek,
    }
}

impl SeekPayload {
    pub fn new(seek: Option<seek::Model>) -> Self {
        Self { seek: seek.and_then(Seek::new), ..Self::default() }
    }
}
