use yew::prelude::*;

use crate::{
    t,
    ui::{Dialog, icon},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub marks: usize,
    pub on_reset: Callback<()>,
}

/// Asks first, since marks cannot be brought back.
#[component]
pub fn ResetButton(&Props { marks, ref on_reset }: &Props) -> Html {
    let asking = use_state_eq(|| false);
    let setter = asking.setter();
    let ask = Callback::from(move |open| setter.set(open));
    let confirm = {
        let (ask, on_reset) = (ask.clone(), on_reset.clone());
        move |_| {
            ask.emit(false);
            on_reset.emit(());
        }
    };
    html! {
        <>
            <button type="button" class="button" aria-disabled={(marks == 0).then_some("true")} onclick={ask.reform(move |_| marks > 0)}>
                { icon("restart") }{ t!("marking-reset") }
            </button>
            if *asking {
                <Dialog title={t!("marking-reset-title")} on_close={ask.reform(|()| false)}>
                    <p>{ t!("marking-reset-text", count = marks) }</p>
                    <div class="dialog-actions">
                        <button type="button" class="button" onclick={ask.reform(|_| false)}>{ t!("cancel") }</button>
                        <button type="button" class="button button-primary" onclick={confirm}>{ t!("marking-reset-confirm") }</button>
                    </div>
                </Dialog>
            }
        </>
    }
}
