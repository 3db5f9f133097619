//! From a picked or typed cell to a shot, or to the reason why not.

use domain::{Cell, Move, Refusal, Seat, duel::DuelBoard, reasons};
use yew::prelude::*;

use crate::{
    games::sea::remark::{Remark, use_remark},
    i18n, t,
    ui::announce,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    ToConfirm(Cell),
    /// Only the server knows what the shot hits.
    Fired(Cell),
}

#[derive(Clone)]
pub struct Firing {
    pub aim: UseStateHandle<Option<Aim>>,
    pub remark: Remark,
    board: DuelBoard,
    seat: Option<Seat>,
    locked: Option<AttrValue>,
    on_move: Callback<Move>,
}

impl Firing {
    pub fn is_open(&self) -> bool {
        self.locked.is_none() && self.seat.is_some() && self.board.turn() == self.seat
    }

    pub fn aimed(&self) -> Option<Cell> {
        self.aim.map(|(Aim::ToConfirm(cell) | Aim::Fired(cell))| cell)
    }

    /// Returns whether the shot went out. With `confirm`, that takes a second try at the same cell.
    pub fn attempt(&self, cell: Result<Cell, Refusal>, confirm: bool) -> bool {
        let checked = match &self.locked {
            Some(reason) => Err(reason.clone()),
            None => self.check(cell).map_err(|refusal| i18n::refused(&refusal).into()),
        };
        let Ok(cell) = checked.map_err(|reason| self.remark.refuse(reason)) else { return false };
        self.remark.clear();
        if confirm && self.aimed() != Some(cell) {
            announce(&t!("confirm-move"));
            self.aim.set(Some(Aim::ToConfirm(cell)));
            return false;
        }
        self.aim.set(Some(Aim::Fired(cell)));
        self.on_move.emit(Move::Fire(cell));
        true
    }

    fn check(&self, cell: Result<Cell, Refusal>) -> Result<Cell, Refusal> {
        let (seat, cell) = (self.seat.ok_or(reasons::NOT_SEATED)?, cell?);
        reasons::NOT_YOUR_TURN.when(self.board.turn() == Some(seat.other()))?;
        self.board.check_target(seat, cell).map(|()| cell)
    }
}

#[hook]
pub fn use_firing(
    board: &DuelBoard,
    seat: Option<Seat>,
    locked: Option<AttrValue>,
    on_move: &Callback<Move>,
) -> Firing {
    let remark = use_remark((board.turn(), locked.clone()));
    let aim = use_state_eq(|| None);
    use_effect_with((aim.setter(), board.turn()), |(aim, _)| aim.set(None));
    Firing { aim, remark, board: board.clone(), seat, locked, on_move: on_move.clone() }
}
