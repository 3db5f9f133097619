//! The computer's side of a game. It sees a player's view and sends a player's commands.

use std::sync::Arc;
use std::time::Duration;

use domain::{Action, Command, GameId, Millis, OfferKind};
use engine::Level;

use super::Computer;
use super::scheduler::Stop;
use crate::games::GameView;
use crate::platform::error::{Error, Result};
use crate::platform::secret::random_id;

/// The longest that the computer thinks.
const THINKING: Millis = 900;
/// With a clock, it plans as if it had this many moves still to make.
const MOVES_AHEAD: Millis = 25;

impl Computer {
    /// Starts the computer on a game that waits for it, unless this node is already at it.
    ///
    /// Such a game's row is also due for every node's sweep, which resumes it after a restart.
    pub(super) fn start_playing(self: &Arc<Self>, id: GameId) {
        if self.busy_with.lock().insert(id) {
            let computer = self.clone();
            tokio::spawn(async move {
                if let Err(error) = computer.play_as_computer(id).await {
                    tracing::warn!("the computer cannot move in game {id}: {error}");
                }
                computer.busy_with.lock().remove(&id);
            });
        }
    }

    async fn play_as_computer(&self, id: GameId) -> Result<()> {
        while let Some(view) = self.games.computers_view(id).await? {
            let Some(command) = self.next_command(view).await? else { break };
            match self.games.execute(id, &command, None).await {
                // The game went on meanwhile, perhaps by this same move from another node.
                Err(Error::Refused(_)) => break,
                other => _ = other?,
            }
        }
        Ok(())
    }

    async fn next_command(&self, GameView { game, .. }: GameView) -> Result<Option<Command>> {
        let Some(computer) = game.settings().computer.filter(|_| game.awaits_computer()) else {
            return Ok(None);
        };
        let expected_version = Some(game.version());
        let action = match game.open_offers().first() {
            Some(offer) if offer.kind == OfferKind::Draw => {
                Some(Action::DismissOffer(offer.version))
            }
            Some(offer) => Some(Action::AcceptOffer(offer.version)),
            None => {
                let level = Level::new(computer.level().into()).unwrap_or(Level::MAX);
                // The seed is secret, or the fleet could be worked out from it.
                let seed = random_id() as u64;
                let left =
                    game.clock().map(|clock| clock.remaining(computer.seat, self.platform.now()));
                let allowance = left.map_or(THINKING, |left| THINKING.min(left / MOVES_AHEAD));
                let think = move |stop: Stop<'_>| {
                    engine::computer_move(game.board(), computer.seat, level, seed, stop)
                };
                self.players
                    .run(Duration::from_millis(allowance as u64), think)
                    .await?
                    .map(Action::Play)
            }
        };
        Ok(action.map(|action| Command { player: computer.player(), action, expected_version }))
    }
}
