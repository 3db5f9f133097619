//! Proving the result of each move of a position, quickest results first.

use domain::line::{LineBoard, LineRules};
use domain::{BySeat, Cell, Move, Seat};

use super::prover::{AnySearch, Query, find_earliest_win, pieces_of, search_for};
use super::{Turn, book, decided_in, turn_of};
use crate::budget::{Budget, Interrupted};
use crate::connect_four::result_of;
use crate::{Evaluation, Verdict};

const TABLE_BYTES: usize = 16 << 20;
/// Beyond this many plies, Connect Four's moves are solved outright, which skips most deadlines.
const DEEPENED_PLIES: u16 = 14;

struct Proof {
    cell: Cell,
    /// Neither side wins sooner than this after the move.
    earliest: BySeat<Turn>,
    result: Option<Evaluation>,
}

pub struct MoveProofs {
    board: LineBoard,
    search: Box<dyn AnySearch>,
    proofs: Vec<Proof>,
    ply: u16,
    cell_count: usize,
    /// Every result that comes within this many plies is known.
    depth: u16,
}

impl MoveProofs {
    pub fn new(board: &LineBoard) -> Self {
        let mut search = search_for(board.rules(), TABLE_BYTES);
        search.set_position(board);
        let unproven =
            |cell| Proof { cell, earliest: BySeat::default(), result: from_book(board, cell) };
        let proofs = board.playable_cells().into_iter().map(unproven).collect();
        let (ply, cell_count) = (board.piece_count() as u16, board.cells().len());
        Self { board: board.clone(), search, proofs, ply, cell_count, depth: 0 }
    }

    /// Looks one ply further. After an interruption it carries on where it was.
    pub fn deepen(&mut self, budget: &mut Budget) -> Result<(), Interrupted> {
        if self.depth == DEEPENED_PLIES && self.board.rules() == LineRules::CONNECT_FOUR {
            for proof in self.proofs.iter_mut().filter(|proof| proof.result.is_none()) {
                let result =
                    find_earliest_win(&mut *self.search, &after(&self.board, proof.cell), budget)?;
                proof.result = Some(one_ply_earlier(result));
            }
        }
        let last_ply = self.ply + self.depth + 1;
        let (attacker, deadline) = (Seat::after(usize::from(last_ply) - 1), turn_of(last_ply));
        for proof in self.proofs.iter_mut().filter(|proof| proof.result.is_none()) {
            if proof.earliest[attacker] <= deadline {
                let query = Query { first: Some(proof.cell), attacker, deadline };
                proof.earliest[attacker] = self.search.ask(query, budget)?;
            }
            let is_too_late = |seat| proof.earliest[seat] > pieces_of(seat, self.cell_count);
            if proof.earliest[attacker] <= deadline {
                proof.result = Some(decided_in(self.depth + 1));
            } else if usize::from(last_ply) == self.cell_count
                || Seat::BOTH.into_iter().all(is_too_late)
            {
                proof.result = Some(Evaluation::DRAW);
            }
        }
        self.depth += 1;
        Ok(())
    }

    pub fn is_complete(&self) -> bool {
        self.proofs.iter().all(|proof| proof.result.is_some())
    }

    pub fn result(&self, cell: Cell) -> Option<Evaluation> {
        self.proofs.iter().find(|proof| proof.cell == cell)?.result
    }

    /// Whether looking further could still change which move to play.
    pub fn has_a_choice(&self) -> bool {
        let wins = |proof: &Proof| proof.result.is_some_and(|it| it.verdict == Verdict::Win);
        !self.proofs.iter().any(wins) && self.best_candidates().len() > 1
    }

    /// The moves that no other move is proven to beat.
    pub fn best_candidates(&self) -> Vec<Cell> {
        let sort_key = |proof: &Proof| proof.result.map_or(0.0, Evaluation::sort_key);
        let best = self.proofs.iter().map(sort_key).fold(f32::MIN, f32::max);
        self.proofs.iter().filter(|proof| sort_key(proof) == best).map(|proof| proof.cell).collect()
    }
}

/// The first of `cells` that keeps the position's exact result. If the budget stops the proof, the
/// first that is not yet known to be worse.
pub fn perfect_move(board: &LineBoard, cells: &[Cell], budget: &mut Budget) -> Cell {
    let known = book::score(board).map(|score| result_of(board, score));
    if let Some(&cell) = cells.iter().find(|&&it| known.is_some() && from_book(board, it) == known)
    {
        return cell;
    }
    let mut search = search_for(board.rules(), TABLE_BYTES);
    let (mut cells, mover) = (cells.to_vec(), board.side_to_move());
    let Ok(result) = known.map_or_else(|| find_earliest_win(&mut *search, board, budget), Ok)
    else {
        return cells[0];
    };
    search.set_position(board);
    let last_ply =
        result.plies_to_end.map_or(board.cells().len(), |it| board.piece_count() + usize::from(it));
    let (attacker, last_ply) = match result.verdict {
        Verdict::Win => (mover, last_ply),
        Verdict::Loss => (mover.other(), last_ply - 1),
        Verdict::Draw | Verdict::Unknown => (mover.other(), last_ply),
    };
    let deadline = pieces_of(attacker, last_ply);
    while let [cell, _, ..] = cells[..] {
        match search.ask(Query { first: Some(cell), attacker, deadline }, budget) {
            Ok(turn) if (turn <= deadline) != (attacker == mover) => cells.remove(0),
            _ => break,
        };
    }
    cells[0]
}

fn from_book(board: &LineBoard, cell: Cell) -> Option<Evaluation> {
    let next = book::covers(board).then(|| after(board, cell))?;
    let result =
        Evaluation::of_ending(&next).or_else(|| Some(result_of(&next, book::score(&next)?)));
    result.map(one_ply_earlier)
}

pub fn after(board: &LineBoard, cell: Cell) -> LineBoard {
    let mut next = board.clone();
    next.play(&Move::Place(cell)).expect("the cell is playable");
    next
}

/// The result of a move, from that of the position after it.
fn one_ply_earlier(result: Evaluation) -> Evaluation {
    result.plies_to_end.map_or(result, |plies| decided_in(plies + 1))
}
