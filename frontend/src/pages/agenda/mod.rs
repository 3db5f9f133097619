//! What is on the viewer's plate, on every page: their games, their invitations and their seek.

mod invitation;
mod next_turn;
mod notices;
mod provider;
mod reducer;
mod seeking;

use std::rc::Rc;

use domain::{Preset, TimeControl};
pub use next_turn::NextTurn;
pub use notices::Notices;
pub use provider::AgendaProvider;
use yew::prelude::*;

use self::{
    operations::{CancelSeek, SeekGame, cancel_seek, seek_game},
    reducer::{Action, State},
};
use crate::api::{self, Failure, GameSummary, session::Session, wire::GameStatus};

mod operations {
    use serde::Deserialize;

    use super::reducer::{News, Pairing};
    use crate::api::{operation, wire::*};

    #[derive(Deserialize)]
    pub struct Message {
        pub agenda: News,
    }

    #[derive(Deserialize)]
    pub struct Reply {
        pub result: Queued,
    }

    #[derive(Deserialize)]
    pub struct Queued {
        pub seek: Option<Pairing>,
    }

    operation!(AgendaNews, "queries/agenda.graphql" => Message);
    operation!(SeekGame, "queries/seek.graphql" => Reply);
    operation!(CancelSeek, "queries/seek.graphql" => Reply);
}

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
        self.state.has_news
    }

    /// A rated game with these rules that the viewer is playing now.
    pub fn running_rated_game(&self, preset: Preset) -> Option<&GameSummary> {
        self.games().iter().find(|game| {
            game.rated && game.status == GameStatus::Playing && game.preset == Some(preset.into())
        })
    }

    /// The viewer's unfinished games.
    pub fn games(&self) -> &[GameSummary] {
        &self.state.news.games
    }

    pub fn invitations(&self) -> &[GameSummary] {
        &self.state.news.invitations
    }

    /// Joins the queue for a game. The page goes to that game as soon as there is an opponent.
    pub async fn seek(
        &self,
        session: &Session,
        preset: Preset,
        control: Option<TimeControl>,
        rated: bool,
    ) -> Result<(), Failure> {
        session.ensure_player().await?;
        let time_control = control.map(|control| seek_game::TimeControlInput {
            initial_seconds: control.initial_seconds().into(),
            increment_seconds: control.increment_seconds().into(),
        });
        let input = seek_game::SeekGameInput { preset: preset.into(), time_control, rated };
        self.dispatcher.dispatch(Action::Sought);
        let reply = api::mutate::<SeekGame>(seek_game::Variables { input }).await?;
        self.dispatcher.dispatch(Action::Answered(reply.result.seek));
        Ok(())
    }

    async fn cancel_seek(&self) -> Result<(), Failure> {
        let reply = api::mutate::<CancelSeek>(cancel_seek::Variables).await?;
        self.dispatcher.dispatch(Action::Answered(reply.result.seek));
        Ok(())
    }
}
