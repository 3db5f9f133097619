//! What the `prompts` subscription delivers.

use async_graphql::{Context, Enum, Object};

use crate::graphql::caller::ContextExt;
use crate::graphql::fault::Result;
use crate::graphql::games::{Cell, Game, Offer, cells};
use crate::graphql::list::List;
use crate::lobby;

/// What a prompt asks for. Later releases may add kinds, so pass over any that you do not know.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "lobby::PromptKind")]
pub enum PromptKind {
    /// Answer with `joinGame` or `declineInvitation`.
    Invitation,
    /// The viewer's turn in a line game. Answer with `makeMove`, and `place` one of `cells`.
    Place,
    /// A duel has begun. Answer with `makeMove` and `placeFleet`.
    PlaceFleet,
    /// The viewer's turn in a duel. Answer with `makeMove`, and `fire` at one of `cells`.
    Fire,
    /// The opponent proposes a draw, a takeback or a rematch. Answer with `acceptOffer` or
    /// `dismissOffer`, or not at all.
    Offer,
    /// One of the viewer's games has ended. It needs no answer, and it does not come again.
    GameOver,
}

pub struct Prompt(lobby::Prompt);

impl From<lobby::Prompt> for Prompt {
    fn from(prompt: lobby::Prompt) -> Self {
        Self(prompt)
    }
}

/// Something that waits for the viewer's answer, with all that the answer needs.
#[Object]
impl Prompt {
    /// What is asked.
    async fn kind(&self) -> PromptKind {
        self.0.kind.into()
    }

    /// The game as it stands. Pass its `version` as a move's `expectedVersion`.
    async fn game(&self) -> Game {
        self.0.view.clone().into()
    }

    /// Every legal answer to PLACE or FIRE, row by row. Empty for the other kinds.
    async fn cells(&self, ctx: &Context<'_>) -> Result<List<Cell>> {
        use lobby::PromptKind::{Fire, Place};
        let is_move = matches!(self.0.kind, Place | Fire);
        let legal = if is_move { self.0.view.game.board().legal_cells() } else { Vec::new() };
        ctx.spend(legal.len())?;
        Ok(cells(&legal))
    }

    /// The proposal, for OFFER.
    async fn offer(&self) -> Option<Offer> {
        self.0.offer.map(Into::into)
    }
}
