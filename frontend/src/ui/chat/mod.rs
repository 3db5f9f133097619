//! Live chat with history.

mod composer;
mod history;
mod log;
mod transcript;

use domain::{GameId, TournamentId};
use yew::prelude::*;

use self::{composer::Composer, log::Log};
use crate::{api::site::use_site, play::online::LiveGame, t};

#[derive(Clone, Copy, PartialEq)]
pub enum Room {
    Lobby,
    Players(GameId),
    Spectators(GameId),
    Tournament(TournamentId),
}

impl Room {
    fn game(self) -> Option<String> {
        match self {
            Self::Lobby | Self::Tournament(_) => None,
            Self::Players(id) | Self::Spectators(id) => Some(id.to_string()),
        }
    }

    fn tournament(self) -> Option<String> {
        let Self::Tournament(id) = self else { return None };
        Some(id.to_string())
    }

    fn is_for_spectators(self) -> bool {
        matches!(self, Self::Spectators(_))
    }
}

#[derive(PartialEq, Properties)]
pub struct OpenChatProps {
    pub room: Room,
}

/// A room in which anyone may write.
#[component]
pub fn OpenChat(&OpenChatProps { room }: &OpenChatProps) -> Html {
    if !use_site().has_chat() {
        return Html::default();
    }
    html! {
        <section class="card chat chat-lobby" aria-labelledby="chat-title">
            <h3 id="chat-title">{ t!("chat-title") }</h3>
            <Log {room} />
            <Composer {room} />
        </section>
    }
}

#[derive(PartialEq, Properties)]
pub struct GameChatProps {
    pub game: LiveGame,
}

/// The players' room, and the spectators' room for whoever may enter it.
#[component]
pub fn GameChat(GameChatProps { game }: &GameChatProps) -> Html {
    let chosen = use_state(|| None);
    if !use_site().has_chat() || game.confirmed().settings().rules.seats().len() < 2 {
        return Html::default();
    }
    let (players, spectators) = (Room::Players(game.id()), Room::Spectators(game.id()));
    let is_seated = game.seat().is_some();
    let has_choice = !is_seated || game.confirmed().outcome().is_some();
    let own_room = if is_seated { players } else { spectators };
    let room = chosen.filter(|_| has_choice).unwrap_or(own_room);
    let can_write = is_seated || room == spectators;

    let tab = |target: Room, label: String| {
        let chosen = chosen.setter();
        html! {
            <button type="button" aria-pressed={(room == target).to_string()} onclick={move |_| chosen.set(Some(target))}>{ label }</button>
        }
    };
    html! {
        <section class="card chat" aria-labelledby="chat-title">
            <div class="chat-head">
                <h2 id="chat-title">{ t!("chat-title") }</h2>
                if has_choice {
                    <div class="tabs">{ tab(players, t!("chat-players")) }{ tab(spectators, t!("chat-spectators")) }</div>
                }
            </div>
            <Log key={u8::from(room.is_for_spectators())} {room} />
            // Hidden and not removed, so that a look at the other room loses no text.
            <div hidden={!can_write}><Composer {room} /></div>
            if !can_write {
                <p class="field-hint">{ t!("chat-read-only") }</p>
            } else if !is_seated && game.confirmed().outcome().is_none() {
                <p class="field-hint">{ t!("chat-hidden") }</p>
            }
        </section>
    }
}
