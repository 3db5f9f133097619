//! The body of a webhook. `docs/api.md` describes it.

use chrono::SecondsFormat;
use domain::{GameId, PlayerId, Preset, Seat, Timestamp, TournamentId};
use serde_json::{Value, json};

use super::Webhooks;
use crate::platform::error::Result;

/// How many of a tournament's standings are sent.
const LEADERS: usize = 10;

impl Webhooks {
    /// `None` if there is nothing public to tell.
    pub(super) async fn payload(&self, is_tournament: bool, subject: i64) -> Result<Option<Value>> {
        if is_tournament {
            self.tournament(TournamentId::from_bits(subject)).await
        } else {
            self.game(GameId::from_bits(subject)).await
        }
    }

    async fn game(&self, id: GameId) -> Result<Option<Value>> {
        let Some(game) = self.games.game(id, None).await?.map(|it| it.game) else {
            return Ok(None);
        };
        let Some((outcome, at)) = game.outcome().zip(game.finished_at()) else { return Ok(None) };
        let (settings, [_, _, ending]) = (game.settings(), domain::record::summary(&game));
        let player = self.naming(game.players().collect()).await?;
        let data = json!({
            "id": id, "name": settings.name, "preset": settings.preset.map(preset), "rated": settings.rated,
            "firstPlayer": game.player(Seat::First).map(&player), "secondPlayer": game.player(Seat::Second).map(&player),
            "outcome": { "winner": outcome.winner.map(|seat| format!("{seat:?}").to_uppercase()), "reason": ending.to_uppercase().replace(' ', "_") },
            "moveCount": game.move_count(), "tournamentId": settings.tournament,
        });
        Ok(Some(envelope("game.finished", at, data)))
    }

    async fn tournament(&self, id: TournamentId) -> Result<Option<Value>> {
        let Some(found) = self.tournaments.tournament(id).await? else { return Ok(None) };
        let (settings, standings) = (found.state.settings(), self.tournaments.standings(&found));
        let leaders = standings.lines().iter().take(LEADERS);
        let player = self.naming(leaders.clone().map(|it| it.player).collect()).await?;
        let leaders: Vec<_> = leaders.map(|it| json!({ "rank": it.rank, "points": f64::from(it.points), "player": player(it.player) })).collect();
        let data = json!({
            "id": id, "name": settings.name, "preset": preset(settings.preset), "rated": settings.rated,
            "entrantCount": standings.lines().len(), "standings": leaders,
        });
        Ok(found.state.finished_at().map(|at| envelope("tournament.finished", at, data)))
    }

    async fn naming(&self, ids: Vec<PlayerId>) -> Result<impl Fn(PlayerId) -> Value + use<>> {
        let rows = self.accounts.players.players(&ids).await?;
        Ok(
            move |id| json!({ "id": id, "username": rows.get(&id).and_then(|it| it.name.as_deref()) }),
        )
    }
}

/// As the API prints it.
fn preset(preset: Preset) -> String {
    preset.slug().to_uppercase().replace('-', "_")
}

fn envelope(kind: &str, at: Timestamp, data: Value) -> Value {
    let at = chrono::DateTime::from_timestamp_millis(at.0).unwrap_or_default();
    json!({ "type": kind, "timestamp": at.to_rfc3339_opts(SecondsFormat::Millis, true), "data": data })
}
