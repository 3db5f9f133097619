use std::rc::Rc;

use domain::{Board, Seat};
use yew::prelude::*;

use super::{
    LiveGame,
    cast::{Cast, Rating},
    clock::ClockFace,
    dial::digits,
    words,
};
use crate::{games::line, t, ui::PlayerName};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub game: LiveGame,
    pub cast: Rc<Cast>,
    pub seat: Seat,
}

/// One seat: who has it, how they stand, and their clock.
#[component]
pub fn Plate(&Props { ref game, ref cast, seat }: &Props) -> Html {
    // A move passes the turn and the clock only once the server has it.
    let confirmed = game.confirmed();
    let member = confirmed.player(seat).map(|id| cast.member(id));
    let is_viewers = game.seat() == Some(seat);
    let has_won = confirmed.outcome().is_some_and(|outcome| outcome.winner == Some(seat));
    let class = classes!(
        "player",
        "seat",
        confirmed.awaits(seat).then_some("player-active"),
        member.is_none().then_some("seat-free"),
        has_won.then_some("seat-won")
    );
    html! {
        <div {class} role="group" aria-label={words::seat(seat)}>
            if let Board::Line(_) = confirmed.board() {
                { line::piece(seat) }
            } else if let Some(Some(member)) = member {
                { member.player.avatar() }
            }
            <div class="seat-words">
                { match member {
                    Some(Some(member)) => html! { <PlayerName player={member.player.clone()} /> },
                    Some(None) => html! { <span class="player-name muted">{ "…" }</span> },
                    None => html! { <span class="player-name muted">{ t!("seat-free") }</span> },
                } }
                <p class="seat-standing">
                    <span>{ if is_viewers && confirmed.outcome().is_none() { t!("seat-you") } else { words::standing(confirmed, seat) } }</span>
                    if let Some((after, change)) = cast.rated(seat) {
                        { rating_change(after, change) }
                    } else {
                        { member.flatten().and_then(|member| member.rating).map(rating) }
                    }
                </p>
            </div>
            if let Some(&clock) = confirmed.clock() {
                <ClockFace {clock} {seat} />
            }
        </div>
    }
}

fn rating(Rating { value, is_provisional }: Rating) -> Html {
    let title = if is_provisional { t!("rating-provisional") } else { t!("rating") };
    html! { <span class="rating" {title}>{ digits(value.round() as i64, 1) }{ is_provisional.then_some("?") }</span> }
}

fn rating_change(after: f64, change: f64) -> Html {
    let change = change.round() as i64;
    let (class, sign) = if change < 0 { ("rating-loss", "−") } else { ("rating-gain", "+") };
    html! {
        <span class="rating" title={t!("rating")}>
            { digits(after.round() as i64, 1) }{ " " }<strong {class} dir="auto">{ sign }{ digits(change.abs(), 1) }</strong>
        </span>
    }
}
