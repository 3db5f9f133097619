use yew::prelude::*;

use crate::{t, ui};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: AttrValue,
    pub icon: &'static str,
    /// What will happen.
    pub warning: AttrValue,
    pub on_confirm: Callback<()>,
}

/// A button for something that cannot be undone, which asks first.
#[component]
pub fn ConfirmButton(props: &Props) -> Html {
    let is_asking = use_state(|| false);
    let ask = {
        let is_asking = is_asking.setter();
        Callback::from(move |asking| is_asking.set(asking))
    };
    let confirm = {
        let on_confirm = props.on_confirm.clone();
        ask.reform(move |_| {
            on_confirm.emit(());
            false
        })
    };
    html! {
        <>
            <button type="button" class="button" onclick={ask.reform(|_| true)}>{ ui::icon(props.icon) }{ props.label.clone() }</button>
            if *is_asking {
                <ui::Dialog title={props.label.clone()} on_close={ask.reform(|()| false)}>
                    <p>{ props.warning.clone() }</p>
                    <div class="dialog-actions">
                        <button type="button" class="button" onclick={ask.reform(|_| false)}>{ t!("stay") }</button>
                        <button type="button" class="button button-danger" onclick={confirm}>{ props.label.clone() }</button>
                    </div>
                </ui::Dialog>
            }
        </>
    }
}
