use domain::{Computer, Seat};
use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::{saved::Score, scoreboard::Scoreboard};
use crate::{
    t,
    ui::{Dialog, icon},
};

/// Long enough to see the last piece land and the line drawn.
const PAUSE_MS: u32 = 800;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub result: AttrValue,
    pub winner: Option<Seat>,
    pub score: Score,
    pub computer: Option<Computer>,
    /// The address of the game's review.
    pub review: AttrValue,
    pub on_again: Callback<()>,
}

#[component]
pub fn ResultDialog(props: &Props) -> Html {
    let open = use_state(|| false);
    use_effect_with((), {
        let open = open.setter();
        move |()| {
            let pause = Timeout::new(PAUSE_MS, move || open.set(true));
            || drop(pause)
        }
    });
    if !*open {
        return Html::default();
    }

    let on_close = Callback::from(move |()| open.set(false));
    html! {
        <Dialog title={props.result.clone()} class="result-dialog" on_close={on_close.clone()}>
            <Scoreboard score={props.score} turn={props.winner} computer={props.computer} />
            <div class="game-actions device-actions">
                <button type="button" class="button button-primary" onclick={props.on_again.reform(|_| ())}>
                    { t!("device-again") }
                </button>
                <button type="button" class="button" onclick={on_close.reform(|_| ())}>{ t!("device-review") }</button>
                <a class="button" href={&props.review}>{ icon("chart") }{ t!("review-game") }</a>
            </div>
        </Dialog>
    }
}
