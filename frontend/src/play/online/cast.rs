//! The people behind the ids in a game's log.

use std::rc::Rc;

use domain::{Game, PlayerId, Preset, Seat};
use serde::Deserialize;
use yew::prelude::*;

use self::operations::{GameCast, game_cast};
use super::{LiveGame, words};
use crate::{api::use_query, ui::Player};

mod operations {
    use crate::api::{operation, wire::*};

    operation!(GameCast, "queries/game-cast.graphql" => super::Reply);
}

#[derive(Deserialize)]
pub struct Reply {
    game: Option<Rc<Cast>>,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cast {
    first_player: Option<Member>,
    second_player: Option<Member>,
    invited: Option<Member>,
    first_change: Option<f64>,
    second_change: Option<f64>,
    first_after: Option<f64>,
    second_after: Option<f64>,
}

#[derive(PartialEq, Deserialize)]
pub struct Member {
    #[serde(flatten)]
    pub player: Player,
    /// Only in a rated game.
    pub rating: Option<Rating>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Rating {
    pub value: f64,
    pub is_provisional: bool,
}

impl Cast {
    /// `None` for a moment after a player has joined.
    pub fn member(&self, id: PlayerId) -> Option<&Member> {
        let members = [&self.first_player, &self.second_player, &self.invited];
        members.into_iter().flatten().find(|member| member.player.id == id)
    }

    /// The name of whoever has the seat, or else of the seat.
    pub fn name(&self, game: &Game, seat: Seat) -> String {
        let member = game.player(seat).and_then(|id| self.member(id));
        member.map_or_else(|| words::seat(seat), |member| member.player.name())
    }

    /// The rating that the game left, and how far it moved.
    pub fn rated(&self, seat: Seat) -> Option<(f64, f64)> {
        match seat {
            Seat::First => self.first_after.zip(self.first_change),
            Seat::Second => self.second_after.zip(self.second_change),
        }
    }
}

/// Loads the cast, and again when a seat changes hands or the game ends.
#[hook]
pub fn use_cast(game: &LiveGame) -> Rc<Cast> {
    let settings = game.confirmed().settings();
    let query = use_query::<GameCast>(game_cast::Variables {
        id: game.id().to_string(),
        // Unused unless the game is rated, and a rated game has a preset.
        preset: settings.preset.unwrap_or(Preset::TicTacToe).into(),
        rated: settings.rated,
    });
    let changed_at = game.confirmed().status_changed_at();
    let loaded_for = use_mut_ref(|| changed_at);
    use_effect_with(changed_at, {
        let reload = query.reload.clone();
        move |&changed_at| {
            if loaded_for.replace(changed_at) != changed_at {
                reload.emit(());
            }
        }
    });
    query.data().and_then(|reply| reply.game.clone()).unwrap_or_default()
}
