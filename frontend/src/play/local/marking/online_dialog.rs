use domain::{Rules, Visibility, marking::MarkingRules};
use yew::prelude::*;

use crate::{
    api::{session::use_session, use_task},
    host,
    pages::new_game::{NewGame, create},
    route::Route,
    t,
    ui::Dialog,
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
    let is_listed = use_state(|| true);
    let start = {
        let visibility = if *is_listed { Visibility::Public } else { Visibility::Unlisted };
        let game = NewGame { visibility, ..NewGame::casual(Rules::Marking(props.rules.clone())) };
        let task = task.clone();
        move |_| {
            let (session, game) = (session.clone(), game.clone());
            task.run(async move {
                let id = create(&session, &game).await?;
                let _ = host::window().location().assign(&Route::game(id).path());
                Ok(())
            });
        }
    };
    html! {
        <Dialog title={t!("marking-online")} on_close={&props.on_close}>
            <p>{ t!("marking-online-text") }</p>
            <label class="check">
                <input type="checkbox" checked={*is_listed} onchange={let is_listed = is_listed.clone(); move |_| is_listed.set(!*is_listed)} />
                { t!("marking-online-listed") }
            </label>
            if let Some(failure) = task.failure() {
                <p class="notice notice-danger" role="alert">{ failure.to_text() }</p>
            }
            <div class="dialog-actions">
                <button type="button" class="button" onclick={props.on_close.reform(|_| ())}>{ t!("cancel") }</button>
                <button type="button" class="button button-primary" aria-disabled={task.aria_disabled()} onclick={start}>
                    { t!("marking-online-start") }
                </button>
            </div>
        </Dialog>
    }
}
