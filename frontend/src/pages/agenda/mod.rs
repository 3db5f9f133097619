//! The viewer's games, invitations and seek, which every page keeps up to date.

mod notices;
mod pairing;
mod state;

use std::rc::Rc;

use domain::TimeControl;
use serde::Deserialize;
use yew::{html::ChildrenProps, prelude::*};
use yew_router::hooks::use_route;

use self::state::{Action, SeekResult, Snapshot, State};
use crate::{
    api::{
        self, Failure, GameSummary, operation,
        session::{Session, use_session},
        use_connection, use_subscription,
        wire::*,
    },
    route::Route,
    t,
    ui::{
        sound::{self, Sound},
        toast,
    },
};

pub use self::notices::{NextTurn, Notices};

#[derive(Deserialize)]
pub struct AgendaReply {
    agenda: Snapshot,
}

#[derive(Deserialize)]
pub struct SeekReply {
    result: SeekPayload,
}

#[derive(Deserialize)]
struct SeekPayload {
    seek: Option<SeekResult>,
}

operation!(AgendaUpdates, "queries/lobby.graphql" => AgendaReply);
operation!(SeekGame, "queries/seek.graphql" => SeekReply);
operation!(CancelSeek, "queries/seek.graphql" => SeekReply);

#[derive(Clone, PartialEq)]
pub struct Agenda {
    state: Rc<State>,
    dispatcher: UseReducerDispatcher<State>,
}

#[hook]
pub fn use_agenda() -> Agenda {
    use_context().expect("the app is inside an AgendaProvider")
}

impl Agenda {
    /// False until the server has sent the viewer's agenda.
    pub fn is_known(&self) -> bool {
        self.state.is_loaded
    }

    /// A rated game with these rules that the viewer is playing now.
    pub fn running_rated_game(&self, preset: domain::Preset) -> Option<&GameSummary> {
        self.games().iter().find(|game| {
            game.rated && game.status == GameStatus::Playing && game.preset == Some(preset.into())
        })
    }

    /// The viewer's unfinished games.
    pub fn games(&self) -> &[GameSummary] {
        &self.state.snapshot.games
    }

    pub fn invitations(&self) -> &[GameSummary] {
        &self.state.snapshot.invitations
    }

    /// Joins the queue for a game. The page goes to that game as soon as there is an opponent.
    pub async fn seek(
        &self,
        session: &Session,
        preset: domain::Preset,
        control: Option<TimeControl>,
        rated: bool,
    ) -> Result<(), Failure> {
        session.ensure_player().await?;
        let time_control = control.map(|control| seek_game::TimeControlInput {
            initial_seconds: control.initial_seconds().into(),
            increment_seconds: control.increment_seconds().into(),
        });
        let input = seek_game::SeekGameInput { preset: preset.into(), time_control, rated };
        self.dispatcher.dispatch(Action::SeekSent);
        let reply = api::mutate::<SeekGame>(seek_game::Variables { input }).await?;
        self.dispatcher.dispatch(Action::SeekAnswered(reply.result.seek));
        Ok(())
    }

    async fn cancel_seek(&self) -> Result<(), Failure> {
        let reply = api::mutate::<CancelSeek>(cancel_seek::Variables).await?;
        self.dispatcher.dispatch(Action::SeekAnswered(reply.result.seek));
        Ok(())
    }
}

#[component]
pub fn AgendaProvider(props: &ChildrenProps) -> Html {
    let state = use_reducer(State::default);
    let (viewer, route) = (use_session().viewer_id(), use_route::<Route>());

    let was_down = use_mut_ref(|| false);
    *was_down.borrow_mut() |= use_connection().is_down();
    use_subscription::<AgendaUpdates, _>(viewer.map(|_| agenda_updates::Variables), {
        let state = state.clone();
        move |message| {
            if let Ok(message) = message {
                if was_down.take() && state.open_seek().is_some() && message.agenda.seek.is_none() {
                    toast::info(t!("seek-lapsed"));
                }
                announce_started_games(&state.snapshot, &message.agenda, route.as_ref());
                state.dispatch(Action::Updated(message.agenda));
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
    pairing::use_tournament_games(&state.snapshot);
    pairing::use_rematches(&state.snapshot);
    use_effect_with(state.destination, |&destination| {
        if let Some(id) = destination {
            sound::play(Sound::Notice);
            Route::game(id).go();
        }
    });

    let context = Agenda { state: Rc::new((*state).clone()), dispatcher: state.dispatcher() };
    html! { <ContextProvider<Agenda> {context}>{ props.children.clone() }</ContextProvider<Agenda>> }
}

/// Tells a player who is on another page that their open game has begun.
fn announce_started_games(before: &Snapshot, now: &Snapshot, route: Option<&Route>) {
    for game in now.games.iter().filter(|game| game.status == GameStatus::Playing) {
        let was_open =
            before.games.iter().any(|it| it.id == game.id && it.status == GameStatus::Waiting);
        if was_open && route != Some(&Route::game(game.id)) {
            toast::info(t!("news-begun", game = game.name));
            sound::play(Sound::Notice);
        }
    }
}
