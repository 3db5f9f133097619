//! Lists of games.

use async_graphql::{ComplexObject, Context, Enum, ID, InputObject, SimpleObject};
use domain::{PlayerId, reasons, text};

use super::{Game, GameStatus, Preset};
use crate::games;
use crate::graphql::caller::ContextExt;
use crate::graphql::fault::Result;
use crate::graphql::list::List;
use crate::graphql::paging::PageInfo;
use crate::graphql::scalars::DateTime;
use crate::platform::limits;
use crate::platform::paging::PageRequest;

/// A game must match every field that is given.
#[derive(InputObject, Default)]
pub struct GameFilter {
    /// Where it is in its life.
    status: Option<GameStatus>,
    /// The preset that it was created from.
    preset: Option<Preset>,
    /// A player who has a seat in it. `Player.games` fills this in.
    pub player_id: Option<ID>,
    /// Who has the other seat. It needs `playerId`.
    opponent_id: Option<ID>,
    /// How it ended for the player of `playerId`, which it needs.
    result: Option<GameResult>,
    /// Whether it was created as a rated game.
    rated: Option<bool>,
    /// It ended at this instant or later.
    finished_since: Option<DateTime>,
    /// It ended before this instant.
    finished_before: Option<DateTime>,
}

/// How a game ended for one player. An aborted game is none of these.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "games::GameResult")]
pub enum GameResult {
    /// They won.
    Won,
    /// Nobody won.
    Drawn,
    /// Their opponent won.
    Lost,
}

/// The order of a list of games.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "games::GameOrder")]
pub enum GameOrder {
    /// The last to be created comes first.
    Newest,
    /// Only finished games. The last to end comes first.
    LastFinished,
    /// Only finished games. The first to end comes first, which suits a program that is catching up.
    FirstFinished,
}

/// A page of games.
#[derive(SimpleObject)]
#[graphql(complex)]
pub struct GameConnection {
    /// The items, in the list's order.
    nodes: List<Game>,
    /// How to get the next page.
    page_info: PageInfo,
    #[graphql(skip)]
    filter: games::GameFilter,
}

#[ComplexObject]
impl GameConnection {
    /// How many games the whole list has.
    async fn total_count(&self, ctx: &Context<'_>) -> Result<u64> {
        // This takes a query of its own, so the budget keeps it out of long lists.
        ctx.spend(limits::REPLY_ITEMS / 50)?;
        Ok(ctx.app().games.summaries.count_games(self.filter, ctx.viewer()).await?)
    }
}

impl GameConnection {
    pub async fn find(
        ctx: &Context<'_>,
        filter: GameFilter,
        order: GameOrder,
        request: PageRequest,
    ) -> Result<Self> {
        reasons::RESULT_NEEDS_PLAYER.when(
            filter.player_id.is_none() && (filter.opponent_id.is_some() || filter.result.is_some()),
        )?;
        let filter = games::GameFilter {
            status: filter.status.map(Into::into),
            preset: filter.preset.map(Into::into),
            player: known_player(ctx, filter.player_id).await?,
            opponent: known_player(ctx, filter.opponent_id).await?,
            result: filter.result.map(Into::into),
            rated: filter.rated,
            finished_since: filter.finished_since.map(|it| it.0),
            finished_before: filter.finished_before.map(|it| it.0),
            order: order.into(),
        };
        let page = ctx.app().games.find_games(filter, ctx.viewer(), request).await?;
        let page_info = (&page).into();
        Ok(Self { nodes: page.items.into_iter().map(Into::into).collect(), page_info, filter })
    }
}

/// A name can be a well-formed id too, so the player is looked up.
async fn known_player(ctx: &Context<'_>, id: Option<ID>) -> Result<Option<PlayerId>> {
    let Some(id) = id else { return Ok(None) };
    let unknown = || reasons::NOT_A_PLAYER_ID.with("text", text::excerpt(&id));
    let player: PlayerId = id.parse().map_err(|_| unknown())?;
    ctx.loaders().load(player).await?.ok_or_else(unknown)?;
    Ok(Some(player))
}
