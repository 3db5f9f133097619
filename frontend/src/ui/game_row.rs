//! A game in a list, and the links that download games.

use domain::{PlayerId, Seat};
use yew::prelude::*;

use super::{icon, player::rating_change};
use crate::{
    api::{
        GameSummary, server_time,
        session::use_session,
        wire::{GameStatus, OfferKind},
    },
    i18n,
    play::online::{Countdown, JoinButton},
    route::Route,
    t,
};

#[derive(PartialEq, Properties)]
pub struct GameRowProps {
    pub game: GameSummary,
    /// The player whose list this is. The row then leads with their result and their opponent.
    #[prop_or_default]
    pub of: Option<PlayerId>,
}

/// An item of a `<ul class="rows">` of games.
#[component]
pub fn GameRow(GameRowProps { game, of }: &GameRowProps) -> Html {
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
    let seat = of.and_then(|player| game.seat_of(player));
    let duel = seat.and_then(|seat| Some((seat, game.player(seat.other())?)));
    let own_seat = viewer.and_then(|viewer| game.seat_of(viewer));
    let offers = game.open_offers.iter().filter(|it| own_seat == Some(Seat::from(it.seat).other()));
    let path = Route::game(game.id).path();
    html! {
        <li class="game-row">
            <div class="game-row-words">
                if let Some((seat, opponent)) = duel {
                    <a href={path}>{ result(game, seat) }{ " " }{ t!("row-against", name = opponent.name()) }</a>
                    { opponent.label() }{ " " }
                    { game.ratings.of(seat).map(|(after, change)| rating_change(after, change)) }
                    <p class="small muted">{ game.terms() }{ " · " }<bdi>{ game.name.clone() }</bdi></p>
                } else {
                    <a href={path}><bdi>{ game.name.clone() }</bdi></a>
                    <p class="small">
                        { for players }{ " " }
                        if game.winner().is_none() { { result(game, Seat::First) } }
                    </p>
                    <p class="small muted">{ game.terms() }</p>
                }
                if let Some(deadline) = game.deadline.as_ref().filter(|_| game.is_viewers_turn) {
                    <p class="small">{ t!("clock-left") }{ " " }<Countdown until={server_time::parse(deadline)} /></p>
                }
                for offer in offers {
                    <p class="small">{ badge("badge badge-accent", if offer.kind == OfferKind::Takeback { t!("row-takeback-asked") } else { t!("row-draw-offered") }) }</p>
                }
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
                GameStatus::Finished => badge("small muted game-row-age", i18n::ago(game.dated())),
            } }
        </li>
    }
}

fn result(game: &GameSummary, seat: Seat) -> Html {
    let (class, text) = match game.winner() {
        _ if game.outcome.is_none() => return Html::default(),
        Some(winner) if winner == seat => ("badge badge-success", t!("row-won")),
        Some(_) => ("badge badge-danger", t!("row-lost")),
        None if game.is_aborted() => ("badge", t!("row-called-off")),
        None => ("badge badge-accent", t!("row-drawn")),
    };
    html! { <span {class}>{ text }</span> }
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
            if path.starts_with("players/") {
                { link("csv", t!("export-table")) }
            }
        </div>
    }
}
