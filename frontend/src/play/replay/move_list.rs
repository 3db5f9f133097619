use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::{i18n, t};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub moves: Vec<AttrValue>,
    pub skipped: usize,
    pub shown: usize,
    pub on_show: Callback<usize>,
}

/// One tab stop, on the move that is shown. The arrow keys step from there.
#[component]
pub fn MoveList(props: &Props) -> Html {
    let list = use_node_ref();
    use_effect_with((list.clone(), props.shown), |(list, _)| {
        follow(list);
    });

    let item = |(text, number): (&AttrValue, usize)| {
        html! {
            <li>
                <button
                    type="button"
                    data-move={number.to_string()}
                    tabindex={if number == props.shown.max(1) { "0" } else { "-1" }}
                    aria-current={(number == props.shown).then_some("step")}
                >
                    <span>{ i18n::number(number) }</span>{ " " }<bdi>{ text.clone() }</bdi>
                </button>
            </li>
        }
    };
    let on_show = props.on_show.clone();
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
