use domain::{Rules, Visibility, marking::MarkingRules};
use yew::prelude::*;

use crate::{
    api::{session::use_session, use_task},
    host,
    pages::new_game::{NewGame, create},
    route::Route,
    t,
    ui::{Dialog, form, use_value},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub rules: MarkingRules,
    pub on_close: Callback<()>,
}

/// Starts an online game with this board's ships, and goes to it.
#[component]
pub fn OnlineDialog(props: &Props) -> Html {
    let (session, task) = (use_session(), use_task());
    let (is_listed, set_listed) = use_value(|| true);
    let visibility = if is_listed { Visibility::Public } else { Visibility::Unlisted };
    let game = NewGame { visibility, ..NewGame::casual(Rules::Marking(props.rules.clone())) };
    let start = task.on_click((session, game), async |(session, game)| {
        let id = create(&session, &game).await?;
        let _ = host::window().location().assign(&Route::game(id).path());
        Ok(())
    });
    html! {
        <Dialog title={t!("marking-online")} on_close={&props.on_close}>
            <p>{ t!("marking-online-text") }</p>
            <label class="check">
                <input type="checkbox" checked={is_listed} onchange={set_listed.reform(move |_| !is_listed)} />
                { t!("marking-online-listed") }
            </label>
            { form::alert(&task) }
            <div class="dialog-actions">
                <button type="button" class="button" onclick={props.on_close.reform(|_| ())}>{ t!("cancel") }</button>
                <button type="button" class="button button-primary" aria-disabled={task.aria_disabled()} onclick={start}>
                    { t!("marking-online-start") }
                </button>
            </div>
        </Dialog>
    }
}
