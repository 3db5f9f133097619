//! The `tallies` table: running counts of results, so that a record or an opening is read in the
//! same time however many games lie behind it. Derived from the log.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use domain::line::Piece;
use domain::{Board, Cell, Game, PlayerId, Preset, Seat, Visibility};
use sea_orm::{ConnectionTrait, Statement, Value};

use super::bulk::{self, Insert, Rows};
use super::{IDS_PER_STATEMENT, Store};
use crate::error::Result;

/// How many moves of each game the explorer keeps. It is part of the stored format.
pub const OPENING_DEPTH: usize = 8;
/// Each node adds to one of this many rows for a key, so nodes rarely wait for each other's locks.
pub(super) const LANES: i32 = 8;
/// The topic of players' records. An opening's topic is its preset.
const RECORD: &str = "record";
/// An opening's item is its cell's row times this, plus its column.
const ROW: i32 = 100;

const INSERT: Insert = Insert {
    table: "tallies",
    columns: &[
        ("topic", "text"),
        ("subject", "bigint"),
        ("item", "integer"),
        ("lane", "integer"),
        ("wins", "bigint"),
        ("draws", "bigint"),
        ("losses", "bigint"),
    ],
    select: "*",
    on_conflict: "ON CONFLICT (topic, subject, item, lane) DO UPDATE SET
        wins = tallies.wins + excluded.wins, draws = tallies.draws + excluded.draws,
        losses = tallies.losses + excluded.losses",
};

/// How games ended: for a player, or for the first seat in an opening.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Record {
    pub wins: i64,
    pub draws: i64,
    pub losses: i64,
}

impl Record {
    fn of(seat: Seat, winner: Option<Seat>) -> Self {
        let count = |result| i64::from(winner == result);
        Self { wins: count(Some(seat)), draws: count(None), losses: count(Some(seat.other())) }
    }

    pub const fn games(self) -> i64 {
        self.wins + self.draws + self.losses
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    topic: Cow<'static, str>,
    /// A player, or a position.
    subject: i64,
    item: i32,
}

/// Counts to add. They are kept in order, in which every node then takes its locks.
#[derive(Default)]
pub struct Tallies(BTreeMap<Key, Record>);

impl Tallies {
    /// Adds a game, unless it is unfinished, aborted or private.
    pub fn count(&mut self, game: &Game) {
        let is_private = game.settings().visibility == Visibility::Private;
        let Some(outcome) = game.outcome().filter(|it| !it.is_aborted() && !is_private) else {
            return;
        };
        for seat in Seat::BOTH {
            let leaver = outcome.charged_to.filter(|_| outcome.winner == Some(seat.other()));
            if let Some(player) = leaver.or(game.player(seat)) {
                let key = Key { topic: RECORD.into(), subject: player.bits(), item: 0 };
                self.add(key, Record::of(seat, outcome.winner), 1);
            }
        }
        if let (Some(preset), Board::Line(board)) = (game.settings().preset, game.board()) {
            let pieces = board.history();
            for (played, Piece { cell, .. }) in pieces.iter().enumerate().take(OPENING_DEPTH) {
                let (subject, item) = (position(&pieces[..played]), cell.row * ROW + cell.column);
                let key = Key { topic: preset.slug().into(), subject, item };
                self.add(key, Record::of(Seat::First, outcome.winner), 1);
            }
        }
    }

    pub fn include(&mut self, other: &Self) {
        other.0.iter().for_each(|(key, record)| self.add(key.clone(), *record, 1));
    }

    /// Takes away what is stored. What remains is what the table lacks.
    pub(super) async fn subtract_stored(&mut self, db: &impl ConnectionTrait) -> Result<()> {
        let mut last: [Value; 4] = ["".into(), i64::MIN.into(), 0.into(), 0.into()];
        loop {
            let select = "SELECT topic, subject, item, lane, wins, draws, losses FROM tallies
                WHERE (topic, subject, item, lane) > ($1, $2, $3, $4) ORDER BY 1, 2, 3, 4 LIMIT 10000";
            let select =
                Statement::from_sql_and_values(db.get_database_backend(), select, last.clone());
            let rows = db.query_all_raw(select).await?;
            if rows.is_empty() {
                self.0.retain(|_, record| *record != Record::default());
                return Ok(());
            }
            for row in rows {
                let (topic, subject, item, lane, wins, draws, losses): (
                    String,
                    i64,
                    i32,
                    i32,
                    _,
                    _,
                    _,
                ) = row.try_get_many_by_index()?;
                last = [topic.clone().into(), subject.into(), item.into(), lane.into()];
                let key = Key { topic: topic.into(), subject, item };
                self.add(key, Record { wins, draws, losses }, -1);
            }
        }
    }

    pub fn key_count(&self) -> usize {
        self.0.len()
    }

    pub(super) fn rows(&self, lane: i32) -> Rows {
        INSERT.rows(self.0.iter().map(|entry| row(entry, lane)))
    }

    fn add(&mut self, key: Key, record: Record, times: i64) {
        let sum = self.0.entry(key).or_default();
        sum.wins += times * record.wins;
        sum.draws += times * record.draws;
        sum.losses += times * record.losses;
    }
}

fn row((key, record): (&Key, &Record), lane: i32) -> [Value; 7] {
    let Record { wins, draws, losses } = *record;
    let (topic, subject, item) = (key.topic.as_ref().into(), key.subject.into(), key.item.into());
    [topic, subject, item, lane.into(), wins.into(), draws.into(), losses.into()]
}

/// A hash of the pieces that ignores their order, so that transpositions meet. It is stored, and
/// so must never change.
fn position(pieces: &[Piece]) -> i64 {
    let scatter = |piece: &Piece| {
        // The output function of SplitMix64.
        let index = 1 + 2 * (piece.cell.row * ROW + piece.cell.column) as u64 + piece.seat as u64;
        let bits = index.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    };
    pieces.iter().map(scatter).fold(0, |hash, bits| hash ^ bits) as i64
}

impl Store {
    /// Private games are left out: a record is public.
    pub async fn records(&self, players: &[PlayerId]) -> Result<HashMap<PlayerId, Record>> {
        let mut records = HashMap::new();
        for players in players.chunks(IDS_PER_STATEMENT) {
            let ids: Vec<_> = players.iter().map(|player| player.bits()).collect();
            let sums = self.sum_tallies(RECORD, &ids).await?.into_iter();
            records.extend(sums.map(|(player, _, record)| (PlayerId::from_bits(player), record)));
        }
        Ok(records)
    }

    /// Each cell that was played after `pieces`, with the first seat's record from there.
    pub async fn openings(&self, preset: Preset, pieces: &[Piece]) -> Result<Vec<(Cell, Record)>> {
        let sums = self.sum_tallies(preset.slug(), &[position(pieces)]).await?.into_iter();
        Ok(sums.map(|(_, item, record)| (Cell::new(item / ROW, item % ROW), record)).collect())
    }

    /// Adding commutes with what running nodes add, so this is safe beside them.
    pub async fn add_tallies(&self, tallies: &Tallies) -> Result<()> {
        let mut entries = tallies.0.iter();
        while entries.len() > 0 {
            let rows = INSERT.rows(entries.by_ref().take(IDS_PER_STATEMENT).map(|it| row(it, 0)));
            for statement in bulk::statements(self.writes.get_database_backend(), [rows]) {
                self.writes.execute_raw(statement).await?;
            }
        }
        Ok(())
    }

    async fn sum_tallies(&self, topic: &str, subjects: &[i64]) -> Result<Vec<(i64, i32, Record)>> {
        let places: Vec<_> = (2..subjects.len() + 2).map(|place| format!("${place}")).collect();
        let select = format!(
            "SELECT subject, item, CAST(sum(wins) AS bigint), CAST(sum(draws) AS bigint), CAST(sum(losses) AS bigint)
             FROM tallies WHERE topic = $1 AND subject IN ({})
             GROUP BY subject, item HAVING sum(wins + draws + losses) > 0",
            places.join(", ")
        );
        let values = [topic.into()].into_iter().chain(subjects.iter().map(|&id| id.into()));
        let rows = self.reads.query_all_raw(self.sql(select, values)).await?;
        let sum =
            |(subject, item, wins, draws, losses)| (subject, item, Record { wins, draws, losses });
        rows.iter().map(|row| Ok(sum(row.try_get_many_by_index()?))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_hash_of_a_position_stays_the_same() {
        let corner = Piece { seat: Seat::First, cell: Cell::new(0, 0), side: None };

        // SplitMix64's first output from the seed 0.
        assert_eq!(position(&[corner]) as u64, 0xe220_a839_7b1d_cdaf);
    }
}
