use std::{mem, rc::Rc};

use domain::{
    Computer, Move,
    line::{LineBoard, LineRules},
};
use yew::Reducible;

use super::saved::{Game, Saved, Score};
use crate::games::line::link::{Flaw, Query};

/// The game in this tab and the score so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub game: Game,
    pub score: Score,
    /// Whether a person has played this game here. Until then it is only a link, which is neither
    /// saved nor scored, even if the computer moves.
    pub is_started: bool,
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
    /// Back to a person's last turn, or before their first to the board that Restart took away.
    Undo,
    Restart,
    /// With an unused id, which the new game takes if the old one is unfinished.
    Start(LineRules, Option<Computer>, u32),
    /// Clears the score with this opponent.
    ResetScore(Option<Computer>),
    /// Storage has changed. With the query of this tab's address.
    Adopt(Saved, String),
}

/// What stands between a visitor and a game.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    BadLink(Flaw),
    /// With the name of the entry in storage.
    Damaged(String, Flaw),
}

impl Series {
    /// The game for an address with this query. A link without a position resumes the saved game
    /// that it names, or else the latest with the rules and the opponent that it names.
    pub fn open(query: &str, saved: &Saved, unused_id: u32) -> Result<Self, Obstacle> {
        let query = Query(query);
        let linked = query.game().map_err(Obstacle::BadLink)?;
        let computer = query.computer().map_err(Obstacle::BadLink)?;
        let id = query.value("saved", |id| id.parse::<u32>().ok()).map_err(Obstacle::BadLink)?;
        let fits = |game: &Game| {
            (!query.names_rules() || game.board.rules() == linked.rules())
                && (computer.is_none() || game.computer == computer)
        };
        let resumed = match saved.damage.clone() {
            _ if query.names_position() => None,
            Some((name, flaw)) => return Err(Obstacle::Damaged(name, flaw)),
            None => saved.find(|game| id.map_or_else(|| fits(game), |id| game.id == id)),
        };
        Ok(Self {
            is_started: resumed.is_some(),
            game: resumed.cloned().unwrap_or_else(|| Game::new(unused_id, linked, computer)),
            score: saved.score,
            last_change: Change::Opened,
        })
    }

    /// The computer, while it is to move.
    pub fn thinker(&self) -> Option<Computer> {
        self.game.computer.filter(|computer| self.game.board.turn() == Some(computer.seat))
    }

    pub fn can_undo(&self) -> bool {
        self.game.last_turn().is_some() || self.game.before_restart.is_some()
    }

    pub fn is_under_way(&self) -> bool {
        self.game.board.piece_count() > 0 && self.game.board.turn().is_some()
    }

    /// A tab follows its own game. One that has none yet shows what a reload would.
    fn adopt(&self, saved: &Saved, query: &str) -> Self {
        let reopened = Self::open(query, saved, self.game.id).ok().filter(|it| it.is_started);
        let theirs = match self.is_started {
            true => saved.find(|game| game.id == self.game.id).cloned(),
            false => reopened.map(|it| it.game),
        };
        Self {
            is_started: self.is_started || theirs.is_some(),
            game: theirs.unwrap_or_else(|| self.game.clone()),
            score: saved.score,
            last_change: Change::Opened,
        }
    }
}

impl Reducible for Series {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut next = Self { is_started: true, last_change: Change::Edited, ..(*self).clone() };
        let game = &mut next.game;
        match action {
            Action::Play(play) => {
                if game.board.play(&play).is_err() {
                    return self;
                }
                next.is_started = self.is_started || self.thinker().is_none();
                next.last_change = Change::Played;
                if let Some(outcome) = game.board.outcome().filter(|_| next.is_started) {
                    next.score.add(outcome.winner, game.computer, 1);
                    (game.scored, game.before_restart) = (true, None);
                }
            }
            Action::Undo => {
                if let Some(count) = game.last_turn() {
                    if let Some(outcome) = game.board.outcome().filter(|_| game.scored) {
                        next.score.add(outcome.winner, game.computer, -1);
                    }
                    (game.board, game.scored) = (game.board.after_moves(count), false);
                } else if let Some(before) = game.before_restart.take() {
                    (game.board, game.scored) = before;
                } else {
                    return self;
                }
            }
            Action::Restart => {
                let empty = LineBoard::new(game.board.rules());
                let before = (mem::replace(&mut game.board, empty), mem::take(&mut game.scored));
                // A second press, with nothing played since the first, must not lose the game.
                if self.game.last_turn().is_some() || before.0.after_moves(0).piece_count() > 0 {
                    game.before_restart = Some(before);
                }
                next.last_change = Change::Restarted;
            }
            Action::Start(rules, computer, unused_id) => {
                let id = if game.is_unfinished() { unused_id } else { game.id };
                *game = Game::new(id, LineBoard::new(rules), computer);
                next.last_change = Change::Restarted;
            }
            Action::ResetScore(computer) => {
                (next.score, game.scored) = (self.score.without(computer), false);
            }
            Action::Adopt(saved, query) => {
                next = self.adopt(&saved, &query);
                if next.game == self.game && next.score == self.score {
                    return self;
                }
            }
        }
        Rc::new(next)
    }
}

#[cfg(test)]
mod tests {
    use domain::Seat;

    use super::{super::saved, *};

    const X_WINS: &str = "a1 a2 b1 b2 c1";
    const FIRST_FORMAT: &str = "preset=tic-tac-toe&moves=a1,a2,b1,b2,c1&score=0,1,0&scored=true";

    fn play(series: Rc<Series>, moves: &str) -> Rc<Series> {
        let read = |text| Action::Play(LineRules::TIC_TAC_TOE.read_move(text).unwrap());
        moves.split(' ').map(read).fold(series, Series::reduce)
    }

    fn open(query: &str, saved: &Saved) -> Rc<Series> {
        Series::open(query, saved, 9).unwrap().into()
    }

    fn linked(query: &str) -> Rc<Series> {
        open(query, &Saved::default())
    }

    fn start(series: Rc<Series>, computer: Option<Seat>) -> Rc<Series> {
        let computer = computer.map(|seat| Computer::new(seat, 1).unwrap());
        series.reduce(Action::Start(LineRules::TIC_TAC_TOE, computer, 10))
    }

    /// Storage with these entries for games 0, 1 and so on.
    fn stored(games: &[&str]) -> Saved {
        let names: Vec<_> = (0..games.len()).map(|id| format!("{}.{id}", saved::GAME)).collect();
        Saved::read(names.clone(), |name| {
            Some(games[names.iter().position(|it| it == name)?].to_owned())
        })
    }

    /// The score as it is shown: X, draws, O.
    fn shown(series: &Series) -> [u32; 3] {
        [Some(Seat::First), None, Some(Seat::Second)]
            .map(|winner| series.score.of(winner, series.game.computer))
    }

    #[test]
    fn the_score_runs_across_games_until_it_is_reset() {
        let drawn = play(start(play(linked(""), X_WINS), None), "a1 b1 c1 b2 a2 c2 b3 a3 c3");

        assert_eq!(shown(&drawn), [1, 1, 0]);
        assert_eq!(drawn.reduce(Action::ResetScore(None)).score, Score::default());
    }

    #[test]
    fn a_loss_to_the_computer_stays_a_loss_in_the_other_seat() {
        let lost = play(linked("computer=X"), X_WINS);

        assert_eq!(shown(&lost), [1, 0, 0]);
        assert_eq!(shown(&start(lost.clone(), Some(Seat::Second))), [0, 0, 1]);
        assert_eq!(shown(&start(lost, None)), [0, 0, 0]);
    }

    #[test]
    fn undoing_a_win_takes_its_point_back() {
        let undone = play(linked(""), X_WINS).reduce(Action::Undo);

        assert_eq!(undone.score, Score::default());
        assert!(undone.is_under_way());
    }

    #[test]
    fn a_game_finished_elsewhere_is_never_in_the_score() {
        let linked = open("moves=a3,a2,b3,b2,c3", &stored(&[FIRST_FORMAT]));

        assert_eq!(shown(&linked), [1, 0, 0]);
        assert_eq!(shown(&linked.reduce(Action::Undo)), [1, 0, 0]);
    }

    #[test]
    fn a_link_where_only_the_computer_has_moved_is_neither_saved_nor_scored() {
        let won = play(linked("computer=X&moves=a1,a2,b1,b2"), "c1");

        assert_eq!((won.is_started, won.score), (false, Score::default()));
        assert!(play(linked("computer=X"), "a1 a2").is_started);
    }

    #[test]
    fn against_the_computer_an_undo_goes_back_to_the_persons_last_turn() {
        let left = |query| {
            let series = linked(query).reduce(Action::Undo);
            assert_eq!(series.thinker(), None);
            series.game.board.piece_count()
        };

        assert_eq!(left("level=1&moves=a1,b1,c1,a2"), 2);
        assert_eq!(left("level=1&moves=a1,b1,c1"), 2);
        assert_eq!(left("computer=X&moves=a1,b1,c1"), 1);
        assert_eq!(left("computer=X&moves=a1"), 1);
    }

    #[test]
    fn a_restart_is_undone_even_after_a_second_one_and_the_computers_first_move() {
        let before = play(linked("computer=X"), "a1 b2 c3");
        let restart = |series: Rc<Series>| play(series.reduce(Action::Restart), "b1");
        let restarted = restart(restart(before.clone()));

        let reloaded = open("", &stored(&[&restarted.game.write(1)]));

        assert!(reloaded.game.is_worth_keeping());
        assert_eq!(reloaded.reduce(Action::Undo).game.board, before.game.board);
    }

    #[test]
    fn a_win_that_comes_back_after_a_restart_counts_once() {
        let back = play(linked(""), X_WINS).reduce(Action::Restart).reduce(Action::Undo);

        assert_eq!(shown(&play(back.reduce(Action::Undo), "c1")), [1, 0, 0]);
    }

    #[test]
    fn a_new_game_takes_the_entry_of_a_finished_one_but_not_of_an_unfinished_one() {
        assert_eq!([X_WINS, "a1"].map(|it| start(play(linked(""), it), None).game.id), [9, 10]);
    }

    #[test]
    fn the_computer_is_saved_with_its_game() {
        let text = "preset=tic-tac-toe&moves=a1,b2&computer=X&level=8&at=5&scored=false";
        let saved = stored(&[text]);
        let pieces = |query| open(query, &saved).game.board.piece_count();

        assert_eq!(open("", &saved).game.write(5), text);
        assert_eq!(open("", &saved).thinker(), Computer::new(Seat::First, 8).ok());
        assert_eq!(["computer=x&level=8", "level=8"].map(pieces), [2, 0]);
        assert_eq!(open("moves=a1", &saved).game.computer, None);
        assert!(matches!(Series::open("level=9", &saved, 9), Err(Obstacle::BadLink(_))));
    }

    #[test]
    fn what_cannot_be_done_changes_nothing() {
        assert_eq!(play(linked(""), "a1 a1"), play(linked(""), "a1"));
        assert_eq!(linked("").reduce(Action::Undo), linked(""));
    }

    #[test]
    fn the_first_format_of_a_saved_game_stays_readable() {
        let (won, opened) = (play(linked(""), X_WINS), open("", &stored(&[FIRST_FORMAT])));
        let lost = "preset=tic-tac-toe&moves=&computer=X&level=1&score=1,2,3&scored=false";

        assert_eq!(opened.game, Game { id: 0, ..won.game.clone() });
        assert_eq!(opened.score, won.score);
        assert_eq!(shown(&open("", &stored(&[lost]))), [2, 1, 3]);
    }

    #[test]
    fn a_link_resumes_the_latest_game_that_fits_it() {
        let saved = stored(&[
            "preset=tic-tac-toe&moves=a1&at=1&scored=false",
            "preset=gomoku&moves=a1&at=3&scored=false",
            "preset=tic-tac-toe&moves=b2&at=2&scored=false",
        ]);
        let id = |query| open(query, &saved).game.id;

        assert_eq!(["", "preset=tic-tac-toe", "saved=0"].map(id), [1, 2, 0]);
        assert_eq!(["preset=connect-four", "moves=b1,b2", "saved=7"].map(id), [9, 9, 9]);
    }

    #[test]
    fn a_tab_follows_its_own_game_and_no_other() {
        let mine = open("", &stored(&["preset=tic-tac-toe&moves=a1&at=1&scored=false"]));
        let saved = stored(&[
            "preset=tic-tac-toe&moves=a1,b2&at=2&scored=false",
            "preset=gomoku&moves=a1&at=3&scored=false",
        ]);

        let mine = mine.reduce(Action::Adopt(saved, String::new()));

        assert_eq!(mine.game.link(), "preset=tic-tac-toe&moves=a1,b2");
    }

    #[test]
    fn a_saved_game_that_is_cut_short_or_impossible_is_damaged() {
        let cuts = (0..FIRST_FORMAT.len()).map(|length| FIRST_FORMAT[..length].to_owned());
        let edits = [FIRST_FORMAT.replace("a2", "a1"), FIRST_FORMAT.replace("preset", "p")];

        for damaged in cuts.chain(edits) {
            let opened = Series::open("", &stored(&[&damaged]), 9);
            assert!(matches!(opened, Err(Obstacle::Damaged(..))), "{damaged}");
        }
        assert!(Series::open("moves=a1", &stored(&["{"]), 9).is_ok());
        assert!(matches!(Series::open("rows=1", &stored(&[]), 9), Err(Obstacle::BadLink(_))));
    }
}
