use domain::GameId;
use yew::prelude::*;
use yew_router::hooks::use_route;

use super::commands;
use crate::{
    api::{session::use_session, use_task},
    route::Route,
    t,
    ui::account::{AuthButton, AuthForm},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub id: GameId,
    pub rated: bool,
    /// The game's name, where a list has several of these buttons.
    #[prop_or_default]
    pub name: Option<AttrValue>,
    #[prop_or_default]
    pub label: Option<AttrValue>,
}

/// Takes the free seat and goes to the game.
#[component]
pub fn JoinButton(props: &Props) -> Html {
    let (session, task) = (use_session(), use_task());
    let is_there = use_route::<Route>() == Some(Route::game(props.id));
    if props.rated && !session.has_account() {
        return html! { <AuthButton kind={AuthForm::SignUp} label={t!("join-needs-account")} /> };
    }
    let onclick = task.on_click((session, props.id, is_there), async |(session, id, is_there)| {
        commands::join(&session, id).await?;
        if !is_there {
            Route::game(id).go();
        }
        Ok(())
    });
    html! {
        <button type="button" class="button button-primary" aria-disabled={task.aria_disabled()} {onclick}>
            { props.label.clone().unwrap_or_else(|| t!("join").into()) }
            if let Some(name) = &props.name {
                <span class="visually-hidden">{ " " }{ name.clone() }</span>
            }
        </button>
    }
}
