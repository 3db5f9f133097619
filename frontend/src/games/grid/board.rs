//! The board of any grid game, as a value.

use std::{
    fmt,
    ops::{Deref, DerefMut},
};

use domain::{PieceGame, Position, Seat};

use super::{
    GridGame,
    link::{LinkError, Query},
};

/// The half of a [`GridGame`] that needs no browser: copies of its board, and its links.
pub trait GridLink: PieceGame {
    fn to_board(&self) -> GridBoard;

    fn position(&self) -> Position;

    /// The query that names these rules.
    fn rules_link(&self) -> String;

    /// The board of this kind that a link starts from. The rules that it omits are this board's.
    fn read_start(&self, query: Query) -> Result<GridBoard, LinkError>;

    /// The query that lists the cells, in a game whose links can start from any position.
    fn cells_link(&self) -> Option<String> {
        None
    }

    /// Checks what else the link says about the position that it leads to.
    fn check_link(&self, _: Query) -> Result<(), LinkError> {
        Ok(())
    }
}

/// A trait object and not an enum, so that an entry links only the games that it constructs.
pub struct GridBoard(Box<dyn GridGame>);

impl GridBoard {
    pub fn new(board: impl GridGame + 'static) -> Self {
        Self(Box::new(board))
    }

    /// `None` once the game is over.
    pub fn turn(&self) -> Option<Seat> {
        <dyn PieceGame>::turn(&*self.0)
    }

    /// The position when the history had `count` moves.
    pub fn after_moves(&self, count: usize) -> Self {
        let mut earlier = self.clone();
        <dyn PieceGame>::rewind(&mut *earlier.0, count);
        earlier
    }

    /// A new game with the same rules.
    pub fn restarted(&self) -> Self {
        self.read_start(Query("")).expect("an empty link has no fault")
    }

    /// Whether the history begins at a position from a link, and not at the start of the game.
    pub fn has_custom_start(&self) -> bool {
        self.move_count() > self.history().len()
    }

    /// Includes the moves that led to a position from a link.
    pub fn move_count(&self) -> usize {
        let pieces = |board: &Self| board.cells().iter().flatten().count();
        pieces(self) - pieces(&self.restarted())
    }
}

/// Not through the vtable, where every page would download it.
impl fmt::Debug for GridBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.position().fmt(f)
    }
}

impl Clone for GridBoard {
    fn clone(&self) -> Self {
        self.to_board()
    }
}

impl PartialEq for GridBoard {
    fn eq(&self, other: &Self) -> bool {
        self.position() == other.position()
    }
}

impl Deref for GridBoard {
    type Target = dyn GridGame;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl DerefMut for GridBoard {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut *self.0
    }
}
