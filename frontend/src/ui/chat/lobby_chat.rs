use yew::prelude::*;

use super::{Room, composer::Composer, log::Log};
use crate::t;

#[component]
pub fn LobbyChat() -> Html {
    html! {
        <section class="card chat chat-lobby" aria-labelledby="chat-title">
            <h3 id="chat-title">{ t!("chat-title") }</h3>
            <Log room={Room::Lobby} />
            <Composer room={Room::Lobby} />
        </section>
    }
}
