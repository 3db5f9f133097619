//! One room's messages, put together from pages of history and from the live stream.

use std::{collections::BTreeSet, rc::Rc};

use serde::Deserialize;
use yew::Reducible;

use crate::{
    api::{
        Failure,
        wire::{DateTime, Page},
    },
    ui::Player,
};

/// A deleted message has neither author nor text.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Message {
    pub id: String,
    pub author: Option<Player>,
    pub text: Option<String>,
    pub sent_at: DateTime,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Transcript {
    /// `None` until the server has answered.
    pub status: Option<Result<(), Failure>>,
    /// The cursor of the page before the oldest message.
    pub older: Option<String>,
    /// Newest first, as pages come.
    history: Vec<Rc<Message>>,
    /// Oldest first, as the stream goes.
    received: Vec<Rc<Message>>,
    /// How many of `received` came before the newest page was asked for. That page replaces them: they
    /// may have been deleted while the connection was down, or their author blocked.
    superseded: usize,
    /// A page that was already on its way must not bring these back.
    deleted: BTreeSet<String>,
}

pub enum Action {
    NewestRequested,
    Newest(Result<Page<Message>, Failure>),
    Older { after: String, page: Page<Message> },
    Received(Message),
}

impl Transcript {
    /// Oldest first, each once.
    pub fn messages(&self) -> Vec<&Rc<Message>> {
        let mut left_out: BTreeSet<_> = self.deleted.iter().collect();
        let all = self.history.iter().rev().chain(&self.received);
        all.filter(|message| left_out.insert(&message.id)).collect()
    }

    /// Whether to reload the room, which drops its oldest messages from memory.
    pub fn is_too_long(&self) -> bool {
        self.received.len() - self.superseded > 500
    }

    fn extend(&mut self, page: Page<Message>) {
        self.history.extend(page.nodes.into_iter().map(Rc::new));
        self.older = page.page_info.next();
    }
}

impl Reducible for Transcript {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut next = (*self).clone();
        match action {
            Action::NewestRequested => {
                next.superseded = next.received.len();
                next.status.take_if(|status| status.is_err());
            }
            Action::Newest(Ok(page)) => {
                next.received.drain(..std::mem::take(&mut next.superseded));
                next.history.clear();
                next.extend(page);
                next.status = Some(Ok(()));
            }
            // An error never replaces messages that are already shown.
            Action::Newest(Err(failure)) => _ = next.status.get_or_insert(Err(failure)),
            Action::Older { after, page } if next.older.as_ref() == Some(&after) => {
                next.extend(page);
            }
            Action::Older { .. } => {}
            Action::Received(Message { id, text: None, .. }) => _ = next.deleted.insert(id),
            Action::Received(message) => next.received.push(Rc::new(message)),
        }
        Rc::new(next)
    }
}

#[cfg(test)]
mod tests {
    use super::{Action::NewestRequested, *};
    use crate::api::wire::PagePosition;

    fn message(id: char) -> Message {
        Message { id: id.into(), author: None, text: Some(id.into()), sent_at: String::new() }
    }

    /// `ids` is oldest first. The page's cursor is its oldest id, and "a" is the room's first.
    fn page(ids: &str) -> Page<Message> {
        let end_cursor = ids.get(..1).map(String::from);
        let page_info = PagePosition { has_next_page: !ids.starts_with('a'), end_cursor };
        Page { nodes: ids.chars().rev().map(message).collect(), page_info }
    }

    fn newest(ids: &str) -> Action {
        Action::Newest(Ok(page(ids)))
    }

    fn older(after: &str, ids: &str) -> Action {
        Action::Older { after: after.into(), page: page(ids) }
    }

    fn received(id: char) -> Action {
        Action::Received(message(id))
    }

    fn deleted(id: char) -> Action {
        Action::Received(Message { text: None, ..message(id) })
    }

    fn after(actions: impl IntoIterator<Item = Action>) -> Rc<Transcript> {
        actions.into_iter().fold(Rc::default(), Reducible::reduce)
    }

    fn shown(transcript: &Transcript) -> String {
        transcript.messages().iter().map(|message| message.id.as_str()).collect()
    }

    #[test]
    fn history_and_the_stream_overlap_without_repeats() {
        let room =
            after([NewestRequested, received('c'), received('d'), newest("abc"), received('e')]);

        assert_eq!(shown(&room), "abcde");
    }

    #[test]
    fn older_pages_go_in_front_until_there_are_no_more() {
        let room = after([newest("cd"), received('e'), older("c", "ab")]);

        assert_eq!((shown(&room).as_str(), &room.older), ("abcde", &None));
    }

    #[test]
    fn a_deleted_message_stays_gone_when_a_late_page_has_it() {
        let room =
            after([newest("cd"), received('e'), deleted('e'), deleted('b'), older("c", "ab")]);

        assert_eq!(shown(&room), "acd");
    }

    #[test]
    fn after_a_lost_connection_the_newest_page_replaces_what_was_received() {
        let room =
            after([newest("ab"), received('c'), NewestRequested, received('e'), newest("ad")]);

        assert_eq!(shown(&room), "ade");
    }

    #[test]
    fn an_older_page_that_would_leave_a_gap_is_dropped() {
        let room = after([newest("cd"), NewestRequested, newest("xy"), older("c", "ab")]);

        assert_eq!((shown(&room).as_str(), room.older.as_deref()), ("xy", Some("x")));
    }

    #[test]
    fn a_failure_shows_only_while_there_is_nothing_else_to_show() {
        let failed = || Action::Newest(Err(Failure::Unreachable));

        assert_eq!(after([failed()]).status, Some(Err(Failure::Unreachable)));
        assert_eq!(after([failed(), NewestRequested]).status, None);
        assert_eq!(after([newest("a"), NewestRequested, failed()]).status, Some(Ok(())));
    }

    #[test]
    fn a_room_left_open_does_not_grow_for_ever() {
        let room = after(('一'..).take(501).map(received));
        assert!(room.is_too_long());

        let room = room.reduce(NewestRequested).reduce(newest("yz"));

        assert_eq!((shown(&room).as_str(), room.is_too_long()), ("yz", false));
    }
}
