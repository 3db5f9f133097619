//! Finds puzzles in finished public games, where a player missed a win.

use std::time::Instant;

use domain::line::LineBoard;
use domain::puzzle::{PRESETS, Puzzle};
use domain::{Board, DAY, GameId};
use engine::Prover;
use thread_priority::ThreadPriority;

use super::{Puzzles, table};
use crate::platform::error::{Error, Result};
use crate::platform::store::{execute, select};

/// The most that one position may take to prove, which is some milliseconds.
const STEPS: u64 = 2_000_000;
const TABLE_BYTES: usize = 4 << 20;
/// It rests this many times as long as it has searched.
const REST: u32 = 20;
/// A busy site ends more games than can be searched. Only the newest so many are looked at.
const NEWEST: usize = 200;

impl Puzzles {
    pub(super) async fn search_a_game(&self) -> Result<()> {
        let Some(id) = self.claim_a_game().await? else { return Ok(()) };
        let Some(view) = self.games.games(vec![id]).await?.view(id, None) else { return Ok(()) };
        let Board::Line(board) = view.game.board().clone() else { return Ok(()) };

        // A thread of its own, since a lowered priority cannot be raised again.
        let (began, (reply, found)) = (Instant::now(), tokio::sync::oneshot::channel());
        std::thread::spawn(move || {
            _ = ThreadPriority::Min.set_for_current();
            _ = reply.send(missed_wins(&board));
        });
        let found = found.await.map_err(|_| Error::Unavailable("the search was interrupted"))?;
        table::insert(&self.platform.store, found, Some(id)).await?;
        tokio::time::sleep(REST * began.elapsed()).await;
        Ok(())
    }

    async fn claim_a_game(&self) -> Result<Option<GameId>> {
        let (store, now) = (&self.platform.store, self.platform.now());
        let unsearched = format!(
            "SELECT id FROM (SELECT * FROM games WHERE changed_at > $1 ORDER BY changed_at DESC LIMIT {NEWEST}) AS newest
             WHERE is_listed AND is_scored AND preset IN ($2, $3, $4)
             AND NOT EXISTS (SELECT 1 FROM searched_games WHERE game_id = newest.id) LIMIT 1"
        );
        let values = [(now - DAY).0.into()].into_iter().chain(PRESETS.map(|it| it.slug().into()));
        let Some(id) = select::<i64>(&store.reads, &unsearched, values).await?.pop() else {
            return Ok(None);
        };
        let claim = "INSERT INTO searched_games VALUES ($1, $2) ON CONFLICT DO NOTHING";
        let is_ours = execute(&store.writes, claim, [id.into(), now.0.into()]).await? == 1;
        Ok(is_ours.then_some(GameId::from_bits(id)))
    }

    pub(super) async fn forget_searches(&self) -> Result<()> {
        let (delete, before) =
            ("DELETE FROM searched_games WHERE at < $1", self.platform.now() - 2 * DAY);
        Ok(execute(&self.platform.store.writes, delete, [before.0.into()]).await.map(drop)?)
    }
}

/// The longest win that each player missed. One that is missed again and again is one puzzle.
fn missed_wins(game: &LineBoard) -> Vec<Puzzle> {
    let mut prover = Prover::new(game.rules(), TABLE_BYTES);
    let mut longest_of = |seat| {
        let moves = game.history().iter().enumerate().filter(|(_, piece)| piece.seat == seat);
        let missed = moves.filter_map(|(ply, piece)| {
            prover.puzzle(&game.after_moves(ply), STEPS).filter(|it| it.solution()[0] != piece.cell)
        });
        missed.max_by_key(Puzzle::moves_to_win)
    };
    domain::Seat::BOTH.into_iter().filter_map(&mut longest_of).collect()
}
