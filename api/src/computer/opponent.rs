//! The computer's side of a game. It sees a player's view and sends a player's commands.

use std::sync::Arc;
use std::time::Duration;

use domain::{Action, Command, GameId, OfferKind};
use engine::Level;

use super::stop_after;
use crate::app::App;
use crate::error::{Error, Result};
use crate::games::GameView;
use crate::secret::random_id;

const THINKING: Duration = Duration::from_millis(900);

impl App {
    /// Starts the computer on a game that waits for it, unless this node is already at it.
    ///
    /// Such a game's row is also due for every node's sweep, which resumes it after a restart.
    pub fn prompt_computer(self: &Arc<Self>, id: GameId) {
        if self.computer.busy_with.lock().insert(id) {
            let app = self.clone();
            tokio::spawn(async move {
                if let Err(error) = app.play_as_computer(id).await {
                    tracing::warn!("the computer cannot move in game {id}: {error}");
                }
                app.computer.busy_with.lock().remove(&id);
            });
        }
    }

    async fn play_as_computer(&self, id: GameId) -> Result<()> {
        while let Some(view) = self.computers_view(id).await? {
            let Some(command) = self.next_command(view).await? else { break };
            match self.carry_out(id, &command, None).await {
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
                let think = move || {
                    engine::computer_move(
                        game.board(),
                        computer.seat,
                        level,
                        seed,
                        stop_after(THINKING),
                    )
                };
                self.computer.players.run(think).await?.map(Action::Play)
            }
        };
        Ok(action.map(|action| Command { player: computer.player(), action, expected_version }))
    }
}
