//! Follows a rematch that the viewer has offered, after they have left the game's page.

use domain::{GameId, OfferKind};
use yew::prelude::*;

use self::operations::{RematchOffered, rematch_offered};
use super::LiveGame;
use crate::{
    api::{use_subscription, wire::GameStatus},
    route::Route,
    storage,
};

mod operations {
    use crate::api::{operation, wire::*};

    operation!(RematchOffered, "queries/rematch.graphql");
}

/// Holds the id of the game that is over.
const OFFERED: &str = "v1.rematch-offered";

fn offered() -> Option<GameId> {
    storage::read(OFFERED)?.parse().ok()
}

#[hook]
pub(super) fn use_remembered_offer(game: &LiveGame) {
    let mut offers = game.shown().open_offers().iter();
    let is_open = offers.any(|it| it.kind == OfferKind::Rematch && Some(it.seat) == game.seat());
    use_effect_with((game.id(), is_open), |&(id, is_open)| {
        if is_open {
            storage::write(OFFERED, &id.to_string());
        } else if offered() == Some(id) {
            storage::remove(OFFERED);
        }
    });
}

/// Calls `on_accepted` with the new game. The old game's own page goes there by itself.
#[hook]
pub fn use_accepted_rematch(route: Option<Route>, on_accepted: Callback<GameId>) {
    let id = offered().filter(|&id| route != Some(Route::game(id)));
    let variables = id.map(|id| rematch_offered::Variables { id: id.to_string() });
    use_subscription::<RematchOffered, _>(variables, move |message| {
        let game = message.ok().map(|it| it.game);
        if game.as_ref().is_some_and(|it| it.rematch.is_none() && !it.open_offers.is_empty())
            || offered().is_none()
        {
            return;
        }
        storage::remove(OFFERED);
        let rematch = game.and_then(|it| it.rematch).filter(|it| it.status == GameStatus::Playing);
        rematch.and_then(|it| it.id.parse().ok()).into_iter().for_each(|id| on_accepted.emit(id));
    });
}
