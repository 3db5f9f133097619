//! Erases the names that a deleted player gave to games and ships.

use std::collections::{BTreeSet, HashSet};

use domain::{Erasure, Event, GameId, PlayerId, Rules, Version};

use super::commands::Append;
use super::names;
use crate::app::App;
use crate::error::{Error, Result};
use crate::store::{Effect, Entry, Span};

impl App {
    /// Takes up the erasures that a node did not get to finish.
    pub async fn resume_erasures(&self) -> Result<()> {
        for player in self.store.pending_erasures().await? {
            self.erase_names(player).await?;
        }
        Ok(())
    }

    /// Safe to run twice, and on two nodes at once.
    pub async fn erase_names(&self, player: PlayerId) -> Result<()> {
        let created = self.store.games_created_by(player).await?;
        let seated = self.store.games_seating(player).await?;
        // A rematch has the name of the game before it, whoever counts as its creator.
        let rematches: HashSet<_> =
            seated.iter().chain(&created).map(|&id| self.id_key.rematch_of(id)).collect();
        for first in created.into_iter().filter(|id| !rematches.contains(id)) {
            let mut next = Some(first);
            while let Some(id) = next {
                next = self.erase_from(id, player, Some(names::readable(first))).await?;
            }
        }
        for id in BTreeSet::from_iter(self.store.duels_of(player).await?) {
            self.erase_from(id, player, None).await?;
        }
        self.note_erasure();
        self.store.finish_erasure(player).await
    }

    /// `new_name` is for a game that the player may have named. Returns the game's rematch.
    async fn erase_from(
        &self,
        id: GameId,
        player: PlayerId,
        new_name: Option<String>,
    ) -> Result<Option<GameId>> {
        let table = match self.fresh_table(id).await {
            Ok(Some(table)) => table,
            // `verify` names an unreadable game, and it must not keep the others from being erased.
            Ok(None) | Err(Error::Unreadable { .. }) => return Ok(None),
            Err(error) => return Err(error),
        };
        let _turn = table.turn.lock().await;
        loop {
            let game = table.game();
            let name = new_name.clone().filter(|_| !names::is_readable(&game.settings().name));
            let erasure = Erasure::new(player, game.seat_of(player), name);
            let until = match game.settings().rules {
                Rules::Duel(_) => game.version(),
                Rules::Line(_) | Rules::Marking(_) => Version::FIRST,
            };
            let rewrite = |mut entry: Entry| {
                entry.recorded.event = erasure.rewrite(&entry.recorded.event)?;
                Some(entry)
            };
            let entries =
                self.store.read_span(Span { game: id, after: Version::NONE, until }).await?;
            let rewritten: Vec<_> = entries.into_iter().filter_map(rewrite).collect();
            if rewritten.is_empty() {
                return Ok(game.rematch());
            }
            let append =
                Append::new(id, Some(&game), vec![Event::NamesErased {}], self.now(), None)?;
            if self
                .commit(vec![(Some(&table), append)], Some(Effect::Rewrite(id, rewritten)))
                .await?
            {
                self.forget_table(id);
                return Ok(game.rematch());
            }
            self.catch_up(&table).await?;
        }
    }
}
