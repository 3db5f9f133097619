//! Who is present at a game.

use domain::{Absence, GameId};
use yew::prelude::*;

use crate::api::{operation, server_time, use_subscription, wire::*};

operation!(GameAudience, "queries/game-audience.graphql");

#[derive(Clone, Default, PartialEq)]
pub struct Audience {
    pub spectators: i64,
    pub absences: Vec<Absence>,
}

#[hook]
pub fn use_audience(id: GameId) -> Audience {
    let audience = use_state_eq(Audience::default);
    use_subscription::<GameAudience, _>(Some(game_audience::Variables { id: id.to_string() }), {
        let audience = audience.setter();
        move |message| {
            let news = message.map(|game_audience::ResponseData { game_audience: news }| {
                let absences = news.absences.iter().map(|absence| Absence {
                    seat: absence.seat.into(),
                    claimable_at: server_time::parse(&absence.claimable_at),
                });
                Audience { spectators: news.spectator_count, absences: absences.collect() }
            });
            audience.set(news.unwrap_or_default());
        }
    });
    (*audience).clone()
}
