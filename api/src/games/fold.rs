//! A game as its log has made it, with the idempotency keys that were used in it.

use std::collections::HashMap;
use std::sync::Arc;

use domain::{Event, Game, GameId, InvalidEvent, Version};

use crate::error::{Error, Result};
use crate::store::{Entry, LAST_EARLY, Receipt, Span, Store, before_hole, may_go_on};

pub(super) struct Fold {
    pub game: Arc<Game>,
    /// The hash of the command that each key was used for. A stream may have no end, so those after
    /// [`LAST_EARLY`] are left to the database.
    receipts: HashMap<[u8; 16], [u8; 16]>,
}

impl Fold {
    /// From the start of a stream.
    pub fn new(store: &Store, id: GameId, entries: &[Entry]) -> Result<Self> {
        let game = Game::fold(entries.iter().map(|entry| &entry.recorded));
        let game = Arc::new(game.map_err(|misfit| Error::unreadable(id, misfit))?);
        if let Event::GameCreated(settings) = &entries[0].recorded.event {
            store.large_boards.note(id, settings);
        }
        Ok(Self { game, receipts: entries.iter().filter_map(early_receipt).collect() })
    }

    /// A whole stream, from its first page. A hole in it is closed first. `None` for an empty one.
    pub async fn read(store: &Store, id: GameId, mut page: Vec<Entry>) -> Result<Option<Self>> {
        let (mut fold, mut may_have_hole) = (None::<Self>, true);
        let version =
            |fold: &Option<Self>| fold.as_ref().map_or(Version::NONE, |it| it.game.version());
        loop {
            if may_have_hole && before_hole(version(&fold), &page) < page.len() {
                Box::pin(store.close_hole(id)).await?;
                may_have_hole = false;
            } else {
                match &mut fold {
                    Some(fold) => page
                        .iter()
                        .try_for_each(|entry| fold.add(entry))
                        .map_err(|misfit| Error::unreadable(id, misfit))?,
                    None if page.is_empty() => {}
                    None => fold = Some(Self::new(store, id, &page)?),
                }
                if !may_go_on(&page) {
                    return Ok(fold);
                }
            }
            page = Box::pin(store.read_span(Span::after(id, version(&fold)).first_page())).await?;
        }
    }

    pub fn add(&mut self, entry: &Entry) -> Result<(), InvalidEvent> {
        Arc::make_mut(&mut self.game).evolve(&entry.recorded)?;
        self.receipts.extend(early_receipt(entry));
        Ok(())
    }

    /// The early receipt with the same key.
    pub fn receipt_like(&self, Receipt { key, .. }: Receipt) -> Option<Receipt> {
        Some(Receipt { key, command: *self.receipts.get(&key)? })
    }
}

fn early_receipt(entry: &Entry) -> Option<([u8; 16], [u8; 16])> {
    entry.receipt.filter(|_| entry.recorded.version <= LAST_EARLY).map(|it| (it.key, it.command))
}
