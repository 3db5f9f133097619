//! The `puzzles` table.

use domain::puzzle::{Puzzle, first_rating};
use domain::{GameId, PlayerId, Preset};
use sea_orm::ConnectionTrait;

use crate::platform::error::Result;
use crate::platform::secret::random_id;
use crate::platform::store::bulk::{self, Insert, Row};
use crate::platform::store::{Store, select};

/// The next puzzle is one of so many on either side of the solver's rating.
const NEAREST: usize = 20;

/// A position that is there already keeps its row, and so its rating.
const INSERT: &Insert = &Insert {
    table: "puzzles",
    columns: "id, preset, line, game_id, value, deviation, volatility",
    select: "column1, column2, column3, nullif(column4, -1), column5, 250, 0.06",
    rest: "ON CONFLICT DO NOTHING",
    is_first: false,
};

pub struct RatedPuzzle {
    pub puzzle: Puzzle,
    pub rating: f64,
    /// The game on this site in which it was found.
    pub game: Option<GameId>,
}

type Columns = (String, f64, Option<i64>);
const SELECT: &str = "SELECT line, value, game_id FROM puzzles";

fn read((line, rating, game): Columns) -> Option<RatedPuzzle> {
    Some(RatedPuzzle { puzzle: Puzzle::read(&line)?, rating, game: game.map(GameId::from_bits) })
}

pub async fn insert(store: &Store, puzzles: Vec<Puzzle>, game: Option<GameId>) -> Result<()> {
    let row = |it: &Puzzle| {
        let (game, rating) = (game.map_or(-1, GameId::bits), first_rating(it.moves_to_win()));
        Row(
            INSERT,
            vec![
                it.id().into(),
                it.preset().slug().into(),
                it.to_string().into(),
                game.into(),
                rating.into(),
            ],
        )
    };
    let rows: Vec<_> = puzzles.iter().map(row).collect();
    for statement in bulk::statements(store.writes.get_database_backend(), rows.iter()) {
        store.writes.execute_raw(statement).await?;
    }
    Ok(())
}

pub async fn find(store: &Store, id: &str) -> Result<Option<RatedPuzzle>> {
    Ok(select(&store.reads, &format!("{SELECT} WHERE id = $1"), [id.into()])
        .await?
        .pop()
        .and_then(read))
}

pub async fn untried_near(
    store: &Store,
    player: Option<PlayerId>,
    preset: Preset,
    rating: f64,
) -> Result<Option<RatedPuzzle>> {
    let side = |comparison, order| {
        format!(
            "SELECT * FROM ({SELECT} WHERE preset = $1 AND value {comparison} $2 AND NOT EXISTS
                (SELECT 1 FROM puzzle_tries WHERE player_id = $3 AND puzzle_id = puzzles.id)
             ORDER BY value {order} LIMIT {NEAREST}) AS side"
        )
    };
    let sql = format!("{} UNION ALL {}", side("<", "DESC"), side(">=", "ASC"));
    let values = [preset.slug().into(), rating.into(), player.map_or(-1, PlayerId::bits).into()];
    let mut found: Vec<Columns> = select(&store.reads, &sql, values).await?;
    let chosen = (random_id() as usize).checked_rem(found.len());
    Ok(chosen.and_then(|place| read(found.swap_remove(place))))
}
