use gloo_file::{File, callbacks::read_as_text};
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use crate::t;

/// Several times what the largest fleet needs.
const MAX_MEGABYTES: u64 = 16;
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
    let failure = use_state_eq(|| None);
    // Dropping a reader stops it, so only the latest file arrives.
    let reader = use_mut_ref(|| None);
    let onchange = {
        let (failure, on_change) = (failure.setter(), props.on_change.clone());
        move |event: Event| {
            let input: HtmlInputElement = event.target_unchecked_into();
            let Some(file) = input.files().and_then(|files| files.get(0)).map(File::from) else {
                return;
            };
            // The same file can then be chosen again after a change to it.
            input.set_value("");
            let name = file.name();
            if file.size() > MAX_MEGABYTES * 1_000_000 {
                return failure.set(Some(t!("setup-file-large", name = name, max = MAX_MEGABYTES)));
            }
            let (failure, on_change) = (failure.clone(), on_change.clone());
            reader.replace(Some(read_as_text(&file, move |text| {
                failure.set(text.is_err().then(|| t!("setup-file-unreadable", name = name)));
                text.into_iter().for_each(|text| on_change.emit(text.into()));
            })));
        }
    };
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
            <label class="button setup-file">
                { t!("setup-file") }
                <input type="file" class="visually-hidden" accept=".txt,.csv,.tsv,.json,.md,text/*" {onchange} />
            </label>
            if let Some(failure) = &*failure {
                <p class="field-error" role="alert">{ failure }</p>
            }
        </>
    }
}
