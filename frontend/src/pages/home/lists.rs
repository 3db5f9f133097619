//! The lobby's lists of games and of players.

use yew::prelude::*;

use super::live_list::{self, LiveList};
use crate::{
    api::{GameSummary, session::use_session, use_connection, wire::GameStatus},
    i18n, t,
    ui::{self, GameRow, Player, PlayerName},
};

#[derive(PartialEq, Properties)]
pub struct GamesProps {
    pub lists: [(GameStatus, LiveList<GameSummary>); 3],
}

/// Everyone's public games, by status.
#[component]
pub fn Games(GamesProps { lists }: &GamesProps) -> Html {
    let (chosen, connection) = (use_state(|| 0), use_connection());
    let tab = |(index, (status, list)): (usize, &(GameStatus, LiveList<GameSummary>))| {
        let (is_current, chosen) = (*chosen == index, chosen.setter());
        let count =
            list.items().into_iter().flatten().filter(|game| game.status == *status).count();
        html! {
            <button type="button" aria-pressed={is_current.to_string()} onclick={move |_| chosen.set(index)}>
                { match status {
                    GameStatus::Waiting => t!("lobby-open"),
                    GameStatus::Playing => t!("lobby-playing"),
                    GameStatus::Finished => t!("lobby-finished"),
                } }
                if count > 0 && *status != GameStatus::Finished {
                    <span class="badge badge-accent">{ i18n::number(count) }{ list.has_more().then_some("+") }</span>
                }
            </button>
        }
    };
    let (status, list) = &lists[*chosen];
    let empty = match status {
        GameStatus::Waiting => {
            html! { <ui::Empty title={t!("lobby-open-empty")}><p>{ t!("lobby-open-empty-text") }</p></ui::Empty> }
        }
        GameStatus::Playing => html! { <ui::Empty title={t!("lobby-playing-empty")} icon="eye" /> },
        GameStatus::Finished => {
            html! { <ui::Empty title={t!("lobby-finished-empty")} icon="trophy" /> }
        }
    };
    let rows = |mut games: Vec<&GameSummary>| {
        games.retain(|game| game.status == *status);
        games.sort_by(|a, b| b.dated().cmp(a.dated()));
        games
            .into_iter()
            .map(|game| html! { <GameRow key={game.id.bits()} game={game.clone()} /> })
            .collect()
    };
    html! {
        <section class="card stack stack-tight lobby-games" aria-labelledby="games-title">
            <div class="cluster cluster-spread">
                <h3 id="games-title">{ t!("lobby-games") }</h3>
                <a class="button button-primary" href="/?new">{ ui::icon("plus") }{ t!("new-game") }</a>
            </div>
            <div class="tabs">{ for lists.iter().enumerate().map(tab) }</div>
            { live_list::view(list, connection, empty, rows) }
        </section>
    }
}

#[derive(PartialEq, Properties)]
pub struct PlayersProps {
    pub online: LiveList<Player>,
    pub offline: LiveList<Player>,
    pub online_count: u32,
}

#[component]
pub fn Players(props: &PlayersProps) -> Html {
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
            { live_list::view(list, connection, html! { <ui::Empty title={empty} icon="user" /> }, rows) }
        </section>
    }
}
