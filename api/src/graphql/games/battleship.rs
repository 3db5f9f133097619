//! The duel and the marking board.

use async_graphql::{Context, Object, SimpleObject};
use domain::{Area, duel, marking};

use super::{AreaInput, Cell, Mark, Seat, ShotResult, cells};
use crate::graphql::caller::ContextExt;
use crate::graphql::fault::Result;
use crate::graphql::list::List;
use crate::platform::limits::REPLY_ITEMS;

/// The rules of Battleship for two.
#[derive(SimpleObject)]
pub struct DuelRules {
    /// Cells a side.
    size: i32,
    /// Each fleet has one straight ship of each of these lengths.
    ship_lengths: Vec<i32>,
}

impl From<&duel::DuelRules> for DuelRules {
    fn from(rules: &duel::DuelRules) -> Self {
        Self { size: rules.size(), ship_lengths: rules.ship_lengths().to_vec() }
    }
}

/// The ships are on the board.
#[derive(SimpleObject)]
pub struct MarkingRules {
    /// Cells a side.
    size: i32,
}

impl From<&marking::MarkingRules> for MarkingRules {
    fn from(rules: &marking::MarkingRules) -> Self {
        Self { size: rules.size() }
    }
}

pub struct DuelBoard(pub Box<duel::DuelBoard>);

/// Both halves of a duel.
#[Object]
impl DuelBoard {
    /// Cells a side.
    async fn size(&self) -> i32 {
        self.0.rules().size()
    }

    /// Where one player's ships lie.
    async fn waters(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Whose ships.")] seat: Seat,
    ) -> Result<Waters> {
        let waters = self.0.grid(seat.into());
        ctx.spend(
            waters.shots().len()
                + waters.ships().iter().map(|ship| ship.cells.len()).sum::<usize>(),
        )?;
        Ok(Waters {
            fleet_placed: waters.is_fleet_placed(),
            ships: waters
                .ships()
                .iter()
                .map(|ship| Ship::new(ship, waters.is_sunk(ship)))
                .collect(),
            shots: waters.shots().iter().map(|&shot| shot.into()).collect(),
        })
    }
}

/// One player's half of a duel.
#[derive(SimpleObject)]
pub struct Waters {
    /// Whether the player has placed their ships.
    fleet_placed: bool,
    /// The whole fleet for its owner, and for everyone once the game is over. Otherwise only the
    /// sunk ships.
    ships: List<Ship>,
    /// The shots that landed here, oldest first.
    shots: List<Shot>,
}

/// A ship of a duel or a marking board.
#[derive(SimpleObject)]
pub struct Ship {
    /// As its owner gave it, or else a classic name or a number.
    name: String,
    /// In row order.
    cells: List<Cell>,
    /// Whether every cell is hit.
    is_sunk: bool,
}

impl Ship {
    pub fn new(ship: &domain::Ship, is_sunk: bool) -> Self {
        Self { name: ship.name.clone(), cells: cells(&ship.cells), is_sunk }
    }
}

/// A shot in a duel.
#[derive(SimpleObject)]
pub struct Shot {
    /// Where it landed.
    cell: Cell,
    /// What it did.
    result: ShotResult,
}

impl From<duel::Shot> for Shot {
    fn from(shot: duel::Shot) -> Self {
        Self { cell: shot.cell.into(), result: shot.result.into() }
    }
}

pub struct MarkingBoard(pub marking::MarkingBoard);

impl MarkingBoard {
    fn area(&self, area: Option<AreaInput>) -> Result<Area> {
        let area = area.map_or(self.0.area(), Into::into);
        self.0.check_area(area)?;
        Ok(area)
    }
}

/// A marking board has one seat. Sinking every ship does not end it: a mark can always be cycled
/// again.
#[Object]
impl MarkingBoard {
    /// Cells a side.
    async fn size(&self) -> i32 {
        self.0.rules().size()
    }

    /// The cells that are not empty.
    async fn marks(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The whole board when left out.")] area: Option<AreaInput>,
    ) -> Result<List<MarkedCell>> {
        let area = self.area(area)?;
        ctx.spend((area.bottom_right.row - area.top_left.row) as usize / 10)?;
        let marks = self.0.marks_in(area).take(REPLY_ITEMS);
        let marks: Vec<_> =
            marks.map(|(cell, mark)| MarkedCell { cell: cell.into(), mark: mark.into() }).collect();
        ctx.spend(2 * marks.len())?;
        Ok(marks.into_iter().collect())
    }

    /// A ship is sunk while every one of its cells is RED.
    async fn ships(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Only the ships with a cell in it. All when left out.")] area: Option<
            AreaInput,
        >,
    ) -> Result<List<Ship>> {
        ctx.spend(self.0.rules().ships().len() / 100)?;
        let ships: Vec<_> = self.0.ships_in(self.area(area)?).collect();
        ctx.spend(ships.iter().map(|ship| 1 + ship.cells.len()).sum())?;
        Ok(ships.into_iter().map(|ship| Ship::new(ship, self.0.is_sunk(ship))).collect())
    }

    /// Whether every ship is sunk.
    async fn all_sunk(&self) -> bool {
        self.0.all_sunk()
    }
}

/// A cell of a marking board that is not empty.
#[derive(SimpleObject)]
pub struct MarkedCell {
    /// Where it is.
    cell: Cell,
    /// What it shows.
    mark: Mark,
}
