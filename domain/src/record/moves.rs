//! Reads move text: any tags, then moves with or without their numbers, then perhaps a result.

use std::cmp::Reverse;

use super::tokens::{self, Token};
use super::{ReadError, Record, tags};
use crate::{BySeat, Move, Position, Preset, Refusal, reasons, text};

/// A word or a tag's value, with its line.
type Placed<T> = (usize, T);

/// One game's part of the text.
#[derive(Default)]
struct GameText<'a> {
    tags: Vec<(&'a str, Placed<String>)>,
    words: Vec<Placed<&'a str>>,
    result: Option<Placed<&'static str>>,
}

enum Entry {
    Number(i32),
    Move(String),
}

/// `None` stands for a game of another kind.
pub fn read(text: &str, likely: &Position) -> Result<Vec<Option<Record>>, ReadError> {
    let mut games: Vec<GameText> = Vec::new();
    for (line, token) in tokens::split(text)? {
        let mut game = games.pop_if(|last| last.takes(&token)).unwrap_or_default();
        match token {
            Token::Tag { name, value } => game.tags.push((name, (line, value))),
            Token::Word(word) => match tags::read_result(word) {
                Some(result) => game.result = Some((line, result)),
                None => game.words.push((line, word)),
            },
        }
        games.push(game);
    }
    let is_game = |game: &&GameText| !game.words.is_empty() || game.tag("Rules").is_some();
    games.iter().filter(is_game).map(|game| game.read(likely)).collect()
}

impl GameText<'_> {
    /// Whether a token belongs to this game, and does not begin the next.
    fn takes(&self, token: &Token) -> bool {
        self.result.is_none() && (self.words.is_empty() || matches!(token, Token::Word(_)))
    }

    fn tag(&self, name: &str) -> Option<&Placed<String>> {
        self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    fn read(&self, likely: &Position) -> Result<Option<Record>, ReadError> {
        let entries = entries(&self.words);
        let start = match self.tag("Rules").or_else(|| self.tag("Variant")) {
            Some((line, value)) => {
                tags::read_rules(value).map_err(|why| ReadError::at(*line, why))?
            }
            None => guess_start(&entries, likely),
        };
        let Some(start) = start else { return Ok(None) };
        let board = play(&entries, start)?;
        self.check_result(&board)?;
        let value = |name| self.tag(name).map(|(_, value)| value.clone());
        let id = value("Game").and_then(|id| id.parse().ok());
        Ok(Some(Record { board, id, names: BySeat(["First", "Second"].map(value)) }))
    }

    /// Any result may follow moves that leave the game open, since a player can resign.
    fn check_result(&self, board: &Position) -> Result<(), ReadError> {
        let tagged =
            self.tag("Result").and_then(|(line, it)| Some((*line, tags::read_result(it)?)));
        let actual = tags::result(board.outcome());
        for (line, claimed) in self.result.into_iter().chain(tagged) {
            if claimed != actual && ![claimed, actual].contains(&tags::UNFINISHED) {
                let refusal = reasons::RECORD_RESULT.with("text", claimed).with("actual", actual);
                return Err(ReadError::at(line, refusal));
            }
        }
        Ok(())
    }
}

/// Tells move numbers from moves, and joins the halves of `(2, R)`.
fn entries(words: &[Placed<&str>]) -> Vec<Placed<Entry>> {
    let is_table = is_numbered_table(words);
    let mut entries = Vec::new();
    for (index, &(line, word)) in words.iter().enumerate() {
        let starts_line = index == 0 || words[index - 1].0 != line;
        let (number, rest) = match split_number(word) {
            _ if is_table && starts_line => (text::number(word), ""),
            // The full stop of a sentence does not make a number of its last move.
            Some((_, "")) if index + 1 == words.len() && !entries.iter().any(is_number) => {
                (None, word)
            }
            Some((number, rest)) => (Some(number), rest),
            None => (None, word),
        };
        entries.extend(number.map(|number| (line, Entry::Number(number))));
        let rest = rest.trim_matches(['.', '…', '!', '?', '#', '+']);
        match entries.last_mut() {
            Some((_, Entry::Move(row))) if is_side(rest) || rest == ")" => {
                *row = format!("{row} {rest}");
            }
            _ if rest.is_empty() => {}
            _ => entries.push((line, Entry::Move(rest.into()))),
        }
    }
    entries
}

fn is_number((_, entry): &Placed<Entry>) -> bool {
    matches!(entry, Entry::Number(_))
}

fn is_side(word: &str) -> bool {
    let word = word.trim_end_matches(')');
    ["l", "r", "left", "right"].iter().any(|side| side.eq_ignore_ascii_case(word))
}

/// The number of `3.`, `3)`, `3:` or `3.b2`, and what follows it.
fn split_number(word: &str) -> Option<(i32, &str)> {
    let (digits, rest) = word.split_once(['.', '…', ')', ':'])?;
    Some((text::number(digits)?, rest.trim_start_matches('.')))
}

/// Whether the lines begin with a bare 1, 2, 3 and so on, as when a move list is copied.
fn is_numbered_table(words: &[Placed<&str>]) -> bool {
    let rows: Vec<_> = words.chunk_by(|a, b| a.0 == b.0).collect();
    let is_numbered = |(number, row): (i32, &&[Placed<&str>])| {
        text::number(row[0].1) == Some(number) && row.get(1).is_some_and(|(_, it)| !is_side(it))
    };
    rows.len() > 1 && (1..).zip(&rows).all(is_numbered)
}

/// The starting position of the rules under which the most words begin with a move on the board.
///
/// Ties go to `likely`, and then to the game that allows the first two moves among the fewest:
/// `f5 d6` could be Gomoku, but a game with four possible first moves is a better guess.
fn guess_start(entries: &[Placed<Entry>], likely: &Position) -> Option<Position> {
    let words = entries.iter().filter_map(|(_, entry)| match entry {
        Entry::Move(word) => Some(word.as_str()),
        Entry::Number(_) => None,
    });
    let likelihood = |start: &Position| {
        let fits = |written: &&str| match start.read_move(written) {
            Ok(Move::Place(cell)) => start.area().contains(cell),
            other => other.is_ok(),
        };
        let starts_well = |word: &&str| start.split_moves(word).first().is_none_or(fits);
        let fitting = words.clone().filter(starts_well).count();
        let mut board = start.clone();
        let mut opening = words.clone().flat_map(|word| start.split_moves(word)).take(2);
        let is_legal = opening.all(|written| play_written(&mut board, written).is_ok());
        let choices = is_legal.then(|| Reverse(start.playable_cells().len()));
        (fitting, start.rules() == likely.rules(), choices)
    };
    // Reversed, because `max_by_key` returns the last of equals.
    let rules = Preset::ALL.into_iter().rev().map(Preset::rules).chain([likely.rules()]);
    rules.filter_map(|rules| Position::new(&rules)).max_by_key(likelihood)
}

fn play(entries: &[Placed<Entry>], mut board: Position) -> Result<Position, ReadError> {
    let (mut numbers_each_move, mut passes) = (false, 0);
    for (line, entry) in entries {
        match entry {
            &Entry::Number(number) => {
                let played = board.history().len() as i32;
                numbers_each_move |= (played, number) == (1, 2);
                let after = |plies| 1 + if numbers_each_move { plies } else { plies / 2 };
                // Some writers count a pass as a move, and some do not.
                if !(after(played)..=after(played + passes)).contains(&number) {
                    let refusal = reasons::RECORD_NUMBER.with("value", number);
                    return Err(ReadError::at(*line, refusal.with("expected", after(played))));
                }
            }
            Entry::Move(word) => {
                for written in board.split_moves(word) {
                    let move_number = Some(board.history().len() + 1);
                    play_written(&mut board, written).map_err(|refusal| ReadError {
                        move_number,
                        ..ReadError::at(*line, refusal)
                    })?;
                    passes += i32::from(board.passed().is_some());
                }
            }
        }
    }
    Ok(board)
}

fn play_written(board: &mut Position, written: &str) -> Result<(), Refusal> {
    // An open parenthesis begins a variation, whose moves must not be taken for the game's.
    reasons::RECORD_SIDE_LINE.when(written.starts_with('(') && !written.ends_with(')'))?;
    let play = board.read_move(written)?;
    board.play(&play).map(drop)
}
