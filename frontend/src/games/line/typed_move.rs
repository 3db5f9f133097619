use domain::line::Placement;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::t;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub placement: Placement,
    /// Answers whether the move was played. If not, the text stays to be corrected.
    pub on_submit: Callback<String, bool>,
}

#[component]
pub fn TypedMove(props: &Props) -> Html {
    let field = use_node_ref();
    let onsubmit = {
        let (field, on_submit) = (field.clone(), props.on_submit.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            let Some(field) = field.cast::<HtmlInputElement>() else { return };
            if on_submit.emit(field.value()) { field.set_value("") } else { field.select() }
        }
    };
    let example = match props.placement {
        Placement::Anywhere => "b2",
        Placement::Sides => "2R",
        Placement::Drop => "3",
    };
    html! {
        <form class="typed-move" {onsubmit}>
            <label for="typed-move">{ t!("type-a-move") }</label>
            <input
                ref={field}
                id="typed-move"
                dir="ltr"
                placeholder={example}
                required=true
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                enterkeyhint="go"
            />
            <button class="button">{ t!("play-move") }</button>
        </form>
    }
}
