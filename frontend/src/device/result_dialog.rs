use domain::Seat;
use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::{reducer::Score, scoreboard::Scoreboard};
use crate::{t, ui::Dialog};

/// Long enough to see the last piece land and the line drawn.
const PAUSE_MS: u32 = 800;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub result: AttrValue,
    pub winner: Option<Seat>,
    pub score: Score,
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
            <Scoreboard score={props.score} turn={props.winner} />
            <div class="game-actions">
                <button type="button" class="button button-primary" onclick={props.on_again.reform(|_| ())}>
                    { t!("device-again") }
                </button>
                <button type="button" class="button" onclick={on_close.reform(|_| ())}>{ t!("device-review") }</button>
            </div>
        </Dialog>
    }
}
