//! What happens once, when an event arrives. The tables announce moves themselves.

use std::rc::Rc;

use domain::{Event, OutcomeReason};
use yew::prelude::*;

use super::{LiveGame, cast::Cast, tally, words};
use crate::{
    route::Route,
    t,
    ui::{
        announce,
        sound::{self, Sound},
        toast,
    },
};

#[hook]
pub fn use_news(game: &LiveGame, cast: Rc<Cast>) {
    let (game, count) = (game.clone(), game.log().len());
    let told = use_mut_ref(|| count);
    use_effect_with(count, move |&count| {
        for index in told.replace(count)..count {
            tell(&game, &cast, &game.log()[index].event);
            tally::count_event(&game, index);
        }
    });
}

fn tell(game: &LiveGame, cast: &Cast, event: &Event) {
    let is_opponent = |seat: domain::Seat| game.seat() == Some(seat.other());
    match *event {
        Event::PlayerJoined { seat, .. } => {
            announce(&format!(
                "{} {}",
                t!("news-joined", seat = words::seat(seat)),
                words::status(game, cast)
            ));
            sound::play(Sound::Notice);
        }
        Event::PlayerLeft { seat } => toast::info(t!("news-left", seat = words::seat(seat))),
        Event::OfferMade { seat, kind } if is_opponent(seat) => {
            announce(&t!(
                "offer-theirs",
                kind = words::offer_kind(kind),
                name = cast.name(game.shown(), seat)
            ));
            sound::play(Sound::Notice);
        }
        Event::OfferDismissed { seat, offer } if is_opponent(seat) => {
            let made = game.log().get(offer.0 as usize - 1).map(|made| &made.event);
            let name = cast.name(game.shown(), seat);
            if matches!(made, Some(&Event::OfferMade { seat: maker, .. }) if maker != seat) {
                toast::info(t!("news-declined", name = name));
            }
        }
        Event::RematchAgreed { game: rematch } if game.seat().is_some() => {
            Route::game(rematch).go();
        }
        Event::GameFinished { ref outcome, .. } => {
            announce(&words::status(game, cast));
            // A last move has made that sound already.
            if !matches!(
                outcome.reason,
                OutcomeReason::Line | OutcomeReason::BoardFull | OutcomeReason::FleetSunk
            ) {
                sound::play(Sound::GameOver);
            }
        }
        _ => {}
    }
}
