//! Cursor paging, the same for every list.

mod cursor;

pub use cursor::Cursor;
use domain::{Refusal, reasons};

use crate::platform::error::{Error, Result};
use crate::platform::limits;

#[derive(Debug, Clone, Copy)]
pub struct PageRequest {
    pub size: usize,
    pub after: Option<Cursor>,
}

impl PageRequest {
    pub fn new(first: Option<i32>, after: Option<String>) -> Result<Self> {
        let size = page_size(first.unwrap_or(limits::DEFAULT_PAGE), limits::PAGE)? as usize;
        let decode = |text: String| {
            Cursor::decode(&text).ok_or_else(|| Refusal::from(reasons::CURSOR).within("after"))
        };
        Ok(Self { size, after: after.map(decode).transpose()? })
    }

    /// How many rows to read: the extra one shows that there is a next page.
    pub fn limit(self) -> u64 {
        self.size as u64 + 1
    }

    pub fn page<T>(self, mut rows: Vec<T>, cursor: impl Fn(&T) -> Cursor) -> Page<T> {
        let has_next = rows.len() > self.size;
        rows.truncate(self.size);
        Page { end: rows.last().map(cursor), has_next, items: rows }
    }
}

pub fn page_size(first: i32, max: i32) -> Result<i32> {
    match reasons::PAGE_SIZE.unless_in(first, 0..=max) {
        Ok(()) => Ok(first),
        Err(refusal) if first > max => Err(Error::TooComplex(refusal.to_string())),
        Err(refusal) => Err(refusal.within("first").into()),
    }
}

pub struct Page<T> {
    pub items: Vec<T>,
    pub end: Option<Cursor>,
    pub has_next: bool,
}

impl<T> Page<T> {
    pub const fn empty() -> Self {
        Self { items: Vec::new(), end: None, has_next: false }
    }

    pub fn with_items<U>(&self, items: Vec<U>) -> Page<U> {
        Page { items, end: self.end, has_next: self.has_next }
    }
}
