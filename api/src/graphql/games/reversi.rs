//! Reversi's rules and board.

use async_graphql::{Context, Object, SimpleObject};
use domain::reversi::SIZE;

use super::{Cell, Seat, cells};
use crate::graphql::caller::ContextExt;
use crate::graphql::fault::Result;
use crate::graphql::list::List;

/// The rules of Reversi.
#[derive(SimpleObject)]
pub struct ReversiRules {
    /// Cells a side.
    size: i32,
}

impl From<&domain::reversi::ReversiRules> for ReversiRules {
    fn from(_: &domain::reversi::ReversiRules) -> Self {
        Self { size: SIZE }
    }
}

pub struct ReversiBoard(pub domain::reversi::ReversiBoard);

/// The discs of a game of Reversi. FIRST plays black.
#[Object]
impl ReversiBoard {
    /// `cells[row][column]`, null where empty.
    async fn cells(&self, ctx: &Context<'_>) -> Result<Vec<Vec<Option<Seat>>>> {
        ctx.spend(self.0.cells().len().div_ceil(4))?;
        let rows = self.0.cells().chunks(SIZE as usize);
        Ok(rows.map(|row| row.iter().map(|cell| cell.map(Into::into)).collect()).collect())
    }

    /// Where the player to move may place. Empty when the game is over.
    async fn playable_cells(&self, ctx: &Context<'_>) -> Result<List<Cell>> {
        let playable = self.0.playable_cells();
        ctx.spend(playable.len())?;
        Ok(cells(&playable))
    }
}
