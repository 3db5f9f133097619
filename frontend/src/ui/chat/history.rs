//! Loads a room's messages and subscribes to new ones.

use std::{cell::Cell, rc::Rc};

use serde::Deserialize;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::{
    Room,
    transcript::{Action, Message, Transcript},
};
use crate::{
    api::{
        self, Task, operation, socket::Connection, use_connection, use_subscription, use_task,
        wire::DateTime,
    },
    ui::paging::Paged,
};

#[derive(Deserialize)]
pub struct Received {
    pub message: Message,
}

operation!(ChatHistory, "queries/chat.graphql" => Paged<Message>);
operation!(ChatUpdates, "queries/chat.graphql" => Received);

pub struct History {
    pub transcript: UseReducerHandle<Transcript>,
    pub reload: Callback<()>,
    /// `None` once the room's first message is there.
    pub load_older: Option<Callback<MouseEvent>>,
    pub loading_older: Task,
}

/// The caller's `key` must change with `room`.
#[hook]
pub fn use_history(room: Room) -> History {
    let (transcript, round, task) =
        (use_reducer(Transcript::default), use_state(|| 0_u32), use_task());
    let (game, spectators) = (room.game(), room.is_for_spectators());
    let page = move |after| chat_history::Variables {
        game: room.game(),
        tournament: room.tournament(),
        spectators,
        after,
    };

    use_subscription::<ChatUpdates, _>(
        Some(chat_updates::Variables { game, tournament: room.tournament(), spectators }),
        {
            let transcript = transcript.dispatcher();
            move |update| {
                transcript.dispatch(update.map_or_else(
                    |failure| Action::Newest(Err(failure)),
                    |update| Action::Received(update.message),
                ));
            }
        },
    );

    // The stream does not tell what was deleted while it was down, so each connection asks anew.
    let connection = use_connection();
    use_effect_with((connection == Connection::Open, *round), {
        let transcript = transcript.clone();
        move |&(is_open, _)| {
            let is_wanted = Rc::new(Cell::new(true));
            if is_open || transcript.status != Some(Ok(())) {
                let is_wanted = is_wanted.clone();
                transcript.dispatch(Action::NewestRequested);
                spawn_local(async move {
                    let reply = api::query::<ChatHistory>(page(None)).await;
                    if is_wanted.get() {
                        transcript.dispatch(Action::Newest(reply.map(|reply| reply.page)));
                    }
                });
            }
            move || is_wanted.set(false)
        }
    });

    let reload = Callback::from(move |()| round.set(*round + 1));
    use_effect_with(transcript.is_too_long(), {
        let reload = reload.clone();
        move |&is_too_long| {
            if is_too_long {
                reload.emit(());
            }
        }
    });

    let load_older = transcript.older.clone().map(|after| {
        let input = (page(Some(after.clone())), after, transcript.dispatcher());
        task.on_click(input, async |(variables, after, transcript)| {
            let page = api::query::<ChatHistory>(variables).await?.page;
            transcript.dispatch(Action::Older { after, page });
            Ok(())
        })
    });
    History { transcript, reload, load_older, loading_older: task }
}
