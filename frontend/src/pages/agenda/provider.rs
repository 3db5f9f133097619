use std::rc::Rc;

use yew::{html::ChildrenProps, prelude::*};
use yew_router::hooks::use_route;

use super::{
    Agenda,
    operations::{AgendaNews, agenda_news},
    reducer::{Action, News, State},
};
use crate::{
    api::{session::use_session, use_subscription, wire::GameStatus},
    route::Route,
    t,
    ui::{
        sound::{self, Sound},
        toast,
    },
};

#[component]
pub fn AgendaProvider(props: &ChildrenProps) -> Html {
    let state = use_reducer(State::default);
    let (viewer, route) = (use_session().viewer_id(), use_route::<Route>());

    use_subscription::<AgendaNews, _>(viewer.map(|_| agenda_news::Variables), {
        let state = state.clone();
        move |message| {
            if let Ok(message) = message {
                tell_of_starts(&state.news, &message.agenda, route.as_ref());
                state.dispatch(Action::Told(message.agenda));
            }
        }
    });
    use_effect_with(viewer, {
        let state = state.dispatcher();
        move |viewer| {
            let was_signed_in = viewer.is_some();
            move || {
                if was_signed_in {
                    state.dispatch(Action::SignedOut);
                }
            }
        }
    });
    use_effect_with(state.destination, |&destination| {
        if let Some(id) = destination {
            sound::play(Sound::Notice);
            Route::game(id).go();
        }
    });

    let context = Agenda { state: Rc::new((*state).clone()), dispatcher: state.dispatcher() };
    html! { <ContextProvider<Agenda> {context}>{ props.children.clone() }</ContextProvider<Agenda>> }
}

/// A player who has wandered off from their open game needs to know that it has begun.
fn tell_of_starts(before: &News, now: &News, route: Option<&Route>) {
    for game in now.games.iter().filter(|game| game.status == GameStatus::Playing) {
        let was_open =
            before.games.iter().any(|it| it.id == game.id && it.status == GameStatus::Waiting);
        if was_open && route != Some(&Route::game(game.id)) {
            toast::info(t!("news-begun", game = game.name));
            sound::play(Sound::Notice);
        }
    }
}
