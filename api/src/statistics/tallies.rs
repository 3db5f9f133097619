//! The `tallies` table: running counts of results, so that a record or an opening is read in the
//! same time however many games lie behind it. Derived from the log.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use domain::{Cell, Game, Outcome, PlayerId, Position, Preset, Seat, Visibility};
use sea_orm::{ConnectionTrait, Value};
use serde::{Deserialize, Serialize};

use crate::platform::error::Result;
use crate::platform::secret::random_id;
use crate::platform::store::bulk::{Insert, Row};
use crate::platform::store::{IDS_PER_STATEMENT, Store, select};

/// How many moves of each game the explorer keeps. It is part of the stored format.
pub const OPENING_DEPTH: usize = 8;
/// A key has up to eight rows. Each node adds to one, so nodes rarely wait for each other's locks.
static LANE: LazyLock<i32> = LazyLock::new(|| random_id() as i32 & 7);
/// The topic of players' records. An opening's topic is its preset.
const RECORD: &str = "record";
/// An opening's item is its cell's row times this, plus its column.
const ROW: i32 = 100;

/// PostgreSQL refuses to update one row twice in a statement, so a batch is summed first. The order
/// is that in which every node takes its locks.
const INSERT: Insert = Insert {
    table: "tallies",
    columns: "topic, subject, item, lane, wins, draws, losses",
    select: "column1, column2, column3, column4, sum(column5), sum(column6), sum(column7)",
    rest: "GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4 ON CONFLICT (topic, subject, item, lane) DO UPDATE SET
        wins = tallies.wins + excluded.wins, draws = tallies.draws + excluded.draws,
        losses = tallies.losses + excluded.losses",
    is_first: false,
};

/// Which of a player's games a record counts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Scope {
    All,
    Preset(Preset),
    Rated(Preset),
}

impl Scope {
    /// Under a preset's topic, the item is 1 for rated games and 0 for the others.
    fn topic(self) -> Cow<'static, str> {
        match self {
            Self::All => RECORD.into(),
            Self::Preset(preset) | Self::Rated(preset) => {
                format!("{RECORD} {}", preset.slug()).into()
            }
        }
    }
}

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

    const fn add(&mut self, other: Self, times: i64) {
        self.wins += times * other.wins;
        self.draws += times * other.draws;
        self.losses += times * other.losses;
    }

    pub const fn games(self) -> i64 {
        self.wins + self.draws + self.losses
    }
}

/// The topic, the subject and the item. A subject is a player or a position.
type Key = (Cow<'static, str>, i64, i32);

/// Counts to add.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Listed", into = "Listed")]
pub struct Tallies(BTreeMap<Key, Record>);

/// As JSON, which has no keys but strings. Each key comes with its wins, draws and losses.
type Listed = Vec<(Key, [i64; 3])>;

impl From<Listed> for Tallies {
    fn from(list: Listed) -> Self {
        Self(
            list.into_iter()
                .map(|(key, [wins, draws, losses])| (key, Record { wins, draws, losses }))
                .collect(),
        )
    }
}

impl From<Tallies> for Listed {
    fn from(tallies: Tallies) -> Self {
        tallies.0.into_iter().map(|(key, it)| (key, [it.wins, it.draws, it.losses])).collect()
    }
}

/// `None` for a game that is unfinished, aborted or private.
fn counted_outcome(game: &Game) -> Option<&Outcome> {
    game.outcome()
        .filter(|it| !it.is_aborted() && game.settings().visibility != Visibility::Private)
}

impl Tallies {
    pub(super) fn of_players(game: &Game) -> Self {
        let mut tallies = Self::default();
        let Some(outcome) = counted_outcome(game) else { return tallies };
        for seat in Seat::BOTH {
            let leaver = outcome.charged_to.filter(|_| outcome.winner == Some(seat.other()));
            if let Some(player) = leaver.or(game.player(seat)) {
                tallies.count(
                    (RECORD.into(), player.bits(), 0),
                    Record::of(seat, outcome.winner),
                    1,
                );
            }
        }
        tallies
    }

    /// The game's opening, and its players' records in its preset.
    pub(super) fn of_preset(game: &Game) -> Self {
        let mut tallies = Self::default();
        if let (Some(outcome), Some(preset)) = (counted_outcome(game), game.settings().preset) {
            for (seat, player) in
                Seat::BOTH.into_iter().filter_map(|it| Some((it, game.player(it)?)))
            {
                let key =
                    (Scope::Preset(preset).topic(), player.bits(), game.moves_ratings().into());
                tallies.count(key, Record::of(seat, outcome.winner), 1);
            }
        }
        if let (Some(outcome), Some(preset), Some(end)) =
            (counted_outcome(game), game.settings().preset, game.board().position())
        {
            for (played, piece) in end.history().iter().enumerate().take(OPENING_DEPTH) {
                let key = (
                    preset.slug().into(),
                    hash(&end.after_moves(played)),
                    piece.cell.row * ROW + piece.cell.column,
                );
                tallies.count(key, Record::of(Seat::First, outcome.winner), 1);
            }
        }
        tallies
    }

    pub(super) fn include(&mut self, other: &Self, times: i64) {
        other.0.iter().for_each(|(key, record)| self.count(key.clone(), *record, times));
    }

    /// Takes away what is stored. What remains is what the table lacks.
    pub(super) async fn subtract_stored(&mut self, db: &impl ConnectionTrait) -> Result<()> {
        let sql = "SELECT topic, subject, item, lane, wins, draws, losses FROM tallies
            WHERE (topic, subject, item, lane) > ($1, $2, $3, $4) ORDER BY 1, 2, 3, 4 LIMIT 10000";
        let mut last: [Value; 4] = ["".into(), i64::MIN.into(), 0.into(), 0.into()];
        loop {
            let rows = select::<(String, i64, i32, i32, _, _, _)>(db, sql, last.clone()).await?;
            if rows.is_empty() {
                self.0.retain(|_, record| *record != Record::default());
                return Ok(());
            }
            for (topic, subject, item, lane, wins, draws, losses) in rows {
                last = [topic.clone().into(), subject.into(), item.into(), lane.into()];
                self.count((topic.into(), subject, item), Record { wins, draws, losses }, -1);
            }
        }
    }

    pub(super) fn key_count(&self) -> usize {
        self.0.len()
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = Row> {
        self.0.iter().map(|(&(ref topic, subject, item), &Record { wins, draws, losses })| {
            let key = [topic.as_ref().into(), subject.into(), item.into(), (*LANE).into()];
            Row(&INSERT, key.into_iter().chain([wins, draws, losses].map(Value::from)).collect())
        })
    }

    fn count(&mut self, key: Key, record: Record, times: i64) {
        self.0.entry(key).or_default().add(record, times);
    }
}

/// A hash of the pieces that ignores their order, so that transpositions meet. It is stored, and
/// so must never change.
fn hash(position: &Position) -> i64 {
    let columns = position.area().bottom_right.column + 1;
    let scatter = |(seat, place): (Seat, i32)| {
        // The output function of SplitMix64.
        let index = 1 + 2 * (place / columns * ROW + place % columns) as u64 + seat as u64;
        let bits = index.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    };
    let pieces =
        position.cells().iter().zip(0..).filter_map(|(seat, place)| Some(((*seat)?, place)));
    pieces.map(scatter).fold(0, |hash, bits| hash ^ bits) as i64
}

pub(super) async fn records(
    store: &Store,
    players: &[PlayerId],
    scope: Scope,
) -> Result<HashMap<PlayerId, Record>> {
    let mut records = HashMap::<_, Record>::new();
    for players in players.chunks(IDS_PER_STATEMENT) {
        let ids: Vec<_> = players.iter().map(|player| player.bits()).collect();
        for (player, item, record) in sums(store, &scope.topic(), &ids).await? {
            if item == 1 || !matches!(scope, Scope::Rated(_)) {
                records.entry(PlayerId::from_bits(player)).or_default().add(record, 1);
            }
        }
    }
    Ok(records)
}

/// Each cell that was played from a position, with the first seat's record from there.
pub(super) async fn openings(
    store: &Store,
    preset: Preset,
    position: &Position,
) -> Result<Vec<(Cell, Record)>> {
    let sums = sums(store, preset.slug(), &[hash(position)]).await?.into_iter();
    Ok(sums.map(|(_, item, record)| (Cell::new(item / ROW, item % ROW), record)).collect())
}

async fn sums(store: &Store, topic: &str, subjects: &[i64]) -> Result<Vec<(i64, i32, Record)>> {
    let places: Vec<_> = (2..subjects.len() + 2).map(|place| format!("${place}")).collect();
    let sql = format!(
        "SELECT subject, item, CAST(sum(wins) AS bigint), CAST(sum(draws) AS bigint), CAST(sum(losses) AS bigint)
         FROM tallies WHERE topic = $1 AND subject IN ({})
         GROUP BY subject, item HAVING sum(wins + draws + losses) > 0",
        places.join(", ")
    );
    let values: Vec<_> =
        [topic.into()].into_iter().chain(subjects.iter().map(|&id| id.into())).collect();
    let sum =
        |(subject, item, wins, draws, losses)| (subject, item, Record { wins, draws, losses });
    Ok(select(&store.reads, &sql, values).await?.into_iter().map(sum).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_hash_of_a_position_stays_the_same() {
        let corner = [domain::Move::Place(Cell::new(0, 0))];
        let position = Position::after(&Preset::TicTacToe.rules(), &corner).expect("it is legal");

        // SplitMix64's first output from the seed 0.
        assert_eq!(hash(&position) as u64, 0xe220_a839_7b1d_cdaf);
    }
}
