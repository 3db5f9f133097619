//! Gathers the look-ups of a reply into one query for each kind. Nothing is cached.

use std::collections::HashMap;
use std::sync::Arc;

use async_graphql::dataloader::{DataLoader, Loader};
use domain::{GameId, PlayerId, Preset};

use crate::app::App;
use crate::competition::ratings;
use crate::error::{Error, Result};
use crate::games::{GameView, Passage};
use crate::store::entities::{message, player, rating, standing};
use crate::store::{Record, Span};

pub struct Loaders(DataLoader<Source>);

impl Loaders {
    pub fn new(app: &Arc<App>) -> Self {
        Self(DataLoader::new(Source(app.clone()), tokio::spawn))
    }

    pub async fn load<K>(&self, key: K) -> Result<Option<<Source as Loader<K>>::Value>>
    where
        K: Send + Sync + std::hash::Hash + Eq + Clone + 'static,
        Source: Loader<K, Error = Error>,
    {
        self.0.load_one(key).await
    }
}

pub struct Source(Arc<App>);

/// Defines what a key loads.
macro_rules! loader {
    ($key:ty => $value:ty, |$app:ident, $keys:ident| $body:expr) => {
        impl Loader<$key> for Source {
            type Value = $value;
            type Error = Error;

            async fn load(&self, $keys: &[$key]) -> Result<HashMap<$key, $value>> {
                let $app = &self.0;
                Ok($body)
            }
        }
    };
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RecordOf(pub PlayerId);

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct StandingOf(pub PlayerId, pub Preset);

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RatingAfter(pub GameId, pub PlayerId);

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct GameFor(pub GameId, pub Option<PlayerId>);

/// The first player has blocked the second.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Block(pub PlayerId, pub PlayerId);

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct MessageId(pub i64);

fn each<K, T>(keys: &[K], part: impl Fn(&K) -> T) -> Vec<T> {
    keys.iter().map(part).collect()
}

loader!(PlayerId => player::Model, |app, ids| app.store.players(ids).await?);

loader!(Span => Result<Arc<Passage>>, |app, spans| {
    let streams = spans.iter().zip(app.store.read_spans(spans).await?);
    streams.map(|(span, stream)| (*span, stream.map(|entries| Passage::stored(span.game, entries)))).collect()
});

loader!(GameFor => GameView, |app, keys| {
    let folds = app.games(&each(keys, |key| key.0)).await?;
    keys.iter().filter_map(|key| Some((key.clone(), folds.view(key.0, key.1)?))).collect()
});

loader!(RecordOf => Record, |app, keys| {
    let records = app.store.records(&each(keys, |key| key.0)).await?;
    records.into_iter().map(|(player, record)| (RecordOf(player), record)).collect()
});

loader!(StandingOf => standing::Model, |app, keys| {
    let standings = app.store.standings(&each(keys, |key| key.0)).await?.into_iter();
    let key = |row: &standing::Model| Some(StandingOf(PlayerId::from_bits(row.player_id), Preset::from_slug(&row.preset)?));
    standings.filter_map(|row| Some((key(&row)?, ratings::aged(row, app.now())))).collect()
});

loader!(RatingAfter => rating::Model, |app, keys| {
    let entries = app.store.ratings_of_games(&each(keys, |key| key.0)).await?.into_iter();
    entries.map(|row| (RatingAfter(GameId::from_bits(row.game_id), PlayerId::from_bits(row.player_id)), row)).collect()
});

loader!(Block => (), |app, keys| {
    let blocks = app.store.blocks_by(&each(keys, |key| key.0)).await?;
    blocks.into_iter().map(|(blocker, blocked)| (Block(blocker, blocked), ())).collect()
});

loader!(MessageId => message::Model, |app, keys| {
    let messages = app.store.messages(&each(keys, |key| key.0)).await?;
    messages.into_iter().map(|message| (MessageId(message.id), message)).collect()
});
