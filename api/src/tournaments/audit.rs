//! The tournaments' part of `gridfold verify` and `rebuild`.

use std::collections::{BTreeSet, HashMap};

use domain::tournament::{GameResult, Tournament};
use domain::{Game, GameId, PlayerId, TournamentId};
use sea_orm::prelude::async_trait::async_trait;
use sea_orm::{ConnectionTrait, DatabaseTransaction};

use super::tables::{self, SUMMARY, Summary};
use crate::eventlog::table::read_unbounded;
use crate::eventlog::{Span, fold};
use crate::games::{Audit, DerivedData};
use crate::platform::error::{Error, Result};
use crate::platform::store::{Store, bulk, execute, select};

/// Holds the result of each tournament game, or `None` while it is played.
#[derive(Default)]
pub struct TournamentAudit(HashMap<GameId, Option<GameResult>>);

/// One tournament's rows of `tournaments` and `entrants`.
#[derive(PartialEq)]
struct Rows(Option<Summary>, BTreeSet<PlayerId>);

#[async_trait]
impl DerivedData for TournamentAudit {
    async fn add(
        &mut self,
        _: &DatabaseTransaction,
        games: &[(GameId, Option<Game>)],
        _: &mut Audit,
    ) -> Result<()> {
        let games = games.iter().filter_map(|(id, game)| Some((*id, game.as_ref()?)));
        let paired = games.filter(|(_, game)| game.settings().tournament.is_some());
        self.0.extend(paired.map(|(id, game)| (id, GameResult::of(game))));
        Ok(())
    }

    async fn finish(&mut self, db: &DatabaseTransaction, audit: &mut Audit) -> Result<()> {
        let all = "SELECT tournament_id FROM tournament_events UNION SELECT id FROM tournaments
            UNION SELECT tournament_id FROM entrants ORDER BY 1";
        for id in select(db, all, []).await?.into_iter().map(TournamentId::from_bits) {
            let (state, expected) = match derive(db, id).await {
                Err(error @ Error::Unreadable { .. }) => {
                    audit.faults.push(error.to_string());
                    continue;
                }
                derived => derived?,
            };
            let pairings = state.iter().flat_map(|state| state.pairings_from(0));
            for game in pairings.flat_map(|(_, pairing)| &pairing.games) {
                if self.0.get(&game.id).is_none_or(|&it| game.result.is_some() && it != game.result)
                {
                    audit.faults.push(format!("tournament {id} disagrees with game {}", game.id));
                }
            }
            if stored(db, id).await? == expected {
                continue;
            }
            if audit.mend {
                remake(&audit.store, id).await?;
                audit.mended += 1;
            } else {
                audit.faults.push(format!("tournament {id}: its rows are not those of its log"));
            }
        }
        Ok(())
    }
}

async fn derive(db: &impl ConnectionTrait, id: TournamentId) -> Result<(Option<Tournament>, Rows)> {
    let entries = read_unbounded::<Tournament>(db, &[Span::whole(id)]).await?.swap_remove(0)?;
    let state = fold(id, None, &entries)?;
    let entrants = entries.iter().filter_map(|it| tables::entrant_in(&it.recorded.event));
    let rows = Rows(state.as_ref().map(|state| tables::summary(id, state)), entrants.collect());
    Ok((state, rows))
}

async fn stored(db: &impl ConnectionTrait, id: TournamentId) -> Result<Rows> {
    let summary = format!("SELECT {} FROM tournaments WHERE id = $1", SUMMARY.columns);
    let summary = select(db, &summary, [id.bits().into()]).await?.pop();
    let entrants = "SELECT player_id FROM entrants WHERE tournament_id = $1";
    let entrants = select(db, entrants, [id.bits().into()]).await?;
    Ok(Rows(summary, entrants.into_iter().map(PlayerId::from_bits).collect()))
}

/// A running node may move the tournament on meanwhile, so the rows are compared again afterwards.
async fn remake(store: &Store, id: TournamentId) -> Result<()> {
    loop {
        let (_, expected) = derive(&store.reads, id).await?;
        if stored(&store.reads, id).await? == expected {
            return Ok(());
        }
        let Rows(summary, entrants) = expected;
        let entrants = entrants.into_iter().map(|player| tables::entrant_row(id, player));
        let rows: Vec<_> = summary.map(tables::summary_row).into_iter().chain(entrants).collect();
        let db = store.writes.begin().await?;
        execute(&db, "DELETE FROM tournaments WHERE id = $1", [id.bits().into()]).await?;
        execute(&db, "DELETE FROM entrants WHERE tournament_id = $1", [id.bits().into()]).await?;
        for statement in bulk::statements(db.get_database_backend(), rows.iter()) {
            db.execute_raw(statement).await?;
        }
        db.commit().await?;
    }
}
