use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Replay, move_list::MoveList, reducer::Action};
use crate::{
    t,
    ui::{copy_link, icon},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub replay: Replay,
    /// Each move in the game's notation.
    pub moves: Vec<AttrValue>,
    /// How many earlier moves `moves` leaves out, in a game too long to list.
    #[prop_or_default]
    pub skipped: usize,
    /// The game's address, to which a link to a move adds `move=N`.
    pub link: AttrValue,
    #[prop_or_default]
    pub children: Html,
}

/// The move list and the controls of a replay.
#[component]
pub fn Panel(props: &Props) -> Html {
    let replay = &props.replay;
    let (shown, total) = (replay.shown(), replay.total);
    let progress = t!("replay-progress", shown = shown, total = total);

    // Set after `max`, since a range clamps its value to the `max` that it has at that moment.
    let slider = use_node_ref();
    use_effect_with((slider.clone(), shown, total), |(slider, shown, _)| {
        if let Some(slider) = slider.cast::<HtmlInputElement>() {
            slider.set_value_as_number(*shown as f64);
        }
    });
    let oninput = replay.callback(|event: InputEvent| {
        Action::Show(event.target_unchecked_into::<HtmlInputElement>().value_as_number() as usize)
    });

    // Not `disabled`, which would drop the focus on reaching either end.
    let button = |mark: &str, label: String, idle: bool, onclick: Callback<MouseEvent>| {
        html! {
            <button
                type="button"
                class="button button-quiet button-icon"
                title={label.clone()}
                aria-label={label}
                aria-disabled={idle.then_some("true")}
                {onclick}
            >
                { icon(mark) }
            </button>
        }
    };
    let step =
        |mark, label, idle, action| button(mark, label, idle, replay.callback(move |_| action));
    let link =
        format!("{}{}move={shown}", props.link, if props.link.contains('?') { '&' } else { '?' });
    let (autoplay, autoplay_label) = if replay.position.playing {
        ("pause", t!("replay-pause"))
    } else {
        ("play", t!("replay-play"))
    };

    html! {
        <section class="card replay" aria-labelledby="replay-title">
            <div class="cluster cluster-spread">
                <h2 id="replay-title">{ t!("replay-title") }</h2>
                <span class={classes!("badge", (!replay.is_live()).then_some("badge-warning"))}>{ progress.clone() }</span>
            </div>
            <MoveList moves={props.moves.clone()} skipped={props.skipped} {shown} on_show={replay.callback(Action::Show)} />
            <input
                ref={slider}
                type="range"
                min="0"
                max={total.to_string()}
                disabled={total == 0}
                aria-label={t!("replay-slider")}
                aria-valuetext={progress}
                {oninput}
            />
            <div class="replay-buttons">
                { step("first", t!("replay-first"), shown == 0, Action::Show(0)) }
                { step("back", t!("replay-previous"), shown == 0, Action::Previous) }
                { step(autoplay, autoplay_label, total == 0, Action::ToggleAutoplay) }
                { step("forward", t!("replay-next"), replay.is_live(), Action::Next) }
                { step("last", t!("replay-last"), replay.is_live(), Action::Last) }
                { button("link", t!("replay-link"), false, Callback::from(move |_| copy_link(&link))) }
            </div>
            { props.children.clone() }
        </section>
    }
}
