//! Announces each event as it arrives. The boards announce moves themselves.

use std::rc::Rc;

use domain::Event;
use yew::prelude::*;

use super::{LiveGame, players::Players, words};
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
pub fn use_announcements(game: &LiveGame, players: Rc<Players>) {
    let (game, count) = (game.clone(), game.log().len());
    let announced = use_mut_ref(|| count);
    use_effect_with(count, move |&count| {
        for index in announced.replace(count)..count {
            announce_event(&game, &players, &game.log()[index].event);
        }
    });
}

fn announce_event(game: &LiveGame, players: &Players, event: &Event) {
    let is_opponent = |seat: domain::Seat| game.seat() == Some(seat.other());
    match *event {
        Event::PlayerJoined { seat, .. } => {
            announce(&format!(
                "{} {}",
                t!("news-joined", seat = words::seat(game.shown(), seat)),
                words::status(game, players)
            ));
            sound::play(Sound::Notice);
        }
        Event::PlayerLeft { seat } if last_holder(game, seat) == game.viewer() => {
            toast::info(t!("news-you-left"))
        }
        Event::PlayerLeft { seat } => {
            toast::info(t!("news-left", seat = words::seat(game.shown(), seat)))
        }
        Event::OfferMade { seat, kind } if is_opponent(seat) => {
            announce(&t!(
                "offer-theirs",
                kind = words::offer_kind(kind),
                name = players.name(game.shown(), seat)
            ));
            sound::play(Sound::Notice);
        }
        Event::OfferDismissed { seat, offer } if is_opponent(seat) => {
            let made = game.log().get(offer.0 as usize - 1).map(|made| &made.event);
            let name = players.name(game.shown(), seat);
            if matches!(made, Some(&Event::OfferMade { seat: maker, .. }) if maker != seat) {
                toast::info(t!("news-declined", name = name));
            }
        }
        Event::RematchAgreed { game: rematch } if game.seat().is_some() => {
            Route::game(rematch).go();
        }
        Event::GameFinished { ref outcome, .. } => {
            announce(&words::status(game, players));
            // A last move has made that sound already.
            if !outcome.reason.is_on_board() {
                sound::play(Sound::GameOver);
            }
        }
        _ => {}
    }
}

fn last_holder(game: &LiveGame, of: domain::Seat) -> Option<domain::PlayerId> {
    game.log().iter().rev().find_map(|recorded| match recorded.event {
        Event::PlayerJoined { seat, player } if seat == of => Some(player),
        _ => None,
    })
}
