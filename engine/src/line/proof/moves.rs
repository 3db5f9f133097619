//! Proving the result of each move of a position, quickest results first.

use domain::line::LineBoard;
use domain::{BySeat, Cell, Seat};

use super::prover::{AnySearch, Query, pieces_of, search_for};
use super::{Turn, decided_in, turn_of};
use crate::budget::{Budget, Interrupted};
use crate::{Evaluation, Verdict};

const TABLE_BYTES: usize = 16 << 20;

struct Proof {
    cell: Cell,
    /// Neither side wins sooner than this after the move.
    earliest: BySeat<Turn>,
    result: Option<Evaluation>,
}

pub struct MoveProofs {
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
        let unproven = |cell| Proof { cell, earliest: BySeat::default(), result: None };
        let proofs = board.playable_cells().into_iter().map(unproven).collect();
        let (ply, cell_count) = (board.piece_count() as u16, board.cells().len());
        Self { search, proofs, ply, cell_count, depth: 0 }
    }

    /// Looks one ply further. After an interruption it carries on where it was.
    pub fn deepen(&mut self, budget: &mut Budget) -> Result<(), Interrupted> {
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
