//! Reads a stream a page at a time. A marking board's has no end, and an event takes several times
//! the memory on its way out of the database that it does when folded.

use domain::Version;

use super::{Entry, Span, Store};
use crate::error::Result;

const PAGE: i32 = 512;

impl Span {
    pub fn first_page(self) -> Self {
        Self { until: self.until.min(Version(self.after.0.saturating_add(PAGE))), ..self }
    }

    pub fn is_one_page(self) -> bool {
        self.first_page() == self
    }
}

/// Half a page is enough, so that a hole at the end of one is not taken for the end of the stream.
pub fn may_go_on(page: &[Entry]) -> bool {
    page.len() > PAGE as usize / 2
}

impl Store {
    pub async fn read_pages(
        &self,
        mut span: Span,
        mut take: impl FnMut(Vec<Entry>) -> Result<()>,
    ) -> Result<()> {
        loop {
            let page = self.read_span(span.first_page()).await?;
            let last = page.last().map(|entry| entry.recorded.version);
            let next = last.filter(|&last| last < span.until && may_go_on(&page));
            take(page)?;
            let Some(after) = next else { return Ok(()) };
            span.after = after;
        }
    }
}
