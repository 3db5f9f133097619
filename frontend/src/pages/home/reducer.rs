//! A paged list that live news keeps current.

use std::rc::Rc;

use yew::Reducible;

use crate::api::{Failure, wire::Page};

/// After this much news the list is loaded afresh, so that it never grows without end.
const MOST_NEWS: usize = 200;

pub trait Item: Clone {
    fn is_same(&self, other: &Self) -> bool;
}

#[derive(Clone, Debug, PartialEq)]
pub struct List<T> {
    /// `None` until the first page is here.
    paged: Option<Vec<T>>,
    /// The last word on each item that has changed since the reset, newest first. It outranks a
    /// page, which may have been read earlier. An item that has left the list is still here.
    news: Vec<T>,
    next: Option<String>,
    /// The page to load now.
    pub wanted: Option<Want>,
    pub failure: Option<Failure>,
    resets: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Want {
    resets: u32,
    pub after: Option<String>,
}

pub enum Action<T> {
    /// News may have been missed.
    Reset,
    Told(Vec<T>),
    More,
    Loaded(Want, Result<Page<T>, Failure>),
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { paged: None, news: Vec::new(), next: None, wanted: None, failure: None, resets: 0 }
    }
}

impl<T: Item> List<T> {
    /// Every item that is known, in its latest state.
    pub fn items(&self) -> Option<Vec<&T>> {
        let unchanged = self.paged.as_ref()?.iter().filter(|item| !contains(&self.news, item));
        Some(self.news.iter().chain(unchanged).collect())
    }

    pub fn has_more(&self) -> bool {
        self.next.is_some()
    }

    /// What is on show stays until the first page has come again.
    fn reset(&mut self) {
        self.paged = self.items().map(|items| items.into_iter().cloned().collect());
        self.resets += 1;
        (self.news, self.next, self.failure) = (Vec::new(), None, None);
        self.wanted = Some(Want { resets: self.resets, after: None });
    }

    fn add(&mut self, page: Page<T>, is_first: bool) {
        let mut paged = self.paged.take().filter(|_| !is_first).unwrap_or_default();
        let unseen: Vec<_> =
            page.nodes.into_iter().filter(|item| !contains(&paged, item)).collect();
        paged.extend(unseen);
        (self.paged, self.next, self.failure) = (Some(paged), page.page_info.next(), None);
    }
}

fn contains<T: Item>(items: &[T], item: &T) -> bool {
    items.iter().any(|known| known.is_same(item))
}

impl<T: Item> Reducible for List<T> {
    type Action = Action<T>;

    fn reduce(self: Rc<Self>, action: Action<T>) -> Rc<Self> {
        let mut list = Rc::unwrap_or_clone(self);
        match action {
            Action::Reset => list.reset(),
            Action::Told(items) => {
                list.news.retain(|known| !contains(&items, known));
                list.news.splice(..0, items);
                if list.news.len() > MOST_NEWS {
                    list.reset();
                }
            }
            Action::More => {
                list.wanted =
                    list.next.clone().map(|after| Want { resets: list.resets, after: Some(after) });
            }
            Action::Loaded(want, _) if list.wanted.as_ref() != Some(&want) => {}
            Action::Loaded(want, result) => {
                list.wanted = None;
                match result {
                    Ok(page) => list.add(page, want.after.is_none()),
                    Err(failure) => list.failure = Some(failure),
                }
            }
        }
        Rc::new(list)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::wire::PagePosition;

    /// An id and a state.
    type Row = (usize, char);

    impl Item for Row {
        fn is_same(&self, other: &Self) -> bool {
            self.0 == other.0
        }
    }

    fn loading() -> Rc<List<Row>> {
        Rc::<List<Row>>::default().reduce(Action::Reset)
    }

    fn answer(list: &List<Row>, rows: &[Row], next: Option<&str>) -> Action<Row> {
        let page_info =
            PagePosition { has_next_page: next.is_some(), end_cursor: next.map(String::from) };
        Action::Loaded(
            list.wanted.clone().expect("a page is wanted"),
            Ok(Page { nodes: rows.to_vec(), page_info }),
        )
    }

    fn load(list: Rc<List<Row>>, rows: &[Row], next: Option<&str>) -> Rc<List<Row>> {
        let action = answer(&list, rows, next);
        list.reduce(action)
    }

    fn rows(list: &List<Row>) -> Vec<Row> {
        list.items().expect("it has loaded").into_iter().copied().collect()
    }

    #[test]
    fn news_outranks_a_page_that_arrives_after_it() {
        let list =
            loading().reduce(Action::Told(vec![(1, 'b')])).reduce(Action::Told(vec![(1, 'c')]));
        assert!(list.items().is_none());

        assert_eq!(rows(&load(list, &[(1, 'a'), (2, 'a')], None)), [(1, 'c'), (2, 'a')]);
    }

    #[test]
    fn a_further_page_adds_only_what_is_new() {
        let list = load(loading(), &[(1, 'a')], Some("1")).reduce(Action::More);
        assert_eq!(list.wanted.as_ref().and_then(|want| want.after.as_deref()), Some("1"));

        let list = load(list, &[(1, 'a'), (2, 'a')], None);

        assert_eq!((rows(&list), list.has_more()), (vec![(1, 'a'), (2, 'a')], false));
    }

    #[test]
    fn a_reset_keeps_the_list_on_show_until_a_new_page_replaces_it() {
        let list = load(loading(), &[(1, 'a')], None)
            .reduce(Action::Told(vec![(2, 'a')]))
            .reduce(Action::Reset);
        assert_eq!(rows(&list), [(2, 'a'), (1, 'a')]);

        assert_eq!(rows(&load(list, &[(2, 'b')], None)), [(2, 'b')]);
    }

    #[test]
    fn a_page_that_was_asked_for_before_a_reset_is_dropped() {
        let list = loading();
        let late = answer(&list, &[(1, 'a')], None);

        let list = list.reduce(Action::Reset).reduce(late);

        assert!(list.items().is_none() && list.wanted.is_some());
    }

    #[test]
    fn a_failure_stays_until_the_next_try() {
        let want = loading().wanted.clone().expect("a page is wanted");

        let list = loading().reduce(Action::Loaded(want, Err(Failure::Unreachable)));

        assert_eq!(list.failure, Some(Failure::Unreachable));
        assert_eq!(list.reduce(Action::Reset).failure, None);
    }

    #[test]
    fn a_flood_of_news_starts_the_list_afresh() {
        let flood = (0..=MOST_NEWS).map(|id| (id, 'a')).collect();

        assert!(load(loading(), &[], None).reduce(Action::Told(flood)).wanted.is_some());
    }
}
