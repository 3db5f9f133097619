use domain::{Computer, Preset, Seat};
use yew::prelude::*;
use yew_router::hooks::use_location;

use super::{
    games::Games,
    listing::{Listing, use_listing},
    my_games::MyGames,
    operations::{
        LobbyGames, LobbyNews, LobbyPlayers, Message, lobby_games, lobby_news, lobby_players,
    },
    players::Players,
    quick_pairing::QuickPairing,
    reducer::{Action, Item},
    welcome::Welcome,
};
use crate::{
    api::{use_subscription, wire::GameStatus},
    host,
    pages::new_game::{self, NewGameDialog},
    route::Route,
    t,
    ui::{self, chat::LobbyChat},
};

#[component]
pub fn Home() -> Html {
    ui::use_intro();
    // The address's query opens the new-game dialog.
    use_location();
    use_effect_with((), |()| new_game::forget_attempt);
    let games = |status| move |after| lobby_games::Variables { status, after };
    let players = |online| move |after| lobby_players::Variables { online, after };
    let lists = [
        (GameStatus::Waiting, use_listing::<LobbyGames, _, _>(games(GameStatus::Waiting))),
        (GameStatus::Playing, use_listing::<LobbyGames, _, _>(games(GameStatus::Playing))),
        (GameStatus::Finished, use_listing::<LobbyGames, _, _>(games(GameStatus::Finished))),
    ];
    let online = use_listing::<LobbyPlayers, _, _>(players(true));
    let offline = use_listing::<LobbyPlayers, _, _>(players(false));
    let online_count = use_state_eq(|| 0);

    use_subscription::<LobbyNews, _>(Some(lobby_news::Variables), {
        let (lists, people, online_count) =
            (lists.clone(), [online.clone(), offline.clone()], online_count.setter());
        move |message| {
            let Ok(Message { lobby: news }) = message else { return };
            lists.iter().for_each(|(_, list)| tell(list, news.is_reset, &news.games));
            people.iter().for_each(|list| tell(list, news.is_reset, &news.players));
            online_count.set(news.online_count);
        }
    });

    html! {
        <section id="lobby" class="lobby stack" aria-labelledby="lobby-title">
            <h2 id="lobby-title">{ t!("lobby") }</h2>
            <Welcome />
            <div class="lobby-columns">
                <div class="stack">
                    <MyGames />
                    <ui::Later><QuickPairing /></ui::Later>
                    <ui::Later><Games {lists} /></ui::Later>
                </div>
                <div class="stack">
                    <ui::Later><Players {online} {offline} online_count={*online_count} /></ui::Later>
                    <ui::Later><LobbyChat /></ui::Later>
                </div>
            </div>
            if let Some(slug) = host::query("new") {
                <NewGameDialog
                    preset={Preset::from_slug(&slug).unwrap_or(Preset::SideStacker)}
                    invite={host::query("invite").unwrap_or_default()}
                    invited={host::query("id").and_then(|id| id.parse().ok())}
                    computer={host::query("computer").and_then(|level| Computer::new(Seat::Second, level.parse().ok()?).ok())}
                    on_close={|()| Route::Home.replace()}
                />
            }
        </section>
    }
}

fn tell<T: Item>(list: &Listing<T>, is_reset: bool, changed: &[T]) {
    if is_reset {
        list.dispatch(Action::Reset);
    } else if !changed.is_empty() {
        list.dispatch(Action::Told(changed.to_vec()));
    }
}
