use std::rc::Rc;

use yew::Reducible;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReplayState {
    /// `None` follows the game as moves come in.
    pinned: Option<usize>,
    pub playing: bool,
}

#[derive(Clone, Copy)]
pub enum Action {
    Show(usize),
    Previous,
    Next,
    Last,
    ToggleAutoplay,
    /// Autoplay's step.
    Tick,
}

impl ReplayState {
    pub fn at(pinned: Option<usize>) -> Self {
        Self { pinned, playing: false }
    }

    pub fn shown(self, total: usize) -> usize {
        self.pinned.map_or(total, |pinned| pinned.min(total))
    }
}

impl Reducible for ReplayState {
    /// With the number of moves in the game.
    type Action = (Action, usize);

    fn reduce(self: Rc<Self>, (action, total): Self::Action) -> Rc<Self> {
        let shown = self.shown(total);
        let (next, playing) = match action {
            Action::Show(count) => (count, false),
            Action::Previous => (shown.saturating_sub(1), false),
            Action::Next => (shown + 1, false),
            Action::Last => (total, false),
            Action::ToggleAutoplay if shown == total => (0, true),
            Action::ToggleAutoplay => (shown, !self.playing),
            Action::Tick => (shown + usize::from(self.playing), self.playing),
        };
        Rc::new(if next < total { Self { pinned: Some(next), playing } } else { Self::at(None) })
    }
}

#[cfg(test)]
mod tests {
    use super::{Action::*, *};

    fn after(actions: &[Action], total: usize) -> ReplayState {
        *actions
            .iter()
            .fold(Rc::new(ReplayState::at(None)), |state, &action| state.reduce((action, total)))
    }

    #[test]
    fn a_step_back_holds_its_place_while_moves_come_in() {
        assert_eq!(after(&[Previous], 3).shown(9), 2);
    }

    #[test]
    fn reaching_the_end_follows_the_game_again() {
        for actions in [[Previous, Next], [Show(0), Last], [Previous, Show(7)]] {
            assert_eq!(after(&actions, 3).shown(9), 9);
        }
    }

    #[test]
    fn nothing_comes_before_the_start_or_after_the_end() {
        assert_eq!(after(&[Show(0), Previous], 3).shown(3), 0);
        assert_eq!(ReplayState::at(Some(99)).shown(3), 3);
    }

    #[test]
    fn autoplay_starts_over_from_the_end_and_stops_there() {
        assert_eq!(
            after(&[ToggleAutoplay, Tick], 2),
            ReplayState { pinned: Some(1), playing: true }
        );
        assert_eq!(after(&[ToggleAutoplay, Tick, Tick], 2), ReplayState::at(None));
        assert_eq!(after(&[ToggleAutoplay], 0), ReplayState::at(None));
    }

    #[test]
    fn a_pause_or_a_step_stops_autoplay() {
        assert_eq!(
            after(&[ToggleAutoplay, Tick, ToggleAutoplay, Tick], 5),
            ReplayState::at(Some(1))
        );
        assert_eq!(after(&[ToggleAutoplay, Next], 5), ReplayState::at(Some(1)));
    }
}
