//! A paged list that a subscription keeps up to date.

use std::rc::Rc;

use gloo_timers::future::TimeoutFuture;
use wasm_bindgen_futures::spawn_local;
use yew::{Reducible, prelude::*};

use crate::{
    api::{self, Failure, GameSummary, Operation, socket::Connection, wire::Page},
    t,
    ui::{self, Player, paging::Paged},
};

/// After this many updates the list is loaded afresh, so that it never grows without end.
const MAX_UPDATES: usize = 200;

pub trait Item: Clone {
    fn is_same(&self, other: &Self) -> bool;
}

#[derive(Clone, Debug, PartialEq)]
pub struct List<T> {
    /// `None` until the first page is here.
    paged: Option<Vec<T>>,
    /// The latest state of each item that has changed since the reset, newest first. It overrides
    /// a page, which may have been read earlier. An item that has left the list is still here.
    updates: Vec<T>,
    next: Option<String>,
    /// The page to load now.
    pub wanted: Option<PageRequest>,
    pub failure: Option<Failure>,
    resets: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PageRequest {
    resets: u32,
    pub after: Option<String>,
}

pub enum Action<T> {
    /// Updates may have been missed.
    Reset,
    Updated(Vec<T>),
    More,
    Loaded(PageRequest, Result<Page<T>, Failure>),
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self {
            paged: None,
            updates: Vec::new(),
            next: None,
            wanted: None,
            failure: None,
            resets: 0,
        }
    }
}

impl<T: Item> List<T> {
    /// Every item that is known, in its latest state.
    pub fn items(&self) -> Option<Vec<&T>> {
        let unchanged = self.paged.as_ref()?.iter().filter(|item| !contains(&self.updates, item));
        Some(self.updates.iter().chain(unchanged).collect())
    }

    pub fn has_more(&self) -> bool {
        self.next.is_some()
    }

    /// The old items stay until the first page has loaded again.
    fn reset(&mut self) {
        self.paged = self.items().map(|items| items.into_iter().cloned().collect());
        self.resets += 1;
        (self.updates, self.next, self.failure) = (Vec::new(), None, None);
        self.wanted = Some(PageRequest { resets: self.resets, after: None });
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
            Action::Updated(items) => {
                list.updates.retain(|known| !contains(&items, known));
                list.updates.splice(..0, items);
                if list.updates.len() > MAX_UPDATES {
                    list.reset();
                }
            }
            Action::More => {
                list.wanted = list
                    .next
                    .clone()
                    .map(|after| PageRequest { resets: list.resets, after: Some(after) });
            }
            Action::Loaded(request, _) if list.wanted.as_ref() != Some(&request) => {}
            Action::Loaded(request, result) => {
                list.wanted = None;
                match result {
                    Ok(page) => list.add(page, request.after.is_none()),
                    Err(failure) => list.failure = Some(failure),
                }
            }
        }
        Rc::new(list)
    }
}

impl Item for GameSummary {
    fn is_same(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Item for Player {
    fn is_same(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

pub type LiveList<T> = UseReducerHandle<List<T>>;

/// `variables` takes the cursor. Nothing loads before the first reset.
#[hook]
pub fn use_live_list<O, T, Variables>(variables: Variables) -> LiveList<T>
where
    O: Operation<Data = Paged<T>>,
    T: Item + 'static,
    Variables: Fn(Option<String>) -> O::Variables + 'static,
{
    let list = use_reducer(List::default);
    use_effect_with(list.wanted.clone(), {
        let list = list.dispatcher();
        move |wanted| {
            if let Some(request) = wanted.clone() {
                spawn_local(async move {
                    // Five lists load at once, which in one task would keep input waiting.
                    TimeoutFuture::new(0).await;
                    let reply = api::query::<O>(variables(request.after.clone())).await;
                    list.dispatch(Action::Loaded(request, reply.map(|reply| reply.page)));
                });
            }
        }
    });
    list
}

/// The rows that `draw` makes of the items, or `empty` when it makes none.
pub fn view<T: Item + 'static>(
    list: &LiveList<T>,
    connection: Connection,
    empty: Html,
    draw: impl FnOnce(Vec<&T>) -> Vec<Html>,
) -> Html {
    let send = |action: fn() -> Action<T>| {
        let list = list.dispatcher();
        Callback::from(move |()| list.dispatch(action()))
    };
    match (&list.failure, list.items().map(draw)) {
        (Some(failure), _) => {
            html! { <ui::Failed message={failure.to_text()} on_retry={send(|| Action::Reset)} /> }
        }
        (None, None) if connection.is_down() => {
            html! { <ui::Failed message={Failure::Unreachable.to_text()} /> }
        }
        (None, None) => html! { <ui::Loading /> },
        (None, Some(rows)) if rows.is_empty() && !list.has_more() => empty,
        (None, Some(rows)) => html! {
            <>
                <ul class="rows">{ for rows }</ul>
                if list.has_more() {
                    <button type="button" class="button" onclick={send(|| Action::More).reform(|_| ())}>{ t!("lobby-more") }</button>
                }
            </>
        },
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
    fn an_update_overrides_a_page_that_arrives_after_it() {
        let list = loading()
            .reduce(Action::Updated(vec![(1, 'b')]))
            .reduce(Action::Updated(vec![(1, 'c')]));
        assert!(list.items().is_none());

        assert_eq!(rows(&load(list, &[(1, 'a'), (2, 'a')], None)), [(1, 'c'), (2, 'a')]);
    }

    #[test]
    fn a_further_page_adds_only_what_is_new() {
        let list = load(loading(), &[(1, 'a')], Some("1")).reduce(Action::More);
        assert_eq!(list.wanted.as_ref().and_then(|request| request.after.as_deref()), Some("1"));

        let list = load(list, &[(1, 'a'), (2, 'a')], None);

        assert_eq!((rows(&list), list.has_more()), (vec![(1, 'a'), (2, 'a')], false));
    }

    #[test]
    fn a_reset_keeps_the_list_on_show_until_a_new_page_replaces_it() {
        let list = load(loading(), &[(1, 'a')], None)
            .reduce(Action::Updated(vec![(2, 'a')]))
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
        let request = loading().wanted.clone().expect("a page is wanted");

        let list = loading().reduce(Action::Loaded(request, Err(Failure::Unreachable)));

        assert_eq!(list.failure, Some(Failure::Unreachable));
        assert_eq!(list.reduce(Action::Reset).failure, None);
    }

    #[test]
    fn too_many_updates_reload_the_list() {
        let flood = (0..=MAX_UPDATES).map(|id| (id, 'a')).collect();

        assert!(load(loading(), &[], None).reduce(Action::Updated(flood)).wanted.is_some());
    }
}
