//! A game in a list, and the links that download games.

use domain::Seat;
use yew::prelude::*;

use super::icon;
use crate::{
    api::{GameSummary, session::use_session, wire::GameStatus},
    i18n,
    play::online::JoinButton,
    route::Route,
    t,
};

#[derive(PartialEq, Properties)]
pub struct GameRowProps {
    pub game: GameSummary,
}

/// An item of a `<ul class="rows">` of games.
#[component]
pub fn GameRow(GameRowProps { game }: &GameRowProps) -> Html {
    let viewer = use_session().viewer_id();
    let is_seated = game.players().any(|player| Some(player.id) == viewer);
    let is_free = game.invited.as_ref().is_none_or(|invited| Some(invited.id) == viewer);
    let players = Seat::BOTH.into_iter().filter_map(|seat| {
        let player = game.player(seat)?;
        Some(html! {
            <span class="game-row-player">
                <bdi>{ player.name() }</bdi>{ player.label() }
                if game.winner() == Some(seat) {
                    { icon("trophy") }<span class="visually-hidden">{ t!("row-winner") }</span>
                }
            </span>
        })
    });
    let badge = |class: &'static str, text: String| html! { <span {class}>{ text }</span> };
    html! {
        <li class="game-row">
            <div class="game-row-words">
                <a href={Route::game(game.id).path()}><bdi>{ game.name.clone() }</bdi></a>
                <p class="small">{ for players }</p>
                <p class="small muted">{ game.terms() }</p>
                if game.is_half_played() {
                    <p class="small"><span class="badge badge-warning">{ t!("row-half-played", count = game.move_count) }</span></p>
                }
            </div>
            { match game.status {
                GameStatus::Waiting if is_seated => badge("badge", t!("row-waiting")),
                GameStatus::Waiting if is_free => html! {
                    <JoinButton id={game.id} rated={game.rated} name={game.name.clone()} label={game.is_half_played().then(|| AttrValue::from(t!("take-over")))} />
                },
                GameStatus::Waiting => badge("badge", t!("row-reserved")),
                GameStatus::Playing if game.is_viewers_turn => badge("badge badge-turn", t!("your-turn")),
                GameStatus::Playing => badge("badge badge-success", t!("row-playing")),
                GameStatus::Finished => badge("small muted game-row-age", i18n::ago(&game.created_at)),
            } }
        </li>
    }
}

#[derive(PartialEq, Properties)]
pub struct DownloadsProps {
    pub label: AttrValue,
    /// Below `/export/`, and without an extension.
    pub path: AttrValue,
}

/// Links to a game, or to all of a player's games, in each format.
#[component]
pub fn Downloads(DownloadsProps { label, path }: &DownloadsProps) -> Html {
    let link = |extension: &str, words: String| {
        html! { <a href={format!("/export/{path}.{extension}")} download="">{ words }</a> }
    };
    html! {
        <div class="downloads small" role="group" aria-label={label}>
            <span class="muted">{ icon("download") }{ label }</span>
            { link("txt", t!("export-moves")) }
            { link("jsonl", t!("export-events")) }
        </div>
    }
}
