//! Reads exported events. Each game is an optional header and then its stream.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Deserializer, Value};

use super::{ReadError, Record};
use crate::{BySeat, Game, GameId, PlayerId, Recorded, Seat, Version, reasons};

const FORMAT: u64 = 1;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Header {
    game: Option<GameId>,
    events: i32,
    players: BTreeMap<PlayerId, Option<String>>,
}

/// The file that "Download my data" saves.
#[derive(Deserialize)]
struct PlayerData {
    player: Account,
    games: Vec<ExportedGame>,
}

#[derive(Deserialize)]
struct Account {
    id: PlayerId,
    username: Option<String>,
}

#[derive(Deserialize)]
struct ExportedGame {
    id: GameId,
    events: Vec<Recorded>,
}

#[derive(Default)]
struct Stream {
    header: Header,
    game: Option<Game>,
    last_line: usize,
}

/// `None` stands for a game of another kind.
pub fn read(text: &str) -> Result<Vec<Option<Record>>, ReadError> {
    let mut streams: Vec<Stream> = Vec::new();
    for object in objects(text) {
        let (line, object) = object?;
        let not_event = |_| ReadError::at(line, reasons::RECORD_NOT_EVENT);
        if let Some(format) = object.get("format") {
            if *format != FORMAT {
                return Err(ReadError::at(line, reasons::RECORD_FORMAT.with("value", format)));
            }
            if object.get("games").is_some() {
                streams
                    .extend(of_player(serde_json::from_value(object).map_err(not_event)?, line)?);
                continue;
            }
            let header = serde_json::from_value(object).map_err(not_event)?;
            streams.push(Stream { header, game: None, last_line: line });
            continue;
        }
        let recorded: Recorded = serde_json::from_value(object).map_err(not_event)?;
        let goes_on = |last: &mut Stream| last.game.is_none() || recorded.version != Version::FIRST;
        let mut stream = streams.pop_if(goes_on).unwrap_or_default();
        stream.follow(&recorded, line)?;
        streams.push(stream);
    }
    streams.into_iter().map(Stream::finish).collect()
}

fn of_player(
    PlayerData { player, games }: PlayerData,
    line: usize,
) -> Result<Vec<Stream>, ReadError> {
    let stream = |ExportedGame { id, events }| {
        let header = Header {
            game: Some(id),
            events: 0,
            players: [(player.id, player.username.clone())].into(),
        };
        let mut stream = Stream { header, ..Stream::default() };
        events.iter().try_for_each(|recorded| stream.follow(recorded, line)).map(|()| stream)
    };
    games.into_iter().map(stream).collect()
}

/// Each object with its line. They may be spread over lines, or be the items of an array.
fn objects(text: &str) -> impl Iterator<Item = Result<(usize, Value), ReadError>> {
    let (mut rest, mut line) = (text, 1);
    std::iter::from_fn(move || {
        let start = rest.trim_start_matches(|c: char| c.is_whitespace() || "[],".contains(c));
        line += rest[..rest.len() - start.len()].matches('\n').count();
        let mut values = Deserializer::from_str(start).into_iter();
        let object = values.next()?.map(|object| (line, object));
        let object = object.map_err(|_| ReadError::at(line, reasons::RECORD_BAD_JSON));
        let (taken, left) = start.split_at(values.byte_offset());
        line += taken.matches('\n').count();
        rest = left;
        Some(object)
    })
}

impl Stream {
    fn follow(&mut self, recorded: &Recorded, line: usize) -> Result<(), ReadError> {
        self.last_line = line;
        let followed = match &mut self.game {
            Some(game) => game.evolve(recorded),
            None => Game::begin(recorded).map(|game| self.game = Some(game)),
        };
        followed.map_err(|event| {
            ReadError::at(line, reasons::RECORD_INVALID_EVENT.with("version", event.0))
        })
    }

    fn finish(self) -> Result<Option<Record>, ReadError> {
        let Header { game: id, events, players } = self.header;
        let count = self.game.as_ref().map_or(0, |game| game.version().0);
        let Some(game) = self.game.filter(|_| count >= events) else {
            let refusal = reasons::RECORD_CUT_SHORT.with("expected", events).with("count", count);
            return Err(ReadError::at(self.last_line, refusal));
        };
        let Some(board) = game.board().position() else { return Ok(None) };
        let names = BySeat(Seat::BOTH.map(|seat| players.get(&game.player(seat)?)?.clone()));
        Ok(Some(Record { board: board.as_played(), id, names }))
    }
}
