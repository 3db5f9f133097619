//! Reads move text: any tags, then moves with or without their numbers, then perhaps a result.

use super::tokens::{self, Token};
use super::{Fault, Record, tags};
use crate::line::{LineBoard, LineRules, Placement};
use crate::{BySeat, Move, Preset, Refusal, reasons, text};

/// A word or a tag's value, with its line.
type Placed<T> = (usize, T);

/// One game's part of the text.
#[derive(Default)]
struct Sheet<'a> {
    tags: Vec<(&'a str, Placed<String>)>,
    words: Vec<Placed<&'a str>>,
    result: Option<Placed<&'static str>>,
}

enum Entry {
    Number(i32),
    Move(String),
}

/// `None` stands for a game of another kind.
pub fn read(text: &str, likely: LineRules) -> Result<Vec<Option<Record>>, Fault> {
    let mut sheets: Vec<Sheet> = Vec::new();
    for (line, token) in tokens::split(text)? {
        let mut sheet = sheets.pop_if(|last| last.takes(&token)).unwrap_or_default();
        match token {
            Token::Tag { name, value } => sheet.tags.push((name, (line, value))),
            Token::Word(word) => match tags::read_result(word) {
                Some(result) => sheet.result = Some((line, result)),
                None => sheet.words.push((line, word)),
            },
        }
        sheets.push(sheet);
    }
    let is_game = |sheet: &&Sheet| !sheet.words.is_empty() || sheet.tag("Rules").is_some();
    sheets.iter().filter(is_game).map(|sheet| sheet.read(likely)).collect()
}

impl Sheet<'_> {
    /// Whether a token belongs to this game, and does not begin the next.
    fn takes(&self, token: &Token) -> bool {
        self.result.is_none() && (self.words.is_empty() || matches!(token, Token::Word(_)))
    }

    fn tag(&self, name: &str) -> Option<&Placed<String>> {
        self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    fn read(&self, likely: LineRules) -> Result<Option<Record>, Fault> {
        let entries = entries(&self.words);
        let rules = match self.tag("Rules").or_else(|| self.tag("Variant")) {
            Some((line, value)) => tags::read_rules(value).map_err(|why| Fault::at(*line, why))?,
            None => Some(guess_rules(&entries, likely)),
        };
        let Some(rules) = rules else { return Ok(None) };
        let board = play(&entries, rules)?;
        self.check_result(&board)?;
        let value = |name| self.tag(name).map(|(_, value)| value.clone());
        let id = value("Game").and_then(|id| id.parse().ok());
        Ok(Some(Record { board, id, names: BySeat(["First", "Second"].map(value)) }))
    }

    /// Any result may follow moves that leave the game open, since a player can resign.
    fn check_result(&self, board: &LineBoard) -> Result<(), Fault> {
        let tagged =
            self.tag("Result").and_then(|(line, it)| Some((*line, tags::read_result(it)?)));
        let actual = tags::result(board.outcome());
        for (line, claimed) in self.result.into_iter().chain(tagged) {
            if claimed != actual && ![claimed, actual].contains(&tags::UNFINISHED) {
                let refusal = reasons::RECORD_RESULT.with("text", claimed).with("actual", actual);
                return Err(Fault::at(line, refusal));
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

/// The rules under which the most moves are written rightly and are on the board.
fn guess_rules(entries: &[Placed<Entry>], likely: LineRules) -> LineRules {
    let fitting = |rules: &LineRules| {
        let fits = |written: &&str| match rules.read_move(written) {
            Ok(Move::Place(cell)) => rules.contains(cell),
            other => other.is_ok(),
        };
        let moves = entries.iter().filter_map(|(_, entry)| match entry {
            Entry::Move(written) => Some(written.as_str()),
            Entry::Number(_) => None,
        });
        moves.filter(|word| single_moves(word, *rules).iter().all(fits)).count()
    };
    // Of equals, the last wins.
    let presets = Preset::ALL.into_iter().rev().filter_map(Preset::line_rules);
    presets.chain([likely]).max_by_key(fitting).unwrap_or(likely)
}

fn play(entries: &[Placed<Entry>], rules: LineRules) -> Result<LineBoard, Fault> {
    let mut board = LineBoard::new(rules);
    let mut numbers_each_move = false;
    for (line, entry) in entries {
        let fault = |board: &LineBoard, refusal| Fault {
            move_number: Some(board.piece_count() + 1),
            ..Fault::at(*line, refusal)
        };
        match entry {
            &Entry::Number(number) => {
                let played = board.piece_count() as i32;
                numbers_each_move |= (played, number) == (1, 2);
                let expected = 1 + if numbers_each_move { played } else { played / 2 };
                if number != expected {
                    let refusal = reasons::RECORD_NUMBER.with("value", number);
                    return Err(Fault::at(*line, refusal.with("expected", expected)));
                }
            }
            Entry::Move(written) => {
                for written in single_moves(written, rules) {
                    let played = read_move(written, rules).and_then(|play| board.play(&play));
                    played.map_err(|refusal| fault(&board, refusal))?;
                }
            }
        }
    }
    Ok(board)
}

/// Where each column is one digit, people write a whole game as one word: `4455`.
fn single_moves(word: &str, rules: LineRules) -> Vec<&str> {
    let is_run = rules.placement() == Placement::Drop
        && rules.columns() < 10
        && word.chars().all(char::is_numeric);
    if is_run { word.split_inclusive(char::is_numeric).collect() } else { vec![word] }
}

/// A parenthesis that stays open begins a side line, whose moves must not pass for the game's.
fn read_move(written: &str, rules: LineRules) -> Result<Move, Refusal> {
    if written.starts_with('(') && !written.ends_with(')') {
        return Err(reasons::RECORD_SIDE_LINE.into());
    }
    rules.read_move(written)
}
