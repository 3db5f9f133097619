//! Moves as people type and read them.

use super::{LineRules, Piece, Placement, Side};
use crate::{Cell, Move, Refusal, reasons, text};

impl LineRules {
    /// Reads `b3`, `2R` or `(2, r)`, or `4`, as the placement requires.
    pub fn read_move(self, typed: &str) -> Result<Move, Refusal> {
        let bare = typed.trim().trim_start_matches('(').trim_end_matches(')').trim();
        let (play, example) = match self.placement() {
            Placement::Anywhere => (Cell::from_label(bare).map(Move::Place), "b3"),
            Placement::Sides => (read_stack(bare), "2R"),
            Placement::Drop => (text::number(bare).map(|label| Move::Drop(label - 1)), "3"),
        };
        play.ok_or_else(|| {
            reasons::MOVE_UNREADABLE
                .with("text", text::excerpt(typed.trim()))
                .with("example", example)
        })
    }

    /// The move that played `piece`, in the form that [`Self::read_move`] reads.
    pub fn write_move(self, piece: Piece) -> String {
        match (self.placement(), piece.side) {
            (Placement::Anywhere, _) => piece.cell.to_string(),
            (Placement::Sides, Some(Side::Right)) => format!("{}R", piece.cell.row),
            (Placement::Sides, _) => format!("{}L", piece.cell.row),
            (Placement::Drop, _) => (piece.cell.column + 1).to_string(),
        }
    }
}

fn read_stack(typed: &str) -> Option<Move> {
    let (row, side) = typed.split_at(typed.find(|c: char| c.is_ascii_alphabetic())?);
    let side = match side.to_ascii_lowercase().as_str() {
        "l" | "left" => Side::Left,
        "r" | "right" => Side::Right,
        _ => return None,
    };
    let row = text::number(row.trim_end_matches([' ', ',', '،']))?;
    Some(Move::Stack { row, side })
}
