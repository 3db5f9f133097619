//! A try at one puzzle.

use domain::{
    Cell, Move,
    line::LineBoard,
    puzzle::{Progress, Puzzle},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub puzzle: Puzzle,
    pub board: LineBoard,
    pub stage: Stage,
    /// A wrong move, a hint or the solution has already made this try a failure.
    pub has_failed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Asked,
    /// The last move was wrong, and was not played.
    Wrong,
    Hinted,
    /// The defender is about to reply.
    Right,
    Solved,
    Shown,
}

#[derive(Clone)]
pub enum Action {
    Play(Move),
    Reply,
    Hint,
    Show,
}

/// What a step means for the solver's rating and streak.
#[derive(Debug, PartialEq)]
pub enum Report {
    Solved(Vec<Cell>),
    Failed,
}

impl Attempt {
    pub fn new(puzzle: Puzzle) -> Self {
        Self { board: puzzle.board().clone(), puzzle, stage: Stage::Asked, has_failed: false }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Solved | Stage::Shown)
    }

    /// The rest of the solution.
    pub fn remaining(&self) -> &[Cell] {
        &self.puzzle.solution()[self.board.piece_count() - self.puzzle.board().piece_count()..]
    }

    pub fn after(mut self, action: Action) -> (Self, Option<Report>) {
        let mut report = None;
        self.stage = match (action, self.stage) {
            (Action::Reply, Stage::Right) => self.follow_solution(1, Stage::Asked),
            (_, Stage::Right | Stage::Solved | Stage::Shown) | (Action::Reply, _) => self.stage,
            (Action::Hint, _) => Stage::Hinted,
            (Action::Show, _) => self.follow_solution(usize::MAX, Stage::Shown),
            (Action::Play(play), _) => {
                let mut next = self.board.clone();
                let own = next
                    .play(&play)
                    .map(|_| next.history()[self.puzzle.board().piece_count()..].iter().step_by(2));
                let cells: Vec<_> = own.into_iter().flatten().map(|piece| piece.cell).collect();
                match self.puzzle.judge(&cells.iter().copied().map(Move::Place).collect::<Vec<_>>())
                {
                    Ok(Progress::Continue(Some(_))) => self.follow_solution(1, Stage::Right),
                    Ok(Progress::Solved) => {
                        (self.board, report) = (next, Some(Report::Solved(cells)));
                        Stage::Solved
                    }
                    _ => Stage::Wrong,
                }
            }
        };
        if matches!(self.stage, Stage::Wrong | Stage::Hinted | Stage::Shown) && !self.has_failed {
            (self.has_failed, report) = (true, Some(Report::Failed));
        }
        (self, report)
    }

    fn follow_solution(&mut self, plies: usize, then: Stage) -> Stage {
        for cell in self.remaining().to_vec().into_iter().take(plies) {
            self.board.play(&Move::Place(cell)).expect("a puzzle's solution is legal");
        }
        then
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(actions: impl IntoIterator<Item = Action>) -> (Stage, Vec<Report>) {
        let start = Attempt::new(Puzzle::read("connect-four b6 b5 c6 c5 / d6 a6 e6").unwrap());
        let (attempt, reports) =
            actions.into_iter().fold((start, Vec::new()), |(attempt, mut reports), action| {
                let (attempt, report) = attempt.after(action);
                reports.extend(report);
                (attempt, reports)
            });
        (attempt.stage, reports)
    }

    fn column(label: i32) -> Action {
        Action::Play(Move::Drop(label - 1))
    }

    #[test]
    fn a_failure_is_reported_once_and_the_puzzle_can_still_be_solved() {
        let solved = Report::Solved(vec![Cell::new(5, 3), Cell::new(5, 4)]);

        let ending = run([column(7), Action::Hint, column(4), Action::Reply, column(1), column(5)]);

        assert_eq!(ending, (Stage::Solved, vec![Report::Failed, solved]));
    }

    #[test]
    fn nothing_is_played_before_the_reply_or_after_the_solution() {
        assert_eq!(run([column(4), column(5)]), (Stage::Right, vec![]));
        assert_eq!(run([Action::Show, column(5)]), (Stage::Shown, vec![Report::Failed]));
    }
}
