//! What one viewer may see.
//!
//! Folding a viewer's view of each event gives that viewer's view of the game.

use std::ops::Deref;

use crate::{Event, Game, PlayerId, Recorded};

/// A value with everything removed that its viewer may not see. Only `view` methods make one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct View<T>(T);

impl<T> Deref for View<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl Game {
    /// `viewer` is `None` for someone who is not signed in.
    pub fn view(&self, viewer: Option<PlayerId>) -> View<Self> {
        let mut game = self.clone();
        game.board_mut().hide_from(viewer);
        View(game)
    }

    /// Whether `viewer` may be shown more than someone who is not signed in.
    pub fn has_secret_of(&self, viewer: Option<PlayerId>) -> bool {
        viewer.is_some_and(|player| self.board().has_secret_of(player))
    }
}

impl Recorded {
    /// `viewer` is `None` for someone who is not signed in.
    pub fn view(&self, viewer: Option<PlayerId>) -> View<Self> {
        let mut recorded = self.clone();
        if let Event::FleetPlaced { owner, fleet, .. } = &mut recorded.event
            && viewer != Some(*owner)
        {
            *fleet = None;
        }
        View(recorded)
    }
}
