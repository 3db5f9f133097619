//! A run of grid games on this device, with its score.

use std::{mem, rc::Rc};

use domain::{Computer, Move};

use super::saved::{Game, Kind, Saved, Score, read_computer};
use crate::{
    games::grid::{
        GridBoard,
        link::{LinkError, Query},
    },
    play::{
        local::state::{Change, Entry, LocalGame, Store},
        usage::Progress,
    },
};

/// The game in this tab and the score so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub kind: Rc<Kind>,
    pub game: Game,
    pub score: Score,
    /// The query that the game came from, until a person plays it here. Such a game is neither
    /// saved nor scored, even if the computer moves.
    link: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum OpenError {
    BadLink(LinkError),
    /// With the name of the entry in storage.
    Damaged(String, LinkError),
}

impl Series {
    /// The game for an address with this query. A link without a position resumes the saved game
    /// that it names, or else the latest with the rules and the opponent that it names.
    pub fn open(
        kind: Rc<Kind>,
        query: &str,
        store: &dyn Store,
        unused_id: u32,
    ) -> Result<Self, OpenError> {
        let (link, saved) = (Query(query), Saved::read(&kind, store));
        let linked = link.game(&kind.default_board).map_err(OpenError::BadLink)?;
        let computer = read_computer(link).map_err(OpenError::BadLink)?;
        let id = link.value("saved", |id| id.parse::<u32>().ok()).map_err(OpenError::BadLink)?;
        let is_for_two = link
            .value("players", |count| (count == "2").then_some(()))
            .map_err(OpenError::BadLink)?
            .is_some();
        let fits = |game: &Game| {
            (!link.names_rules() || game.board.rules_link() == linked.rules_link())
                && (computer.is_none() && !is_for_two || game.computer == computer)
        };
        let resumed = match saved.damage.clone() {
            _ if link.names_position() => None,
            Some((name, error)) => return Err(OpenError::Damaged(name, error)),
            None => saved.find(|game| id.map_or_else(|| fits(game), |id| game.id == id)),
        };
        Ok(Self {
            link: resumed.is_none().then(|| query.into()),
            game: resumed.cloned().unwrap_or_else(|| Game::new(unused_id, linked, computer)),
            score: saved.score,
            kind,
        })
    }

    /// The series with a new game, which takes this one's entry in storage unless it is unfinished.
    pub fn next(&self, board: GridBoard, computer: Option<Computer>, unused_id: u32) -> Self {
        let id = if self.game.is_unfinished() { unused_id } else { self.game.id };
        Self { game: Game::new(id, board, computer), link: None, ..self.clone() }
    }

    pub fn computer_to_move(&self) -> Option<Computer> {
        self.game.computer.filter(|computer| self.game.board.turn() == Some(computer.seat))
    }

    pub fn can_undo(&self) -> bool {
        self.has_moves() || self.game.before_restart.is_some()
    }

    pub fn is_under_way(&self) -> bool {
        self.game.board.move_count() > 0 && self.game.board.turn().is_some()
    }
}

impl LocalGame for Series {
    type Move = Move;

    fn play(&mut self, play: Move) -> Option<()> {
        if self.computer_to_move().is_none() {
            self.link = None;
        }
        let game = &mut self.game;
        game.board.play(&play).ok()?;
        if let Some(outcome) = game.board.outcome().filter(|_| self.link.is_none()) {
            self.score.add(outcome.winner, game.computer, 1);
            (game.scored, game.before_restart) = (true, None);
        }
        Some(())
    }

    fn has_moves(&self) -> bool {
        self.game.last_turn().is_some()
    }

    fn take_back(&mut self) -> Option<()> {
        let game = &mut self.game;
        let earlier = game.board.after_moves(game.last_turn()?);
        if let Some(outcome) = game.board.outcome().filter(|_| game.scored) {
            self.score.add(outcome.winner, game.computer, -1);
        }
        (game.board, game.scored, self.link) = (earlier, false, None);
        Some(())
    }

    fn restart(&mut self) {
        // A second press, with nothing played since the first, must not lose the game.
        let is_worth_keeping = self.has_moves() || self.game.board.has_custom_start();
        let (restarted, game) = (self.game.board.restarted(), &mut self.game);
        let before = (mem::replace(&mut game.board, restarted), mem::take(&mut game.scored));
        if is_worth_keeping {
            game.before_restart = Some(before);
        }
        self.link = None;
    }

    fn restore(&mut self) -> Option<()> {
        (self.game.board, self.game.scored) = self.game.before_restart.take()?;
        Some(())
    }

    fn save(&self, _: Change, store: &dyn Store, mut now: u32) -> Vec<Entry> {
        if self.link.is_some() {
            return Vec::new();
        }
        let Self { kind, game, score, .. } = self;
        let mut entries = vec![(kind.score_key.into(), Some(score.write()))];
        for (other, at) in Saved::read(kind, store).games.iter().filter(|it| it.0.id != game.id) {
            // This game must be the latest, even within one second or after the clock is set back.
            now = now.max(at.saturating_add(1));
            if !other.is_worth_keeping() {
                entries.push((kind.entry_name(other), None));
            }
        }
        entries.push((kind.entry_name(game), Some(game.write(now))));
        entries
    }

    /// A tab follows its own game. One that has none yet shows what a reload would.
    fn sync(&mut self, _: Option<&str>, store: &dyn Store) -> Option<Change> {
        let saved = Saved::read(&self.kind, store);
        let theirs = match &self.link {
            None => saved.find(|game| game.id == self.game.id).cloned(),
            Some(query) => {
                let reopened = Self::open(self.kind.clone(), query, store, self.game.id).ok();
                reopened.filter(|it| it.link.is_none()).map(|it| it.game)
            }
        };
        let theirs = theirs.filter(|game| *game != self.game);
        let has_changed = theirs.is_some() || saved.score != self.score;
        if let Some(game) = theirs {
            (self.game, self.link) = (game, None);
        }
        self.score = saved.score;
        has_changed.then_some(Change::Opened)
    }

    /// Without storage, the address itself carries the game through a reload.
    fn address(&self, is_saved: bool) -> Option<String> {
        let game = self.link.is_none().then_some(&self.game)?;
        Some(if is_saved { game.address() } else { format!("/game?{}", game.link()) })
    }

    fn progress(&self) -> Progress {
        Progress::new(!self.game.board.history().is_empty(), self.game.board.outcome())
    }
}

#[cfg(test)]
mod tests {
    use domain::Seat;
    use yew::Reducible;

    use super::*;
    use crate::{
        games::line::default_board,
        play::local::state::{Action, LocalState},
    };

    type State = Rc<LocalState<Series>>;

    const X_WINS: &str = "a1 a2 b1 b2 c1";
    const FIRST_FORMAT: &str = "preset=tic-tac-toe&moves=a1,a2,b1,b2,c1&score=0,1,0&scored=true";

    fn play(state: State, moves: &str) -> State {
        let read = |text| Action::Play(default_board().read_move(text).unwrap());
        moves.split(' ').map(read).fold(state, Reducible::reduce)
    }

    fn try_open(query: &str, store: &dyn Store) -> Result<Series, OpenError> {
        let kind = Kind { default_board: default_board(), game_key: "game", score_key: "score" };
        Series::open(kind.into(), query, store, 9)
    }

    fn open(query: &str, store: &dyn Store) -> State {
        LocalState::opened(try_open(query, store).unwrap()).into()
    }

    fn linked(query: &str) -> State {
        open(query, &stored(&[]))
    }

    fn start(state: State, computer: Option<Seat>) -> State {
        let computer = computer.map(|seat| Computer::new(seat, 1).unwrap());
        let next = state.next(default_board(), computer, 10);
        state.reduce(Action::Replace(next))
    }

    /// Storage with these entries for games 0, 1 and so on.
    fn stored(games: &[&str]) -> Vec<Entry> {
        games.iter().zip(0..).map(|(&text, id)| (format!("game.{id}"), Some(text.into()))).collect()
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
        assert_eq!(drawn.score.without(None), Score::default());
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

        assert_eq!(
            (won.save(Change::Played, &stored(&[]), 1), won.score),
            (Vec::new(), Score::default())
        );
        assert_eq!(play(linked("computer=X"), "a1 a2").link, None);
    }

    #[test]
    fn against_the_computer_an_undo_goes_back_to_the_persons_last_turn() {
        let left = |query| {
            let series = linked(query).reduce(Action::Undo);
            assert_eq!(series.computer_to_move(), None);
            series.game.board.move_count()
        };

        assert_eq!(left("level=1&moves=a1,b1,c1,a2"), 2);
        assert_eq!(left("level=1&moves=a1,b1,c1"), 2);
        assert_eq!(left("computer=X&moves=a1,b1,c1"), 1);
        assert_eq!(left("computer=X&moves=a1"), 1);
    }

    #[test]
    fn a_restart_is_undone_even_after_a_second_one_and_the_computers_first_move() {
        let before = play(linked("computer=X"), "a1 b2 c3");
        let restart = |series: State| play(series.reduce(Action::Restart), "b1");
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
        let pieces = |query| open(query, &saved).game.board.move_count();

        assert_eq!(open("", &saved).game.write(5), text);
        assert_eq!(open("", &saved).computer_to_move(), Computer::new(Seat::First, 8).ok());
        assert_eq!(["computer=x&level=8", "level=8"].map(pieces), [2, 0]);
        assert_eq!(open("moves=a1", &saved).game.computer, None);
        assert!(matches!(try_open("level=9", &saved), Err(OpenError::BadLink(_))));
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
    fn saving_makes_a_game_the_latest_and_removes_the_finished_ones() {
        let store = stored(&[FIRST_FORMAT, "preset=gomoku&moves=a1&at=7&scored=false"]);
        let state = play(open("moves=a1", &store), "b2");

        let entries = state.save(state.last_change, &store, 1);

        assert_eq!(entries.names(), ["score", "game", "game.9"]);
        assert_eq!(entries.read("game"), None);
        assert_eq!(
            entries.read("game.9").unwrap(),
            "preset=tic-tac-toe&moves=a1,b2&at=8&scored=false"
        );
    }

    #[test]
    fn a_tab_follows_its_own_game_and_no_other() {
        let mine = open("", &stored(&["preset=tic-tac-toe&moves=a1&at=1&scored=false"]));
        let saved = stored(&[
            "preset=tic-tac-toe&moves=a1,b2&at=2&scored=false",
            "preset=gomoku&moves=a1&at=3&scored=false",
        ]);

        let mine = mine.reduce(Action::Sync(None, Rc::new(saved)));

        assert_eq!(mine.game.link(), "preset=tic-tac-toe&moves=a1,b2");
    }

    #[test]
    fn a_saved_game_that_is_cut_short_or_impossible_is_damaged() {
        let cuts = (0..FIRST_FORMAT.len()).map(|length| FIRST_FORMAT[..length].to_owned());
        let edits = [FIRST_FORMAT.replace("a2", "a1"), FIRST_FORMAT.replace("preset", "p")];

        for damaged in cuts.chain(edits) {
            let opened = try_open("", &stored(&[&damaged]));
            assert!(matches!(opened, Err(OpenError::Damaged(..))), "{damaged}");
        }
        assert!(try_open("moves=a1", &stored(&["{"])).is_ok());
        assert!(matches!(try_open("rows=1", &stored(&[])), Err(OpenError::BadLink(_))));
    }
}
