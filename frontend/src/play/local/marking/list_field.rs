use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::{t, ui::FileButton};

const EXAMPLE: &str = "Carrier: A1 A2 A3 A4 A5\nDestroyer, b7-b8";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub text: AttrValue,
    pub is_invalid: bool,
    pub on_change: Callback<AttrValue>,
}

/// A list of ships to type or paste. A chosen file lands in the same field, where it can be mended.
#[component]
pub fn ListField(props: &Props) -> Html {
    let oninput = props.on_change.reform(|event: InputEvent| {
        event.target_unchecked_into::<HtmlTextAreaElement>().value().into()
    });
    html! {
        <>
            <label class="field">
                <span>{ t!("setup-list") }</span>
                <textarea
                    class="setup-list"
                    rows="7"
                    dir="auto"
                    spellcheck="false"
                    autocapitalize="off"
                    placeholder={EXAMPLE}
                    value={&props.text}
                    aria-invalid={props.is_invalid.then_some("true")}
                    aria-describedby="setup-reading"
                    {oninput}
                />
            </label>
            <FileButton accept=".txt,.csv,.tsv,.json,.md,text/*" on_text={&props.on_change} />
        </>
    }
}
