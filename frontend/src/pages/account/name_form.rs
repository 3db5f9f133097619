use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::operations::{ChangeName, change_name};
use crate::{
    api::use_task,
    t,
    ui::{command::Command, form},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub name: String,
    pub on_change: Callback<()>,
}

#[component]
pub fn NameForm(Props { name, on_change }: &Props) -> Html {
    let (task, field) = (use_task(), use_node_ref());
    // A `value` attribute would overwrite the typed text at every drawing.
    use_effect_with((name.clone(), field.clone()), |(name, field)| {
        _ = field.cast::<HtmlInputElement>().map(|field| field.set_value(name));
    });
    let onsubmit = form::on_submit(&task, on_change.clone(), async |on_change, form| {
        let name = form.text("username").trim().to_owned();
        let confirmation = t!("name-changed", name = name);
        Command::new::<ChangeName>(change_name::Variables { name }, confirmation, &on_change)
            .run()
            .await
    });
    html! {
        <form class="stack stack-tight" {onsubmit}>
            <div class="field-with-button">
                <label class="field">
                    <span>{ t!("entry-name") }</span>
                    <input
                        ref={field}
                        name="username"
                        dir="auto"
                        required=true
                        autocomplete="off"
                        autocapitalize="none"
                        spellcheck="false"
                        aria-invalid={form::invalid(&task, "username")}
                        aria-describedby="name-hint"
                    />
                </label>
                <button type="submit" class="button" aria-disabled={task.aria_disabled()}>{ t!("name-change") }</button>
            </div>
            <p id="name-hint" class="field-hint">{ t!("name-hint") }</p>
            { form::alert(&task) }
        </form>
    }
}
