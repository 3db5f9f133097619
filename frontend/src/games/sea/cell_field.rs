use domain::{Cell, Refusal, reasons, text};
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: AttrValue,
    /// The words on the button.
    pub action: AttrValue,
    /// Answers whether the cell was taken. If not, the text stays to be corrected.
    pub on_submit: Callback<Result<Cell, Refusal>, bool>,
}

/// A field in which to type the label of a cell.
#[component]
pub fn CellField(Props { label, action, on_submit }: &Props) -> Html {
    let input = use_node_ref();
    let onsubmit = use_callback((input.clone(), on_submit.clone()), submit);
    html! {
        <form class="typed-move" {onsubmit}>
            <label for="typed-cell">{ label }</label>
            <input ref={input} id="typed-cell" dir="ltr" placeholder="b2" required=true autocomplete="off" enterkeyhint="go" />
            <button class="button">{ action }</button>
        </form>
    }
}

fn submit(
    event: SubmitEvent,
    (input, on_submit): &(NodeRef, Callback<Result<Cell, Refusal>, bool>),
) {
    event.prevent_default();
    let Some(input) = input.cast::<HtmlInputElement>() else { return };
    let typed = input.value();
    let cell = Cell::from_label(&typed.replace(' ', ""))
        .ok_or_else(|| reasons::CELL_UNREADABLE.with("text", text::excerpt(&typed)));
    if on_submit.emit(cell) { input.set_value("") } else { input.select() }
}
