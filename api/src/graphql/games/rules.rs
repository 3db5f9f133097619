//! Inputs of rules and moves.

use async_graphql::{InputObject, OneofObject};
use domain::duel::DuelRules;
use domain::line::LineRules;
use domain::marking::MarkingRules;
use domain::{Area, Cell, Move, Refusal, Rules, ShipDraft};
use unicode_normalization::UnicodeNormalization;

use super::{Placement, Preset, Side};

/// A preset, or custom rules. Give exactly one field.
#[derive(OneofObject)]
pub enum RulesInput {
    /// A standard game.
    Preset(Preset),
    /// A line game of any size.
    Line(LineRulesInput),
    /// Battleship for two, with any fleet.
    Duel(DuelRulesInput),
    /// A marking board for one.
    Marking(MarkingRulesInput),
}

impl RulesInput {
    pub fn parse(self) -> Result<(Rules, Option<domain::Preset>), Refusal> {
        let (rules, field) = match self {
            Self::Preset(preset) => {
                let preset = domain::Preset::from(preset);
                return Ok((preset.rules(), Some(preset)));
            }
            Self::Line(it) => (
                LineRules::new(it.placement.into(), it.rows, it.columns, it.in_a_row)
                    .map(Rules::Line),
                "line",
            ),
            Self::Duel(it) => (DuelRules::new(it.size, it.ship_lengths).map(Rules::Duel), "duel"),
            Self::Marking(it) => {
                (MarkingRules::new(it.size, drafts(it.ships)).map(Rules::Marking), "marking")
            }
        };
        Ok((rules.map_err(|refusal| refusal.within(field).within("rules"))?, None))
    }
}

/// Custom rules for a line game.
#[derive(InputObject)]
pub struct LineRulesInput {
    /// How pieces enter the board.
    placement: Placement,
    /// From 3 to 19.
    rows: i32,
    /// From 3 to 19.
    columns: i32,
    /// From 3 to the longer side.
    in_a_row: i32,
}

/// Custom rules for a duel.
#[derive(InputObject)]
pub struct DuelRulesInput {
    /// Cells a side, from 2 to 26.
    size: i32,
    /// 1 to 30 ships, which must all fit in the board's rows.
    ship_lengths: Vec<i32>,
}

/// A marking board and its ships.
#[derive(InputObject)]
pub struct MarkingRulesInput {
    /// Cells a side, from 1 to 1,000.
    size: i32,
    /// 1 to 10,000 ships of any shape, with at most 100,000 cells in all.
    ships: Vec<ShipInput>,
}

/// A ship to put on a board.
#[derive(InputObject)]
pub struct ShipInput {
    /// At most 60 characters. When left out it is a classic name or a number, or "Ship" if several
    /// ships of a duel have its length.
    name: Option<String>,
    /// In any order.
    cells: Vec<CellInput>,
}

fn drafts(ships: Vec<ShipInput>) -> Vec<ShipDraft> {
    let draft = |ShipInput { name, cells }| ShipDraft {
        name: name.map(|name| name.nfc().collect()),
        cells: cells.into_iter().map(Into::into).collect(),
    };
    ships.into_iter().map(draft).collect()
}

/// A cell of a board.
#[derive(InputObject)]
pub struct CellInput {
    /// From 0 at the top.
    row: i32,
    /// From 0 at the left.
    column: i32,
}

impl From<CellInput> for Cell {
    fn from(CellInput { row, column }: CellInput) -> Self {
        Self { row, column }
    }
}

/// A part of a large board, corners included. A query that would return too much without one is
/// TOO_COMPLEX.
#[derive(InputObject)]
pub struct AreaInput {
    /// The corner with the lowest row and column.
    top_left: CellInput,
    /// The corner with the highest row and column.
    bottom_right: CellInput,
}

impl From<AreaInput> for Area {
    fn from(area: AreaInput) -> Self {
        Self { top_left: area.top_left.into(), bottom_right: area.bottom_right.into() }
    }
}

/// A move in any kind of game. Give exactly one field.
#[derive(OneofObject)]
pub enum MoveInput {
    /// Names the landing cell, under any placement.
    Place(CellInput),
    /// A row and a side, under SIDES placement.
    Stack(StackInput),
    /// A column, under DROP placement.
    Drop(i32),
    /// Both players place their fleets, in either order. Then FIRST fires and turns alternate.
    PlaceFleet(Vec<ShipInput>),
    /// A cell of the opponent's waters.
    Fire(CellInput),
    /// Cycles the cell: empty, WHITE, RED, empty.
    Mark(CellInput),
}

impl From<MoveInput> for Move {
    fn from(input: MoveInput) -> Self {
        match input {
            MoveInput::Place(cell) => Self::Place(cell.into()),
            MoveInput::Stack(StackInput { row, side }) => Self::Stack { row, side: side.into() },
            MoveInput::Drop(column) => Self::Drop(column),
            MoveInput::PlaceFleet(ships) => Self::PlaceFleet(drafts(ships)),
            MoveInput::Fire(cell) => Self::Fire(cell.into()),
            MoveInput::Mark(cell) => Self::Mark(cell.into()),
        }
    }
}

/// A piece that enters a row and rests on its first empty cell from that side.
#[derive(InputObject)]
pub struct StackInput {
    /// From 0 at the top.
    row: i32,
    /// The end that it enters by.
    side: Side,
}
