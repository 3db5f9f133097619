use gloo_file::{File, callbacks::read_as_text};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::t;

/// Several times what the largest fleet needs.
const MAX_MEGABYTES: u64 = 16;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub accept: &'static str,
    pub on_text: Callback<AttrValue>,
}

/// Opens a text file, or says why it cannot.
#[component]
pub fn FileButton(props: &Props) -> Html {
    let failure = use_state_eq(|| None);
    // Dropping a reader stops it, so only the latest file arrives.
    let reader = use_mut_ref(|| None);
    let onchange = {
        let (failure, on_text) = (failure.setter(), props.on_text.clone());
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
            let (failure, on_text) = (failure.clone(), on_text.clone());
            reader.replace(Some(read_as_text(&file, move |text| {
                failure.set(text.is_err().then(|| t!("setup-file-unreadable", name = name)));
                text.into_iter().for_each(|text| on_text.emit(text.into()));
            })));
        }
    };
    html! {
        <>
            <label class="button setup-file">
                { t!("setup-file") }
                <input type="file" class="visually-hidden" accept={props.accept} {onchange} />
            </label>
            if let Some(failure) = &*failure {
                <p class="field-error" role="alert">{ failure }</p>
            }
        </>
    }
}
