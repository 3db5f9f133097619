//! Who is in each seat: their names, ratings and clocks.

use std::rc::Rc;

use domain::{BySeat, Game, PlayerId, Preset, Seat};
use serde::Deserialize;
use yew::prelude::*;

use self::operations::{GamePlayers, game_players};
use super::{
    LiveGame,
    clock::{ClockFace, digits},
    words,
};
use crate::{
    api::{RatingChanges, session::use_session, use_query},
    games::grid_board,
    t,
    ui::{Player, PlayerName, player::rating_change},
};

mod operations {
    use crate::api::{operation, wire::*};

    operation!(GamePlayers, "queries/game-players.graphql" => super::Reply);
}

#[derive(Deserialize)]
pub struct Reply {
    game: Option<Rc<Players>>,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Players {
    first_player: Option<RatedPlayer>,
    second_player: Option<RatedPlayer>,
    invited: Option<RatedPlayer>,
    #[serde(flatten)]
    ratings: RatingChanges,
}

#[derive(PartialEq, Deserialize)]
pub struct RatedPlayer {
    #[serde(flatten)]
    pub profile: Player,
    /// Only in a rated game.
    pub rating: Option<Rating>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Rating {
    pub value: f64,
    pub is_provisional: bool,
}

impl Players {
    /// `None` for a moment after a player has joined.
    pub fn get(&self, id: PlayerId) -> Option<&RatedPlayer> {
        let players = [&self.first_player, &self.second_player, &self.invited];
        players.into_iter().flatten().find(|player| player.profile.id == id)
    }

    /// The name of whoever has the seat, or else of the seat.
    pub fn name(&self, game: &Game, seat: Seat) -> String {
        let player = game.player(seat).and_then(|id| self.get(id));
        player.map_or_else(|| words::seat(game, seat), |player| player.profile.name())
    }

    pub fn names(&self, game: &Game) -> BySeat<AttrValue> {
        BySeat(Seat::BOTH.map(|seat| self.name(game, seat).into()))
    }
}

/// Loads the players, and again when a seat changes hands, the game ends or the viewer is renamed.
#[hook]
pub fn use_players(game: &LiveGame) -> Rc<Players> {
    let settings = game.confirmed().settings();
    let query = use_query::<GamePlayers>(game_players::Variables {
        id: game.id().to_string(),
        // Unused unless the game is rated, and a rated game has a preset.
        preset: settings.preset.unwrap_or(Preset::TicTacToe).into(),
        rated: settings.rated,
    });
    let own_name = use_session().viewer().map(|viewer| viewer.username.clone());
    let facts = (game.confirmed().status_changed_at(), own_name);
    let loaded_for = use_mut_ref(|| facts.clone());
    use_effect_with(facts, {
        let reload = query.reload.clone();
        move |facts| {
            if loaded_for.replace(facts.clone()) != *facts {
                reload.emit(());
            }
        }
    });
    query.data().and_then(|reply| reply.game.clone()).unwrap_or_default()
}

/// A board for one has no seat to offer once its player has gone.
pub fn seats(game: &LiveGame, players: &Rc<Players>) -> Html {
    let rules = &game.shown().settings().rules;
    let seats = rules
        .capabilities()
        .seats
        .iter()
        .filter(|&&seat| rules.has_two_seats() || game.shown().player(seat).is_some());
    html! { <div class="players seats">for &seat in seats { <SeatCard game={game.clone()} players={players.clone()} {seat} /> }</div> }
}

#[derive(PartialEq, Properties)]
struct Props {
    pub game: LiveGame,
    pub players: Rc<Players>,
    pub seat: Seat,
}

/// One seat: who has it, how they stand, and their clock.
#[component]
fn SeatCard(&Props { ref game, ref players, seat }: &Props) -> Html {
    // A move passes the turn and the clock only once the server has it.
    let confirmed = game.confirmed();
    let player = confirmed.player(seat).map(|id| players.get(id));
    let is_viewers = game.seat() == Some(seat);
    let has_won = confirmed.outcome().is_some_and(|outcome| outcome.winner == Some(seat));
    let class = classes!(
        "player",
        "seat",
        confirmed.awaits(seat).then_some("player-active"),
        player.is_none().then_some("seat-free"),
        has_won.then_some("seat-won")
    );
    html! {
        <div {class} role="group" aria-label={words::seat(confirmed, seat)}>
            if let Some(board) = confirmed.board().position().map(grid_board) {
                { board.piece(seat) }
            } else if let Some(Some(player)) = player {
                { player.profile.avatar() }
            }
            <div class="seat-words">
                { match player {
                    Some(Some(player)) => html! { <PlayerName player={player.profile.clone()} /> },
                    Some(None) => html! { <span class="player-name muted">{ "…" }</span> },
                    None => html! { <span class="player-name muted">{ t!("seat-free") }</span> },
                } }
                <p class="seat-standing">
                    <span>{ if is_viewers && confirmed.outcome().is_none() { t!("seat-you") } else { words::standing(confirmed, seat) } }</span>
                    if let Some((after, change)) = players.ratings.of(seat) {
                        { rating_after(after, change) }
                    } else {
                        { player.flatten().and_then(|player| player.rating).map(rating) }
                    }
                </p>
            </div>
            if let Some(&clock) = confirmed.clock() {
                <ClockFace {clock} {seat} />
            }
        </div>
    }
}

fn rating(Rating { value, is_provisional }: Rating) -> Html {
    let title = if is_provisional { t!("rating-provisional") } else { t!("rating") };
    html! { <span class="rating" {title}>{ digits(value.round() as i64, 1) }{ is_provisional.then_some("?") }</span> }
}

fn rating_after(after: f64, change: f64) -> Html {
    html! { <span class="rating" title={t!("rating")}>{ digits(after.round() as i64, 1) }{ " " }{ rating_change(after, change) }</span> }
}
