use yew::prelude::*;

use super::listing::{self, Listing};
use crate::{
    api::{GameSummary, use_connection, wire::GameStatus},
    i18n, t,
    ui::{self, GameRow},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub lists: [(GameStatus, Listing<GameSummary>); 3],
}

/// Everyone's public games, by status.
#[component]
pub fn Games(Props { lists }: &Props) -> Html {
    let (chosen, connection) = (use_state(|| 0), use_connection());
    let tab = |(index, (status, list)): (usize, &(GameStatus, Listing<GameSummary>))| {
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
        games.sort_by(|a, b| b.created_at.cmp(&a.created_at));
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
            { listing::view(list, connection, empty, rows) }
        </section>
    }
}
