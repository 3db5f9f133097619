//! Checks the ledger against the games, and the standings against the ledger.

use domain::{Game, GameId, PlayerId};
use sea_orm::DatabaseTransaction;
use sea_orm::prelude::async_trait::async_trait;

use super::glicko::RatedResult;
use super::table::{RatingTable, of_games};
use crate::games::{Audit, DerivedData};
use crate::platform::error::Result;
use crate::platform::store::select;

pub struct RatingAudit;

#[async_trait]
impl DerivedData for RatingAudit {
    async fn add(
        &mut self,
        db: &DatabaseTransaction,
        games: &[(GameId, Option<Game>)],
        audit: &mut Audit,
    ) -> Result<()> {
        let ledger = of_games(db, &games.iter().map(|(id, _)| *id).collect::<Vec<_>>()).await?;
        for (id, game) in games {
            let entries = ledger.iter().filter(|entry| entry.game_id == id.bits()).count();
            let due = game.as_ref().and_then(|game| RatedResult::of(*id, game)).map_or(0, |_| 2);
            if entries != due {
                audit
                    .faults
                    .push(format!("game {id} has {entries} ratings in the ledger, not {due}"));
            }
        }
        Ok(())
    }

    async fn finish(&mut self, db: &DatabaseTransaction, audit: &mut Audit) -> Result<()> {
        let columns = "player_id, preset, games_played, value, deviation, volatility, at";
        let unlike_ledger = format!(
            "WITH newest AS (SELECT {columns} FROM ratings AS entry WHERE games_played =
                (SELECT max(games_played) FROM ratings WHERE player_id = entry.player_id AND preset = entry.preset)),
             stored AS (SELECT {columns} FROM standings)
             SELECT player_id, preset FROM (SELECT * FROM newest EXCEPT SELECT * FROM stored) AS missing
             UNION SELECT player_id, preset FROM (SELECT * FROM stored EXCEPT SELECT * FROM newest) AS extra"
        );
        for (player, preset) in select::<(i64, String)>(db, &unlike_ledger, []).await? {
            let player = PlayerId::from_bits(player);
            if audit.mend {
                RatingTable(audit.store.clone()).remake_standing(player, &preset).await?;
                audit.mended += 1;
            } else {
                audit
                    .faults
                    .push(format!("player {player}: the {preset} standing is not the ledger's"));
            }
        }
        Ok(())
    }
}
