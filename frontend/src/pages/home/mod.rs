//! `/`: the lobby, with the prerendered introduction.

mod following;
mod last_game;
mod lists;
mod live_list;
mod quick_pairing;

use domain::Computer;
use serde::Deserialize;
use yew::prelude::*;
use yew_router::hooks::use_location;

use self::{
    following::FollowedPlayers,
    last_game::LastGame,
    lists::{Games, Players},
    live_list::{Action, Item, LiveList, use_live_list},
    quick_pairing::QuickPairing,
};
use crate::{
    api::{GameSummary, operation, session::use_session, use_subscription, use_task, wire::*},
    host,
    pages::{
        agenda::use_agenda,
        new_game::{self, NewGameDialog},
        tournaments::StartingSoon,
    },
    preferences::RETURNING,
    route::Route,
    t,
    ui::{
        self, GameRow, Player,
        account::{AuthButton, AuthForm},
        chat::{OpenChat, Room},
        paging::Paged,
    },
};

#[derive(Deserialize)]
pub struct Message {
    pub lobby: Updates,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Updates {
    pub is_reset: bool,
    pub games: Vec<GameSummary>,
    pub players: Vec<Player>,
    pub online_count: u32,
}

operation!(LobbyGames, "queries/lobby.graphql" => Paged<GameSummary>);
operation!(LobbyPlayers, "queries/lobby.graphql" => Paged<Player>);
operation!(LobbyUpdates, "queries/lobby.graphql" => Message);

#[component]
pub fn Home() -> Html {
    // Settled on arrival, so that signing in does not rearrange the page under the player's finger.
    let is_returning = *use_state(|| RETURNING.is_on());
    ui::use_intro(is_returning);
    // The address's query opens the new-game dialog.
    use_location();
    use_effect_with((), |()| new_game::forget_attempt);
    let games = |status| {
        let order = if status == GameStatus::Finished {
            GameOrder::LastFinished
        } else {
            GameOrder::Newest
        };
        move |after| lobby_games::Variables { status, order, after }
    };
    let players = |online| move |after| lobby_players::Variables { online, after };
    let lists = [
        (GameStatus::Waiting, use_live_list::<LobbyGames, _, _>(games(GameStatus::Waiting))),
        (GameStatus::Playing, use_live_list::<LobbyGames, _, _>(games(GameStatus::Playing))),
        (GameStatus::Finished, use_live_list::<LobbyGames, _, _>(games(GameStatus::Finished))),
    ];
    let online = use_live_list::<LobbyPlayers, _, _>(players(true));
    let offline = use_live_list::<LobbyPlayers, _, _>(players(false));
    let (online_count, viewer) = (use_state_eq(|| 0), use_session().viewer_id());

    use_subscription::<LobbyUpdates, _>(Some(lobby_updates::Variables), {
        let (lists, people, online_count) =
            (lists.clone(), [online.clone(), offline.clone()], online_count.setter());
        move |message| {
            let Ok(Message { lobby: updates }) = message else { return };
            lists.iter().for_each(|(_, list)| apply(list, updates.is_reset, &updates.games));
            people.iter().for_each(|list| apply(list, updates.is_reset, &updates.players));
            online_count.set(updates.online_count);
        }
    });

    html! {
        <section id="lobby" class="lobby stack" aria-labelledby="lobby-title">
            if is_returning {
                <h1 class="visually-hidden">{ t!("nav-play") }</h1>
            }
            <h2 id="lobby-title">{ t!("lobby") }</h2>
            <Welcome />
            <div class="lobby-columns">
                <div class="stack">
                    <MyGames />
                    if let Some(player) = viewer {
                        <LastGame {player} />
                    }
                    <ui::Later><QuickPairing /></ui::Later>
                    <ui::Later><StartingSoon /></ui::Later>
                    <ui::Later><Games {lists} /></ui::Later>
                </div>
                <div class="stack">
                    if viewer.is_some() {
                        <FollowedPlayers />
                    }
                    <ui::Later><Players {online} {offline} online_count={*online_count} /></ui::Later>
                    <ui::Later><OpenChat room={Room::Lobby} /></ui::Later>
                </div>
            </div>
            if let Some(slug) = host::query("new") {
                <NewGameDialog
                    preset={domain::Preset::from_slug(&slug).unwrap_or(domain::Preset::SideStacker)}
                    invite={host::query("invite").unwrap_or_default()}
                    invited={host::query("id").and_then(|id| id.parse().ok())}
                    computer={host::query("computer").and_then(|level| Computer::new(domain::Seat::Second, level.parse().ok()?).ok())}
                    on_close={|()| Route::Home.replace()}
                />
            }
        </section>
    }
}

fn apply<T: Item>(list: &LiveList<T>, is_reset: bool, changed: &[T]) {
    if is_reset {
        list.dispatch(Action::Reset);
    } else if !changed.is_empty() {
        list.dispatch(Action::Updated(changed.to_vec()));
    }
}

/// Offers a visitor who is not signed in to play as a guest or to sign up.
#[component]
fn Welcome() -> Html {
    let (session, task) = (use_session(), use_task());
    if !session.is_known() || session.viewer().is_some() {
        return Html::default();
    }
    let onclick = task.on_click(session, async |session| session.ensure_player().await);
    html! {
        <div class="notice">
            <p>{ t!("welcome") }</p>
            <div class="cluster">
                <button type="button" class="button button-primary" aria-disabled={task.aria_disabled()} {onclick}>{ t!("play-as-guest") }</button>
                <AuthButton kind={AuthForm::SignUp} />
            </div>
        </div>
    }
}

/// The viewer's invitations and unfinished games, with those that wait for them on top.
#[component]
fn MyGames() -> Html {
    let agenda = use_agenda();
    let mut games: Vec<_> = agenda.games().iter().collect();
    games.sort_by_key(|game| (!game.is_viewers_turn, game.urgency()));
    games.splice(..0, agenda.invitations());
    if games.is_empty() {
        return Html::default();
    }
    html! {
        <section class="card stack stack-tight" aria-labelledby="my-games-title">
            <h3 id="my-games-title">{ t!("lobby-mine") }</h3>
            <ul class="rows">
                for game in games {
                    <GameRow key={game.id.bits()} game={game.clone()} />
                }
            </ul>
        </section>
    }
}
