use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::{Replay, state::Action};
use crate::{
    i18n, t,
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
    /// How many moves share a number, as in an export.
    #[prop_or(2)]
    pub per_turn: usize,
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
    let (autoplay, autoplay_label) = if replay.state.playing {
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
            <div class="replay-buttons">
                { step("first", t!("replay-first"), shown == 0, Action::Show(0)) }
                { step("back", t!("replay-previous"), shown == 0, Action::Previous) }
                { step(autoplay, autoplay_label, total == 0, Action::ToggleAutoplay) }
                { step("forward", t!("replay-next"), replay.is_live(), Action::Next) }
                { step("last", t!("replay-last"), replay.is_live(), Action::Last) }
                { button("link", t!("replay-link"), false, Callback::from(move |_| copy_link(&link))) }
            </div>
            <MoveList replay={replay.clone()} moves={props.moves.clone()} skipped={props.skipped} per_turn={props.per_turn} link={&props.link} />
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
            { props.children.clone() }
        </section>
    }
}

/// One tab stop, on the move that is shown. The arrow keys step from there.
#[component]
fn MoveList(props: &Props) -> Html {
    let shown = props.replay.shown();
    let list = use_node_ref();
    use_effect_with((list.clone(), shown), |(list, _)| {
        follow(list);
    });

    let item = |(text, number): (&AttrValue, usize)| {
        let is_reply = !(number - 1).is_multiple_of(props.per_turn);
        html! {
            <li>
                <button
                    type="button"
                    data-move={number.to_string()}
                    tabindex={if number == shown.max(1) { "0" } else { "-1" }}
                    aria-current={(number == shown).then_some("step")}
                >
                    <span class={if is_reply { "visually-hidden" } else { "move-number" }}>{ i18n::number(number.div_ceil(props.per_turn)) }{ if is_reply { "…" } else { "." } }</span>{ " " }<bdi>{ text.clone() }</bdi>
                </button>
            </li>
        }
    };
    let on_show = props.replay.callback(Action::Show);
    let onclick = move |event: MouseEvent| {
        let button =
            event.target_dyn_into::<Element>().and_then(|target| target.closest("button").ok()?);
        if let Some(number) =
            button.and_then(|button| button.get_attribute("data-move")?.parse().ok())
        {
            on_show.emit(number);
        }
    };

    html! {
        if props.moves.is_empty() {
            <p class="move-list move-list-empty">{ t!("replay-empty") }</p>
        } else {
            <ol ref={list} class="move-list" {onclick}>{ for props.moves.iter().zip(props.skipped + 1..).map(item) }</ol>
        }
    }
}

/// Keeps the current move in view, without scrolling the page, and takes the focus along.
fn follow(list: &NodeRef) -> Option<()> {
    let list = list.cast::<HtmlElement>()?;
    let current: HtmlElement = list.query_selector("[tabindex='0']").ok()??.unchecked_into();
    list.set_scroll_top(
        current.offset_top() - (list.client_height() - current.offset_height()) / 2,
    );
    list.matches(":focus-within").ok()?.then(|| current.focus().ok())?
}
