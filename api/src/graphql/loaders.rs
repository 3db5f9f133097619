//! Batches the look-ups of a reply into one query for each kind of key. Nothing is cached.

use std::sync::Arc;
use std::time::Duration;

use async_graphql::dataloader::{DataLoader, Loader};

use crate::app::App;
use crate::platform::error::{Error, Result};

pub struct Loaders(DataLoader<Source>);

impl Loaders {
    pub fn new(app: &Arc<App>) -> Self {
        // A reply asks for all its keys of one depth in one poll, before the task that loads them can
        // run. The library's default wait would add a millisecond for each depth.
        Self(DataLoader::new(Source(app.clone()), tokio::spawn).delay(Duration::ZERO))
    }

    pub async fn load<K>(&self, key: K) -> Result<Option<<Source as Loader<K>>::Value>>
    where
        K: Send + Sync + std::hash::Hash + Eq + Clone + 'static,
        Source: Loader<K, Error = Error>,
    {
        self.0.load_one(key).await
    }
}

pub struct Source(pub Arc<App>);

/// Defines what a key loads.
macro_rules! loader {
    ($key:ty => $value:ty, |$app:ident, $keys:ident| $body:expr) => {
        impl async_graphql::dataloader::Loader<$key> for $crate::graphql::loaders::Source {
            type Value = $value;
            type Error = $crate::platform::error::Error;

            async fn load(
                &self,
                $keys: &[$key],
            ) -> std::result::Result<std::collections::HashMap<$key, $value>, Self::Error> {
                let $app = &self.0;
                Ok($body)
            }
        }
    };
}

pub(super) use loader;

pub fn each<K, T>(keys: &[K], part: impl Fn(&K) -> T) -> Vec<T> {
    keys.iter().map(part).collect()
}
