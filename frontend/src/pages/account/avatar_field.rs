use domain::{Refusal, reasons};
use web_sys::{HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::{
    operations::{SetAvatar, set_avatar},
    picture,
};
use crate::{
    api::use_task,
    t,
    ui::{command::Command, form},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub url: AttrValue,
    pub on_change: Callback<()>,
}

#[component]
pub fn AvatarField(Props { url, on_change }: &Props) -> Html {
    let (task, chooser) = (use_task(), use_node_ref());
    let choose = {
        let chooser = chooser.clone();
        move |_| _ = chooser.cast::<HtmlElement>().map(|chooser| chooser.click())
    };
    let upload = {
        let (task, on_change) = (task.clone(), on_change.clone());
        move |event: Event| {
            let chooser: HtmlInputElement = event.target_unchecked_into();
            let Some(file) = chooser.files().and_then(|files| files.get(0)) else { return };
            // Or choosing the same file again would be no change.
            chooser.set_value("");
            let on_change = on_change.clone();
            task.run(async move {
                let image = picture::square(&file)
                    .await
                    .ok_or_else(|| Refusal::from(reasons::AVATAR_UNREADABLE))?;
                Command::new::<SetAvatar>(
                    set_avatar::Variables { image: Some(image) },
                    t!("avatar-changed"),
                    &on_change,
                )
                .run()
                .await
            });
        }
    };
    let remove = Command::new::<SetAvatar>(
        set_avatar::Variables { image: None },
        t!("avatar-removed"),
        on_change,
    );
    html! {
        <>
            <div class="avatar-field">
                <img class="avatar avatar-large" src={url} alt={t!("avatar-yours")} width="88" height="88" />
                <div class="stack stack-tight">
                    <div class="cluster">
                        <input ref={chooser} type="file" accept="image/png,image/jpeg,image/webp" hidden=true onchange={upload} />
                        <button type="button" class="button" aria-disabled={task.aria_disabled()} onclick={choose}>{ t!("avatar-choose") }</button>
                        if is_upload(url) {
                            { remove.button(&task, "button-quiet", t!("avatar-remove")) }
                        }
                    </div>
                    <p class="field-hint">{ t!("avatar-hint") }</p>
                </div>
            </div>
            { form::alert(&task) }
        </>
    }
}

/// The server generates SVG, and never stores an upload as that.
fn is_upload(url: &str) -> bool {
    !url.ends_with(".svg")
}
