//! One piece of news as each query shows it to the public, so that a crowd costs one rendering.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::OnceCell;

const QUERIES: usize = 16;

/// `None` when the result turned out to depend on the viewer, or to be too large to keep.
pub type Rendering = OnceCell<Option<Arc<str>>>;

#[derive(Default)]
pub struct Renderings(Mutex<Vec<(u64, Arc<Rendering>)>>);

impl Renderings {
    /// The place for one query's rendering. A query beyond the first few gets none.
    pub fn of(&self, query: u64) -> Option<Arc<Rendering>> {
        let mut renderings = self.0.lock();
        if let Some((_, rendering)) = renderings.iter().find(|(known, _)| *known == query) {
            return Some(rendering.clone());
        }
        (renderings.len() < QUERIES).then(|| renderings.push_mut((query, Arc::default())).1.clone())
    }
}
