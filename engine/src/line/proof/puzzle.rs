//! Proving that a position is a puzzle.

use domain::Cell;
use domain::line::LineBoard;
use domain::puzzle::{MOVES_TO_WIN, Puzzle};

use super::Turn;
use super::moves::after;
use super::prover::{Prover, Query, pieces_of};
use crate::budget::{Budget, Interrupted};

type Proven<T> = Result<T, Interrupted>;

impl Prover {
    /// The puzzle in this position, if there is one and this many steps prove it. The board has its
    /// whole history.
    pub fn puzzle(&mut self, board: &LineBoard, steps: u64) -> Option<Puzzle> {
        board.turn()?;
        let mut never = || false;
        let budget = &mut Budget::new(&mut never);
        // Most positions have no short win, so finding one gets only a part of the steps.
        budget.allow(steps / 8);
        let mut moves = 1;
        while !self.mover_wins(board, None, moves, budget).ok()? {
            moves = Some(moves + 1).filter(|it| it <= MOVES_TO_WIN.end())?;
        }
        MOVES_TO_WIN.contains(&moves).then_some(())?;
        budget.allow(steps);
        let solution = self.only_line(board, moves, budget).ok()??;
        Puzzle::new(board.rules(), board.history().iter().map(|it| it.cell).collect(), solution)
    }

    /// The moves of both sides, where the quickest win takes `moves`. `None` unless the defence has
    /// a slowest line in which the winner's every move but the last is the only one.
    fn only_line(
        &mut self,
        board: &LineBoard,
        moves: Turn,
        budget: &mut Budget,
    ) -> Proven<Option<Vec<Cell>>> {
        let mut winning = None;
        for cell in board.playable_cells() {
            if self.mover_wins(board, Some(cell), moves, budget)? {
                if moves == 1 {
                    return Ok(Some(vec![cell]));
                }
                if winning.replace(cell).is_some() {
                    return Ok(None);
                }
            }
        }
        let Some(cell) = winning else { return Ok(None) };
        let attacked = after(board, cell);
        let mut replies = attacked.playable_cells();
        // A person blocks a line even when that no longer helps.
        replies.sort_by_key(|&reply| {
            let piece = domain::line::Piece { seat: board.side_to_move(), cell: reply, side: None };
            attacked.outcome_after(piece).is_none()
        });
        for reply in replies {
            let next = after(&attacked, reply);
            if !self.mover_wins(&next, None, moves - 2, budget)?
                && let Some(rest) = self.only_line(&next, moves - 1, budget)?
            {
                return Ok(Some([vec![cell, reply], rest].concat()));
            }
        }
        Ok(None)
    }

    fn mover_wins(
        &mut self,
        board: &LineBoard,
        first: Option<Cell>,
        moves: Turn,
        budget: &mut Budget,
    ) -> Proven<bool> {
        self.set_position(board);
        let attacker = board.side_to_move();
        let last = pieces_of(attacker, board.cells().len());
        let deadline = last.min(pieces_of(attacker, board.piece_count()) + moves);
        Ok(self.search.ask(Query { first, attacker, deadline }, budget)? <= deadline)
    }
}
