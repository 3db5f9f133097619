//! Moves a marking board back and forth through its events.

use domain::{Event, marking::MarkingBoard};

/// A board after some number of steps.
#[derive(Clone, Debug, PartialEq)]
pub struct ReplayedBoard {
    pub steps: usize,
    pub board: MarkingBoard,
}

impl ReplayedBoard {
    /// Costs as much as the distance, so that one step through a long log is quick. Only going back
    /// over a reset starts again from the first step.
    pub fn go_to<'a>(&mut self, steps: usize, event: impl Fn(usize) -> &'a Event) {
        if (steps..self.steps).any(|step| matches!(event(step), Event::BoardReset {})) {
            self.board.reset();
            self.steps = 0;
        }
        // These cells were marked on this board before, so none is refused.
        for step in steps..self.steps {
            if let &Event::CellMarked { cell, .. } = event(step) {
                // Two more turns of a cycle of three undo one.
                let _ = self.board.cycle(cell).and_then(|_| self.board.cycle(cell));
            }
        }
        for step in self.steps..steps {
            match *event(step) {
                Event::CellMarked { cell, mark } => _ = self.board.set(cell, mark),
                Event::BoardReset {} => self.board.reset(),
                _ => {}
            }
        }
        self.steps = steps;
    }
}

#[cfg(test)]
mod tests {
    use domain::{Cell, marking::MarkingRules};

    use super::*;

    #[test]
    fn any_route_through_the_log_gives_the_board_as_it_was() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut board = MarkingBoard::new(MarkingRules::classic(5, 1).unwrap());
        let (mut boards, mut events) = (vec![board.clone()], Vec::new());
        for step in 0..200 {
            let cell = Cell::new(rng.i32(0..2), rng.i32(0..5));
            events.push(if step % 70 == 69 {
                board.reset();
                Event::BoardReset {}
            } else {
                Event::CellMarked { cell, mark: board.cycle(cell).unwrap() }
            });
            boards.push(board.clone());
        }

        let mut replayed = ReplayedBoard { steps: events.len(), board };
        for _ in 0..200 {
            let steps = rng.usize(0..boards.len());
            replayed.go_to(steps, |step| &events[step]);
            assert_eq!(replayed.board, boards[steps]);
        }
    }
}
