//! A position in bits, as the side to move sees it.

use domain::Seat;
use domain::line::LineBoard;

use super::bits::Bits;
use super::shape::Shape;

#[derive(Clone, Copy)]
pub struct Node<B> {
    pub mine: B,
    pub theirs: B,
    /// The empty cells that would complete a line of mine.
    pub my_threats: B,
    pub their_threats: B,
    /// The pieces on the board.
    pub ply: u16,
}

impl<B: Bits> Node<B> {
    pub fn new(shape: &impl Shape<Bits = B>, board: &LineBoard) -> Self {
        let mover = Seat::after(board.piece_count());
        let [mine, theirs] = [mover, mover.other()].map(|seat| {
            shape.set_of(board.rules().cells().filter(|&cell| board.at(cell) == Some(seat)))
        });
        let [my_threats, their_threats] =
            [mine, theirs].map(|own| shape.threats(own, mine | theirs));
        Self { mine, theirs, my_threats, their_threats, ply: board.piece_count() as u16 }
    }

    #[inline(always)]
    pub fn filled(&self) -> B {
        self.mine | self.theirs
    }

    /// The position after a piece on `cell`, given the threats that its player then has.
    #[inline(always)]
    pub fn with(&self, cell: B, threats: B) -> Self {
        Self {
            mine: self.theirs,
            theirs: self.mine | cell,
            my_threats: self.their_threats & !cell,
            their_threats: threats,
            ply: self.ply + 1,
        }
    }

    #[inline(always)]
    pub fn after(&self, shape: &impl Shape<Bits = B>, cell: B) -> Self {
        self.with(cell, shape.threats(self.mine | cell, self.filled() | cell))
    }

    pub fn winning_moves(&self, shape: &impl Shape<Bits = B>) -> B {
        self.my_threats & shape.playable(self.filled())
    }

    /// The moves after which the opponent cannot win at once.
    #[inline(always)]
    pub fn safe_moves(&self, shape: &impl Shape<Bits = B>) -> B {
        let playable = shape.playable(self.filled());
        let forced = playable & self.their_threats;
        let moves = match forced {
            _ if forced.several() => B::EMPTY,
            _ if forced.any() => forced,
            _ => playable,
        };
        moves & !shape.supports(self.their_threats)
    }
}
