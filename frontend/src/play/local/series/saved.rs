//! The stored form of the games on this device, and of their score.
//!
//! Each game is an entry of its own, so that playing one never writes over another.

use domain::{Computer, Seat};

use crate::{
    games::grid::{
        GridBoard,
        link::{self, LinkError, Query, occupant},
    },
    play::{
        local::state::{Store, number_in, numbered},
        opponent_field::usual_computer,
    },
};

/// A kind of grid game, as an entry offers it.
#[derive(Debug, PartialEq)]
pub struct Kind {
    /// For a link that names no rules.
    pub default_board: GridBoard,
    /// The name of a game's entry in storage, before its number.
    pub game_key: &'static str,
    pub score_key: &'static str,
}

impl Kind {
    pub fn entry_name(&self, game: &Game) -> String {
        numbered(self.game_key, game.id)
    }
}

/// Draws, wins of the first seat and of the second between two people. Then draws, wins and losses against the
/// computer, whichever seat it had.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score([u32; 6]);

impl Score {
    /// The wins of whoever is in a seat, or the draws, with this opponent.
    pub fn of(self, winner: Option<Seat>, computer: Option<Computer>) -> u32 {
        self.0[Self::index(winner, computer)]
    }

    pub fn add(&mut self, winner: Option<Seat>, computer: Option<Computer>, games: i32) {
        let count = &mut self.0[Self::index(winner, computer)];
        *count = count.saturating_add_signed(games);
    }

    /// The score with nothing counted for this opponent.
    pub fn without(mut self, computer: Option<Computer>) -> Self {
        let draws = Self::index(None, computer);
        self.0[draws..draws + 3].fill(0);
        self
    }

    pub fn write(self) -> String {
        let [draws, first, second, even, won, lost] = self.0;
        format!("score={draws},{first},{second}&againstComputer={even},{won},{lost}")
    }

    fn read(text: &str) -> Result<Self, LinkError> {
        let [draws, first, second] = counts(text, "score")?;
        let [even, won, lost] = counts(text, "againstComputer")?;
        Ok(Self([draws, first, second, even, won, lost]))
    }

    /// The first format kept the score by seat, in the entry of its only game.
    fn read_from_game(text: &str, computer: Option<Computer>) -> Option<Self> {
        let mut score = Self::default();
        let winners = [None, Some(Seat::First), Some(Seat::Second)];
        for (winner, count) in winners.into_iter().zip(counts(text, "score").ok()?) {
            score.0[Self::index(winner, computer)] = count;
        }
        Some(score)
    }

    fn index(winner: Option<Seat>, computer: Option<Computer>) -> usize {
        match computer {
            None => winner.map_or(0, |seat| 1 + seat as usize),
            Some(computer) => winner.map_or(3, |seat| 4 + usize::from(seat == computer.seat)),
        }
    }
}

fn counts(text: &str, name: &'static str) -> Result<[u32; 3], LinkError> {
    let counts = Query(text).list(name, |games| games.parse().ok())?;
    counts.and_then(|counts| counts.try_into().ok()).ok_or(LinkError::Missing(name))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub id: u32,
    pub board: GridBoard,
    pub computer: Option<Computer>,
    /// Whether this board's result is in the score. That of a game finished elsewhere is not.
    pub scored: bool,
    /// The board that Restart cleared, and its `scored`.
    pub before_restart: Option<(GridBoard, bool)>,
}

impl Game {
    pub fn new(id: u32, board: GridBoard, computer: Option<Computer>) -> Self {
        Self { id, board, computer, scored: false, before_restart: None }
    }

    /// The game's link and a few more values. A second line has the board before a restart.
    pub fn write(&self, played_at: u32) -> String {
        let mut text = format!("{}&at={played_at}&scored={}", self.link(), self.scored);
        if let Some((board, scored)) = &self.before_restart {
            text += &format!("\n{}&scored={scored}", link::of_game(board));
        }
        text
    }

    fn read(kind: &Kind, id: u32, text: &str) -> Result<(Self, u32), LinkError> {
        let (line, second_line) = text.split_once('\n').unzip();
        let line = Query(line.unwrap_or(text));
        let (board, scored) = read_board(kind, line)?;
        let before_restart = second_line.map(|line| read_board(kind, Query(line))).transpose()?;
        let played_at = line.value("at", |seconds| seconds.parse().ok())?.unwrap_or(0);
        Ok((Self { id, board, computer: read_computer(line)?, scored, before_restart }, played_at))
    }

    /// The query of an address that opens this game with its opponent, on any device.
    pub fn link(&self) -> String {
        link::of_game(&self.board) + &self.opponent()
    }

    /// The address of this saved game. It names the rules, so that the right board is prerendered.
    pub fn address(&self) -> String {
        format!("/game?{}{}&saved={}", self.board.rules_link(), self.opponent(), self.id)
    }

    fn opponent(&self) -> String {
        let words = |it: Computer| format!("&computer={}&level={}", it.seat.symbol(), it.level());
        self.computer.map(words).unwrap_or_default()
    }

    /// How many moves came before a person's last. `None` when no person has moved.
    pub fn last_turn(&self) -> Option<usize> {
        let computer = self.computer.map(|computer| computer.seat);
        self.board.history().iter().rposition(|piece| Some(piece.seat) != computer)
    }

    pub fn is_unfinished(&self) -> bool {
        self.board.turn().is_some() && self.last_turn().is_some()
    }

    /// Whether it stays in storage when another game is played.
    pub fn is_worth_keeping(&self) -> bool {
        self.is_unfinished()
            || self.before_restart.as_ref().is_some_and(|(board, _)| board.turn().is_some())
    }
}

fn read_board(kind: &Kind, line: Query) -> Result<(GridBoard, bool), LinkError> {
    // It is written last, so a value that was cut short lacks it.
    let scored =
        line.value("scored", |text| text.parse().ok())?.ok_or(LinkError::Missing("scored"))?;
    if !line.names_rules() {
        return Err(LinkError::Missing("preset"));
    }
    Ok((line.game(&kind.default_board)?, scored))
}

/// Everything that storage holds for one kind of game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Saved {
    /// The latest first, each with the Unix time of its last change, or 0 if that is unknown.
    pub games: Vec<(Game, u32)>,
    pub score: Score,
    /// The name of an entry that cannot be read, and why.
    pub damage: Option<(String, LinkError)>,
}

impl Saved {
    pub fn read(kind: &Kind, store: &dyn Store) -> Self {
        let mut saved = Self::default();
        for name in store.names() {
            let Some(id) = number_in(&name, kind.game_key) else { continue };
            let Some(text) = store.read(&name) else { continue };
            match Game::read(kind, id, &text) {
                Ok((game, played_at)) => {
                    saved.score =
                        Score::read_from_game(&text, game.computer).unwrap_or(saved.score);
                    let place = saved.games.iter().filter(|(_, at)| *at > played_at).count();
                    saved.games.insert(place, (game, played_at));
                }
                Err(error) => saved.damage = Some((name, error)),
            }
        }
        match store.read(kind.score_key).as_deref().map(Score::read) {
            Some(Ok(score)) => saved.score = score,
            Some(Err(error)) => saved.damage = Some((kind.score_key.into(), error)),
            None => {}
        }
        saved
    }

    /// The latest game that passes the test.
    pub fn find(&self, test: impl Fn(&Game) -> bool) -> Option<&Game> {
        self.games.iter().map(|(game, _)| game).find(|game| test(game))
    }
}

/// The computer, if `level` or `computer` asks for it. The one that is omitted has its usual value.
pub fn read_computer(query: Query) -> Result<Option<Computer>, LinkError> {
    let seat = query.value("computer", |text| occupant(text)?)?;
    let level = query.value("level", |text| text.parse().ok())?;
    let Some(usual) = usual_computer().filter(|_| seat.is_some() || level.is_some()) else {
        return Ok(None);
    };
    Ok(Some(Computer::new(seat.unwrap_or(usual.seat), level.unwrap_or(usual.level().into()))?))
}
