use std::rc::Rc;

use domain::{
    Computer, Move, Seat,
    line::{LineBoard, LineRules},
};
use yew::Reducible;

use crate::line::link::{self, Flaw, Query};

/// The games finished at this screen: draws, then wins of X, then wins of O.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score([u32; 3]);

impl Score {
    /// The wins of a seat, or the draws.
    pub fn of(self, winner: Option<Seat>) -> u32 {
        self.0[Self::index(winner)]
    }

    fn add(&mut self, winner: Option<Seat>, games: i32) {
        self.0[Self::index(winner)] = self.of(winner).saturating_add_signed(games);
    }

    fn index(winner: Option<Seat>) -> usize {
        winner.map_or(0, |seat| 1 + seat as usize)
    }
}

/// The game on this device and the score so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub board: LineBoard,
    pub computer: Option<Computer>,
    pub score: Score,
    /// Whether this board's result is in the score. That of a game finished elsewhere is not.
    scored: bool,
    pub last_change: Change,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// It came from a link, from storage or from another tab, and nothing here has touched it.
    Opened,
    Played,
    Restarted,
    Edited,
}

pub enum Action {
    Play(Move),
    /// Against the computer, back to the person's last turn.
    Undo,
    Start(LineRules, Option<Computer>),
    ResetScore,
    Adopt(Series),
}

/// What stands between a visitor and a game.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    BadLink(Flaw),
    Damaged(Flaw),
}

impl Series {
    /// The game for an address with this query. A link without a position resumes the saved
    /// game, unless it names other rules or another opponent.
    pub fn open(query: &str, saved: Option<&str>) -> Result<Self, Obstacle> {
        let query = Query(query);
        let linked = query.game().map_err(Obstacle::BadLink)?;
        let computer = query.computer().map_err(Obstacle::BadLink)?;
        let asks_for = |saved: &Self| {
            (!query.names_rules() || saved.board.rules() == linked.rules())
                && (computer.is_none() || saved.computer == computer)
        };
        let score = match saved.map(Self::read) {
            Some(Ok(saved)) if !query.names_position() && asks_for(&saved) => return Ok(saved),
            Some(Ok(saved)) => saved.score,
            Some(Err(flaw)) if !query.names_position() => return Err(Obstacle::Damaged(flaw)),
            Some(Err(_)) | None => Score::default(),
        };
        Ok(Self { board: linked, computer, score, scored: false, last_change: Change::Opened })
    }

    pub fn read(saved: &str) -> Result<Self, Flaw> {
        let saved = Query(saved);
        let score = saved
            .list("score", |games| games.parse().ok())?
            .and_then(|score| score.try_into().ok());
        // It is written last, so a value that was cut short lacks it.
        let scored =
            saved.value("scored", |text| text.parse().ok())?.ok_or(Flaw::Missing("scored"))?;
        let score = Score(score.ok_or(Flaw::Missing("score"))?);
        if !saved.names_rules() {
            return Err(Flaw::Missing("preset"));
        }
        let (board, computer) = (saved.game()?, saved.computer()?);
        Ok(Self { board, computer, score, scored, last_change: Change::Opened })
    }

    pub fn write(&self) -> String {
        let [draws, first, second] = self.score.0;
        format!("{}&score={draws},{first},{second}&scored={}", self.link(), self.scored)
    }

    /// The query of an address that opens this game with its opponent.
    pub fn link(&self) -> String {
        let opponent = self.computer.map(|computer| {
            format!("&computer={}&level={}", computer.seat.symbol(), computer.level())
        });
        link::of_game(&self.board) + &opponent.unwrap_or_default()
    }

    /// The computer, while it is to move.
    pub fn thinker(&self) -> Option<Computer> {
        self.computer.filter(|computer| self.board.turn() == Some(computer.seat))
    }

    /// How many moves are left after an undo. `None` when no person has moved.
    pub fn undo_point(&self) -> Option<usize> {
        let computer = self.computer.map(|computer| computer.seat);
        self.board.history().iter().rposition(|piece| Some(piece.seat) != computer)
    }

    pub fn is_under_way(&self) -> bool {
        self.board.piece_count() > 0 && self.board.turn().is_some()
    }
}

impl Reducible for Series {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut next = Self { last_change: Change::Edited, ..(*self).clone() };
        match action {
            Action::Play(play) => {
                if next.board.play(&play).is_err() {
                    return self;
                }
                next.last_change = Change::Played;
                next.scored = next
                    .board
                    .outcome()
                    .inspect(|outcome| next.score.add(outcome.winner, 1))
                    .is_some();
            }
            Action::Undo => {
                let Some(count) = self.undo_point() else { return self };
                next.board = self.board.after_moves(count);
                if let Some(outcome) = self.board.outcome().filter(|_| self.scored) {
                    next.score.add(outcome.winner, -1);
                }
                next.scored = false;
            }
            Action::Start(rules, computer) => {
                (next.board, next.computer, next.scored) = (LineBoard::new(rules), computer, false);
                next.last_change = Change::Restarted;
            }
            Action::ResetScore => (next.score, next.scored) = (Score::default(), false),
            Action::Adopt(series) => next = series,
        }
        Rc::new(next)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const X_WINS: &str = "a1 a2 b1 b2 c1";

    fn play(series: Rc<Series>, moves: &str) -> Rc<Series> {
        let read = |text| Action::Play(LineRules::TIC_TAC_TOE.read_move(text).unwrap());
        moves.split(' ').map(read).fold(series, Series::reduce)
    }

    fn fresh() -> Rc<Series> {
        Series::open("", None).unwrap().into()
    }

    #[test]
    fn the_score_runs_across_games_until_it_is_reset() {
        let again = play(fresh(), X_WINS).reduce(Action::Start(LineRules::TIC_TAC_TOE, None));
        let drawn = play(again, "a1 b1 c1 b2 a2 c2 b3 a3 c3");

        assert_eq!(drawn.score, Score([1, 1, 0]));
        assert_eq!(drawn.reduce(Action::ResetScore).score, Score::default());
    }

    #[test]
    fn undoing_a_win_takes_its_point_back() {
        let undone = play(fresh(), X_WINS).reduce(Action::Undo);

        assert_eq!(undone.score, Score::default());
        assert!(undone.is_under_way());
    }

    #[test]
    fn a_game_finished_elsewhere_is_never_in_the_score() {
        let saved = play(fresh(), X_WINS).write();
        let linked = Rc::new(Series::open("moves=a3,a2,b3,b2,c3", Some(&saved)).unwrap());

        assert_eq!(linked.score, Score([0, 1, 0]));
        assert_eq!(linked.reduce(Action::Undo).score, Score([0, 1, 0]));
    }

    #[test]
    fn against_the_computer_an_undo_goes_back_to_the_persons_last_turn() {
        let left = |query| {
            let series = Rc::new(Series::open(query, None).unwrap()).reduce(Action::Undo);
            assert_eq!(series.thinker(), None);
            series.board.piece_count()
        };

        assert_eq!(left("level=1&moves=a1,b1,c1,a2"), 2);
        assert_eq!(left("level=1&moves=a1,b1,c1"), 2);
        assert_eq!(left("computer=X&moves=a1,b1,c1"), 1);
        assert_eq!(left("computer=X&moves=a1"), 1);
    }

    #[test]
    fn the_computer_is_saved_with_its_game() {
        let saved = "preset=tic-tac-toe&moves=a1,b2&computer=X&level=8&score=0,0,0&scored=false";
        let open = |query| Series::open(query, Some(saved));
        let pieces = |query| open(query).unwrap().board.piece_count();

        assert_eq!(open("").unwrap().write(), saved);
        assert_eq!(open("").unwrap().thinker(), Computer::new(Seat::First, 8).ok());
        assert_eq!(["computer=x&level=8", "level=8"].map(pieces), [2, 0]);
        assert_eq!(open("moves=a1").unwrap().computer, None);
        assert!(matches!(open("level=9"), Err(Obstacle::BadLink(_))));
    }

    #[test]
    fn what_cannot_be_done_changes_nothing() {
        assert_eq!(play(fresh(), "a1 a1"), play(fresh(), "a1"));
        assert_eq!(fresh().reduce(Action::Undo), fresh());
    }

    #[test]
    fn the_first_format_of_a_saved_game_stays_readable() {
        let saved = "preset=tic-tac-toe&moves=a1,a2,b1,b2,c1&score=0,1,0&scored=true";
        let won = play(fresh(), X_WINS);

        assert_eq!(won.write(), saved);
        let adopted = fresh().reduce(Action::Adopt(Series::read(saved).unwrap()));
        assert_eq!(*adopted, Series { last_change: Change::Opened, ..(*won).clone() });
    }

    #[test]
    fn a_saved_game_is_resumed_unless_the_link_asks_for_another() {
        let saved = play(fresh(), "a1").write();
        let pieces = |query| Series::open(query, Some(&saved)).unwrap().board.piece_count();

        assert_eq!(
            ["", "preset=tic-tac-toe", "preset=gomoku", "moves=b1,b2"].map(pieces),
            [1, 1, 0, 2]
        );
    }

    #[test]
    fn a_saved_game_that_is_cut_short_or_impossible_is_damaged() {
        let saved = play(fresh(), X_WINS).write();
        let cuts = (0..saved.len()).map(|length| saved[..length].to_owned());
        let edits =
            [saved.replace("a2", "a1"), saved.replace("0,1,0", "1"), saved.replace("preset", "p")];

        for damaged in cuts.chain(edits) {
            assert!(
                matches!(Series::open("", Some(&damaged)), Err(Obstacle::Damaged(_))),
                "{damaged}"
            );
        }
        assert!(Series::open("moves=a1", Some("{")).is_ok());
        assert!(matches!(Series::open("rows=1", None), Err(Obstacle::BadLink(_))));
    }
}
