use domain::{Computer, Seat};
use yew::prelude::*;

use super::saved::Score;
use crate::{games::line, i18n, t};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub score: Score,
    pub computer: Option<Computer>,
    #[prop_or_default]
    pub turn: Option<Seat>,
}

#[component]
pub fn Scoreboard(props: &Props) -> Html {
    let plate = |seat: Seat| {
        let name = props.computer.map(|computer| match computer.seat == seat {
            true => t!("player-computer", level = computer.level()),
            false => t!("seat-you"),
        });
        html! {
            <div class={classes!("player", (props.turn == Some(seat)).then_some("player-active"))}>
                <dt>
                    { line::piece(seat) }
                    <span class="visually-hidden">{ t!("score-wins", player = line::symbol(seat)) }{ " " }</span>
                    { name }
                </dt>
                <dd>{ i18n::number(props.score.of(Some(seat), props.computer)) }</dd>
            </div>
        }
    };
    html! {
        <dl class="players scoreboard">
            { plate(Seat::First) }
            <div class="scoreboard-draws"><dt>{ t!("score-draws") }</dt><dd>{ i18n::number(props.score.of(None, props.computer)) }</dd></div>
            { plate(Seat::Second) }
        </dl>
    }
}
