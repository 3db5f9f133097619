//! What a Reversi position is worth to the side to move. 200 is a clear lead.

use domain::reversi::{Discs, Squares};

/// Above every estimate. A finished game scores this, and more for a wider margin.
pub const WIN: i32 = 10_000;
pub const CORNERS: Squares = 0x8100_0000_0000_0081;

const OUTER_ROWS: Squares = 0xff00_0000_0000_00ff;
const LEFT_COLUMN: Squares = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: Squares = LEFT_COLUMN << 7;
const EDGES: Squares = OUTER_ROWS | LEFT_COLUMN | RIGHT_COLUMN;

pub const fn of_ending(discs: Discs) -> i32 {
    discs.lead().signum() * WIN + 16 * discs.lead()
}

/// `moves` are those of the side to move.
pub fn estimate(discs: Discs, moves: Squares) -> i32 {
    let count = |squares: Squares| squares.count_ones() as i32;
    let (empty, replies) = (discs.empty(), discs.passed().moves());
    // A disc beside an empty corner tends to give that corner away.
    let risky = around(empty & CORNERS);
    let frontier = around(empty);
    let worth = |own: Squares, moves: Squares| {
        // The first few choices matter most.
        let mobility = 320 * count(moves) / (count(moves) + 8);
        mobility + 90 * count(own & CORNERS) + 14 * count(anchored(own))
            - 55 * count(own & risky & !EDGES)
            - 18 * count(own & risky & EDGES)
            - 6 * count(own & frontier)
    };
    let lateness = (16 - count(empty)).max(0);
    worth(discs.own, moves) - worth(discs.other, replies) + discs.lead() * lateness / 2
}

/// These squares and their neighbours.
const fn around(squares: Squares) -> Squares {
    let row = squares | (squares & !RIGHT_COLUMN) << 1 | (squares & !LEFT_COLUMN) >> 1;
    row | row << 8 | row >> 8
}

/// The discs that run along an edge from a corner of their own, and so can never be turned.
fn anchored(own: Squares) -> Squares {
    let mut found = own & CORNERS;
    loop {
        let sideways = (found & !RIGHT_COLUMN) << 1 | (found & !LEFT_COLUMN) >> 1;
        let upright = (found << 8 | found >> 8) & (LEFT_COLUMN | RIGHT_COLUMN);
        let grown = found | (sideways & OUTER_ROWS | upright) & own;
        if grown == found {
            return found;
        }
        found = grown;
    }
}
