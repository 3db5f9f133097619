use std::rc::Rc;

use domain::{GameId, TimeControl};
use serde::Deserialize;
use yew::Reducible;

use crate::api::{GameSummary, wire::Preset};

#[derive(Clone, Default, PartialEq, Deserialize)]
pub struct Snapshot {
    pub games: Vec<GameSummary>,
    pub invitations: Vec<GameSummary>,
    pub seek: Option<Seek>,
    /// The same games, each with its tournament.
    pub paired: Vec<Paired>,
}

#[derive(Clone, PartialEq, Deserialize)]
pub struct Paired {
    pub id: GameId,
    pub tournament: Option<serde_json::Value>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Seek {
    pub preset: Preset,
    pub time_control: Option<TimeControl>,
    pub rated: bool,
    #[serde(flatten)]
    pub pairing: SeekResult,
}

/// The server keeps a seek for a while after it has found its game.
#[derive(Clone, Copy, PartialEq, Deserialize)]
pub struct SeekResult {
    game: Option<FoundGame>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
struct FoundGame {
    id: GameId,
}

#[derive(Clone, Default, PartialEq)]
pub struct State {
    pub snapshot: Snapshot,
    /// The game to go to: the last that pairing found while this tab was waiting for one.
    pub destination: Option<GameId>,
    /// This tab made the seek, or was opened during it. Any other may be busy with a game.
    is_waiting: bool,
    pub is_loaded: bool,
    /// The last game that pairing found, whether this tab waited for it or not.
    found: Option<GameId>,
}

pub enum Action {
    Updated(Snapshot),
    SeekSent,
    /// The reply to a seek, or to a cancellation that may have come too late.
    SeekAnswered(Option<SeekResult>),
    SignedOut,
}

impl State {
    /// The seek that is still in the queue.
    pub fn open_seek(&self) -> Option<Seek> {
        self.snapshot.seek.filter(|seek| seek.pairing.game.is_none())
    }

    fn record_pairing(&mut self, pairing: Option<SeekResult>) {
        match pairing.map(|pairing| pairing.game) {
            Some(Some(FoundGame { id })) if self.found != Some(id) => {
                self.found = Some(id);
                if std::mem::take(&mut self.is_waiting) {
                    self.destination = Some(id);
                }
            }
            Some(None) => self.is_waiting |= !self.is_loaded,
            Some(Some(_)) | None => {}
        }
    }
}

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut state = Rc::unwrap_or_clone(self);
        match action {
            Action::Updated(snapshot) => {
                state.record_pairing(snapshot.seek.map(|seek| seek.pairing));
                (state.snapshot, state.is_loaded) = (snapshot, true);
            }
            Action::SeekSent => state.is_waiting = true,
            Action::SeekAnswered(None) => state.is_waiting = false,
            Action::SeekAnswered(pairing) => state.record_pairing(pairing),
            Action::SignedOut => state = Self::default(),
        }
        Rc::new(state)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairing(game: Option<i64>) -> SeekResult {
        SeekResult { game: game.map(|bits| FoundGame { id: GameId::from_bits(bits) }) }
    }

    fn updated(game: Option<i64>) -> Action {
        let seek = Seek {
            preset: domain::Preset::Gomoku.into(),
            time_control: None,
            rated: false,
            pairing: pairing(game),
        };
        Action::Updated(Snapshot { seek: Some(seek), ..Snapshot::default() })
    }

    fn after(actions: impl IntoIterator<Item = Action>) -> Rc<State> {
        actions.into_iter().fold(Rc::default(), Reducible::reduce)
    }

    fn destination(actions: impl IntoIterator<Item = Action>) -> Option<i64> {
        after(actions).destination.map(GameId::bits)
    }

    #[test]
    fn a_seek_leads_to_its_game_also_after_a_reload() {
        assert_eq!(destination([Action::SeekSent, updated(Some(7))]), Some(7));
        assert_eq!(destination([updated(None), updated(Some(7))]), Some(7));
    }

    #[test]
    fn a_game_that_was_found_earlier_is_no_destination() {
        assert_eq!(destination([updated(Some(7))]), None);
        assert_eq!(destination([updated(Some(7)), Action::SeekSent, updated(Some(7))]), None);
    }

    #[test]
    fn a_seek_from_another_tab_leaves_this_one_where_it_is() {
        let cancelled = [Action::SeekSent, updated(None), Action::SeekAnswered(None)];

        assert_eq!(
            destination(cancelled.into_iter().chain([updated(None), updated(Some(7))])),
            None
        );
    }

    #[test]
    fn a_cancellation_that_comes_too_late_leads_to_the_game() {
        assert_eq!(
            destination([updated(None), Action::SeekAnswered(Some(pairing(Some(7))))]),
            Some(7)
        );
    }

    #[test]
    fn a_seek_is_open_until_it_has_a_game_or_its_player_signs_out() {
        assert!(after([updated(None)]).open_seek().is_some());
        assert!(after([updated(Some(7))]).open_seek().is_none());
        assert!(after([updated(None), Action::SignedOut]).open_seek().is_none());
    }
}
