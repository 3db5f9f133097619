//! What a link to a game or a tournament shows when it is pasted into a chat.

pub mod canvas;
pub mod picture;

use std::sync::Arc;

use domain::{Board, GameId, Seat, TournamentId};

use crate::accounts::Accounts;
use crate::games::Games;
use crate::platform::Platform;
use crate::platform::error::Result;
use crate::platform::settings::Access;
use crate::platform::workers::Workers;
use crate::tournaments::Tournaments;

pub struct Previews {
    pub platform: Arc<Platform>,
    pub accounts: Arc<Accounts>,
    pub games: Arc<Games>,
    pub tournaments: Arc<Tournaments>,
    pub painters: Workers,
}

pub struct Preview {
    pub title: String,
    pub description: String,
    pub board: Board,
    /// Changes when the picture may have.
    pub version: i32,
}

impl Previews {
    /// For `/KIND/ID`. It is what a stranger may see, so a private game or a closed site has none.
    pub async fn of(&self, kind: &str, id: &str) -> Result<Option<Preview>> {
        match (kind, id.parse(), id.parse()) {
            _ if self.platform.settings.access() != Access::Anyone => Ok(None),
            ("game", Ok(id), _) => self.of_game(id).await,
            ("tournament", _, Ok(id)) => self.of_tournament(id).await,
            _ => Ok(None),
        }
    }

    async fn of_game(&self, id: GameId) -> Result<Option<Preview>> {
        let Some(game) = self.games.game(id, None).await?.map(|it| it.game) else {
            return Ok(None);
        };
        let players = self.accounts.players.players(&game.players().collect::<Vec<_>>()).await?;
        let name = |seat: &Seat| {
            game.player(*seat).and_then(|it| players.get(&it)?.name.as_deref()).unwrap_or("?")
        };
        let names: Vec<_> = game.capabilities().seats.iter().map(name).collect();
        let [rules, result, _] = domain::record::summary(&game);
        let rules = game.settings().preset.map_or(rules, |preset| preset.name().into());
        let result = if result == "*" { String::new() } else { format!(" · {result}") };
        Ok(Some(Preview {
            title: format!("{} · {rules}", names.join(" – ")),
            description: format!("{}{result}", game.settings().name),
            board: game.board().clone(),
            version: game.version().0,
        }))
    }

    /// Its picture is of the game that was paired last.
    async fn of_tournament(&self, id: TournamentId) -> Result<Option<Preview>> {
        let Some(state) = self.tournaments.tournament(id).await?.map(|it| it.state) else {
            return Ok(None);
        };
        let (settings, latest) = (
            state.settings(),
            state.pairings_from(0).flat_map(|(_, it)| &it.games).last().map(|it| it.id),
        );
        let game = match latest {
            Some(id) => self.games.game(id, None).await?,
            None => None,
        };
        Ok(Some(Preview {
            title: settings.name.clone(),
            description: settings.preset.name().into(),
            board: game
                .map_or_else(|| Board::new(&settings.preset.rules()), |it| it.game.board().clone()),
            version: state.version().0,
        }))
    }
}
