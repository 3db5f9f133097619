use yew::prelude::*;

use super::listing::{self, Listing};
use crate::{
    api::{session::use_session, use_connection},
    i18n, t,
    ui::{self, Player, PlayerName},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub online: Listing<Player>,
    pub offline: Listing<Player>,
    pub online_count: u32,
}

#[component]
pub fn Players(props: &Props) -> Html {
    let (viewer, connection) = (use_session().viewer_id(), use_connection());
    let chosen = use_state(|| true);
    let shows_online = *chosen;
    let tab = |online: bool, label: Html| {
        let chosen = chosen.setter();
        html! {
            <button type="button" aria-pressed={(online == shows_online).to_string()} onclick={move |_| chosen.set(online)}>{ label }</button>
        }
    };
    let row = |player: &Player| {
        let invite = t!("invite-player", name = player.name());
        html! {
            <li key={player.id.bits()}>
                <PlayerName player={player.clone()} avatar=true presence=true />
                if Some(player.id) == viewer {
                    <span class="badge">{ t!("seat-you") }</span>
                } else {
                    <a class="button button-quiet button-icon" href={player.invite_path()} aria-label={invite.clone()} title={invite}>
                        { ui::icon("plus") }
                    </a>
                }
            </li>
        }
    };
    let rows = |players: Vec<&Player>| {
        players
            .into_iter()
            .filter(|player| player.is_online == shows_online && !player.is_deleted)
            .map(row)
            .collect()
    };
    let (list, empty) = match shows_online {
        true => (&props.online, t!("players-none-online")),
        false => (&props.offline, t!("players-none-offline")),
    };
    html! {
        <section class="card stack stack-tight lobby-players" aria-labelledby="players-title">
            <h3 id="players-title">{ t!("lobby-players") }</h3>
            <div class="tabs">
                { tab(true, html! { <>{ t!("player-online") }<span class="badge badge-success">{ i18n::number(props.online_count) }</span></> }) }
                { tab(false, t!("player-offline").into()) }
            </div>
            { listing::view(list, connection, html! { <ui::Empty title={empty} icon="user" /> }, rows) }
        </section>
    }
}
