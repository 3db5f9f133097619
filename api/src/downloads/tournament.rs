//! A tournament's standings and pairings as CSV, and its games as move text.

use std::sync::Arc;

use async_stream::try_stream;

use domain::tournament::{Attendance, Pairing, Points, Standings, TieBreak};
use futures_util::{Stream, stream};

use super::table::{BYTE_ORDER_MARK, name_cell, record};
use super::{Downloads, Players, move_text};
use crate::platform::error::Result;
use crate::tournaments::Snapshot;

const GAMES_AT_ONCE: usize = 100;

impl Downloads {
    async fn entrants(&self, tournament: &Snapshot) -> Result<Players> {
        let ids: Vec<_> = tournament.state.entrants().map(|it| it.player).collect();
        self.accounts.players.players(&ids).await
    }

    pub async fn standings(&self, tournament: &Snapshot, standings: &Standings) -> Result<String> {
        let (players, state) = (self.entrants(tournament).await?, &tournament.state);
        let tie_breaks = state.settings().format.tie_breaks().iter().map(|kind| match kind {
            TieBreak::Buchholz => "Buchholz",
            TieBreak::SonnebornBerger => "Sonneborn-Berger",
            TieBreak::Wins => "Wins",
        });
        let header =
            ["Rank", "Player", "Points"].into_iter().chain(tie_breaks).chain(["Withdrawn"]);
        let lines = standings.lines().iter().map(|line| {
            let attendance = state.entrant(line.player).map(|it| it.attendance);
            let withdrawn = if attendance == Some(Attendance::Withdrawn) { "Yes" } else { "" };
            let first =
                [line.rank.to_string(), name_cell(line.player, &players), number(line.points)];
            let tie_breaks = line.tie_breaks.iter().copied().map(number);
            record(first.into_iter().chain(tie_breaks).chain([withdrawn.into()]))
        });
        Ok([BYTE_ORDER_MARK.into(), record(header)].into_iter().chain(lines).collect())
    }

    pub async fn pairings(
        &self,
        tournament: Snapshot,
    ) -> Result<impl Stream<Item = Result<String>> + use<>> {
        let players = self.entrants(&tournament).await?;
        let header =
            ["Round", "First", "Second", "First's points", "Second's points", "Note", "Games"];
        let line = move |number| {
            let pairing = tournament.state.pairing(number)?;
            Some(pairing_line(pairing, tournament.state.is_complete(pairing), &players))
        };
        let lines =
            [BYTE_ORDER_MARK.to_owned() + &record(header)].into_iter().chain((0..).map_while(line));
        Ok(stream::iter(lines.map(Ok)))
    }

    /// In the order of their pairings.
    pub fn tournament_games(
        self: Arc<Self>,
        tournament: Snapshot,
    ) -> impl Stream<Item = Result<String>> {
        let games = tournament.state.pairings_from(0).flat_map(|(_, it)| &it.games);
        let ids: Vec<_> = games.map(|game| game.id).collect();
        try_stream! {
            let players = self.entrants(&tournament).await?;
            for ids in ids.chunks(GAMES_AT_ONCE) {
                let games = self.games.games(ids.into()).await?;
                let text = |&id| match games.view(id, None) {
                    Some(view) => move_text(&view, &players),
                    None => super::unreadable(id, super::Notation::Moves),
                };
                yield ids.iter().map(text).collect();
            }
        }
    }
}

fn pairing_line(pairing: &Pairing, is_complete: bool, players: &Players) -> String {
    let seats = [Some(pairing.first), pairing.second];
    let names = seats.map(|it| it.map(|player| name_cell(player, players)).unwrap_or_default());
    let points =
        seats.map(|it| it.map(|player| number(pairing.points(player))).unwrap_or_default());
    let note = match pairing.second {
        None => "Bye",
        Some(_) if !is_complete => "Unfinished",
        Some(_) if pairing.has_forfeit() => "Forfeit",
        Some(_) => "",
    };
    let round = pairing.round.map(|it| it.to_string()).unwrap_or_default();
    let games: Vec<_> = pairing.games.iter().map(|game| format!("/game/{}", game.id)).collect();
    record([round].into_iter().chain(names).chain(points).chain([note.into(), games.join(" ")]))
}

fn number(points: Points) -> String {
    f64::from(points).to_string()
}
