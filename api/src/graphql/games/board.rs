//! Rules, boards and outcomes, with those of the line games in full.

use async_graphql::{Context, Object, SimpleObject, Union};

use super::{
    DuelBoard, DuelRules, MarkingBoard, MarkingRules, OutcomeReason, Placement, ReversiBoard,
    ReversiRules, Seat,
};
use crate::graphql::caller::ContextExt;
use crate::graphql::fault::Result;
use crate::graphql::list::List;

/// Row 0 is the top row and column 0 the left column.
#[derive(SimpleObject, Clone, Copy)]
pub struct Cell {
    /// From 0 at the top.
    row: i32,
    /// From 0 at the left.
    column: i32,
}

impl From<domain::Cell> for Cell {
    fn from(domain::Cell { row, column }: domain::Cell) -> Self {
        Self { row, column }
    }
}

pub fn cells(cells: &[domain::Cell]) -> List<Cell> {
    cells.iter().map(|&cell| cell.into()).collect()
}

/// The rules of any kind of game.
#[derive(Union)]
pub enum Rules {
    Line(LineRules),
    Duel(DuelRules),
    Marking(MarkingRules),
    Reversi(ReversiRules),
}

impl From<&domain::Rules> for Rules {
    fn from(rules: &domain::Rules) -> Self {
        match rules {
            domain::Rules::Line(rules) => Self::Line(LineRules {
                placement: rules.placement().into(),
                rows: rules.rows(),
                columns: rules.columns(),
                in_a_row: rules.in_a_row(),
            }),
            domain::Rules::Duel(rules) => Self::Duel(rules.into()),
            domain::Rules::Marking(rules) => Self::Marking(rules.into()),
            domain::Rules::Reversi(rules) => Self::Reversi(rules.into()),
        }
    }
}

/// The rules of Tic-Tac-Toe, Gomoku, Side-Stacker, Connect Four and their kin.
#[derive(SimpleObject)]
pub struct LineRules {
    /// How pieces enter the board.
    placement: Placement,
    /// The board's height.
    rows: i32,
    /// The board's width.
    columns: i32,
    /// A row, column or diagonal of at least this many pieces wins.
    in_a_row: i32,
}

/// The board of any kind of game.
#[derive(Union)]
pub enum Board {
    Line(LineBoard),
    Duel(DuelBoard),
    Marking(MarkingBoard),
    Reversi(ReversiBoard),
}

impl From<&domain::Board> for Board {
    fn from(board: &domain::Board) -> Self {
        match board.clone() {
            domain::Board::Line(board) => Self::Line(LineBoard(board)),
            domain::Board::Duel(board) => Self::Duel(DuelBoard(board.into())),
            domain::Board::Marking(board) => Self::Marking(MarkingBoard(board)),
            domain::Board::Reversi(board) => Self::Reversi(ReversiBoard(board)),
        }
    }
}

pub struct LineBoard(domain::line::LineBoard);

/// The pieces of a line game.
#[Object]
impl LineBoard {
    /// `cells[row][column]`, null where empty.
    async fn cells(&self, ctx: &Context<'_>) -> Result<Vec<Vec<Option<Seat>>>> {
        ctx.spend(self.0.cells().len().div_ceil(4))?;
        let rows = self.0.cells().chunks(self.0.rules().columns() as usize);
        Ok(rows.map(|row| row.iter().map(|cell| cell.map(Into::into)).collect()).collect())
    }

    /// Where the next piece may land, each cell once. Any of them is a legal `place`. Empty when
    /// the game is over.
    async fn playable_cells(&self, ctx: &Context<'_>) -> Result<List<Cell>> {
        let playable = self.0.playable_cells();
        ctx.spend(playable.len())?;
        Ok(cells(&playable))
    }
}

/// How a game ended.
#[derive(SimpleObject)]
pub struct Outcome {
    /// Null in a draw or an abort.
    winner: Option<Seat>,
    /// What ended it.
    reason: OutcomeReason,
    /// Every cell of every line that the last move completed.
    winning_cells: List<Cell>,
}

impl From<&domain::Outcome> for Outcome {
    fn from(outcome: &domain::Outcome) -> Self {
        Self {
            winner: outcome.winner.map(Into::into),
            reason: outcome.reason.into(),
            winning_cells: cells(&outcome.winning_cells),
        }
    }
}
