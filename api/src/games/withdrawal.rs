//! Ends invitations, offers and seats after a ban, a deletion or a block.

use domain::{Action, Command, GameId, OfferKind, PlayerId, Status};

use super::{GameFilter, GameView, Games};
use crate::platform::error::{Error, Result};
use crate::platform::limits;
use crate::platform::paging::PageRequest;

impl Games {
    /// Takes a player out of their games, so that nobody waits for them.
    pub(super) async fn leave_all(&self, player: PlayerId) -> Result<()> {
        for game in self.summaries.unfinished_games(player, i64::MAX as u64).await? {
            for action in [Action::DeclineInvitation, Action::Leave] {
                self.act_if_allowed(game, player, action).await?;
            }
        }
        self.dismiss_rematches(player, |_| true).await
    }

    /// Ends the invitations and the offers of a rematch between two players.
    pub async fn keep_apart(&self, one: PlayerId, other: PlayerId) -> Result<()> {
        for (host, guest) in [(one, other), (other, one)] {
            for view in self.unfinished_games(host, limits::PAGE as u64).await? {
                if view.game.seat_of(host).is_some() && view.game.settings().invited == Some(guest)
                {
                    self.act_if_allowed(view.id, guest, Action::DeclineInvitation).await?;
                }
            }
        }
        self.dismiss_rematches(one, |view| view.game.seat_of(other).is_some()).await
    }

    /// In the player's latest games. An offer in an older one is refused when it is accepted.
    async fn dismiss_rematches(
        &self,
        player: PlayerId,
        is_meant: impl Fn(&GameView) -> bool,
    ) -> Result<()> {
        let filter = GameFilter {
            player: Some(player),
            status: Some(Status::Finished),
            ..GameFilter::default()
        };
        let latest = PageRequest { size: limits::PAGE as usize, after: None };
        for view in self.find_games(filter, Some(player), latest).await?.items {
            for offer in view.game.open_offers() {
                if offer.kind == OfferKind::Rematch && is_meant(&view) {
                    self.act_if_allowed(view.id, player, Action::DismissOffer(offer.version))
                        .await?;
                }
            }
        }
        Ok(())
    }

    async fn act_if_allowed(&self, game: GameId, player: PlayerId, action: Action) -> Result<()> {
        match self.execute(game, &Command::new(player, action), None).await {
            Ok(_) | Err(Error::Refused(_) | Error::Unreadable { .. }) => Ok(()),
            Err(error) => Err(error),
        }
    }
}
