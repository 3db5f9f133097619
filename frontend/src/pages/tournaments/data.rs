//! What the server says of tournaments, in the shapes of `queries/tournaments.graphql`.

use domain::{GameId, PlayerId, TimeControl, TournamentId};
use serde::Deserialize;

use crate::{
    api::{operation, wire::*},
    t,
    ui::{Player, paging::Paged, words},
};

operation!(TournamentList, "queries/tournaments.graphql" => Paged<Terms>);
operation!(PlayerPlacings, "queries/tournaments.graphql" => PlacingsReply);
operation!(TournamentRoom, "queries/tournaments.graphql" => RoomReply);
operation!(CreateTournament, "queries/tournaments.graphql");
operation!(JoinTournament, "queries/tournaments.graphql");
operation!(WithdrawFromTournament, "queries/tournaments.graphql");
operation!(StartTournament, "queries/tournaments.graphql");
operation!(CancelTournament, "queries/tournaments.graphql");
operation!(RemoveEntrant, "queries/tournaments.graphql");

/// How many lines of the standings `TournamentRoom` asks for. A round robin fits on one page.
pub const PAGE: usize = 30;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Terms {
    pub id: TournamentId,
    pub name: String,
    pub format: TournamentFormat,
    pub status: TournamentStatus,
    pub preset: Preset,
    pub time_control: TimeControl,
    pub rated: bool,
    pub rounds: Option<u32>,
    pub current_round: Option<u32>,
    pub duration_seconds: Option<i32>,
    pub starts_at: Option<DateTime>,
    pub entrant_count: usize,
}

impl Terms {
    /// Such as "Swiss · 5 rounds · Gomoku · 3 min + 2 s".
    pub fn summary(&self) -> String {
        let rounds = self.rounds.filter(|_| self.format == TournamentFormat::Swiss);
        let length = rounds.map(|count| t!("tournament-rounds", count = count));
        let game =
            words::terms(words::preset(self.preset.into()), Some(self.time_control), self.rated);
        let parts = [
            Some(format_name(self.format)),
            length,
            self.duration_seconds.map(words::duration),
            Some(game),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(&(t!("term-separator") + " "))
    }

    pub fn is_over(&self) -> bool {
        matches!(self.status, TournamentStatus::Finished | TournamentStatus::Cancelled)
    }
}

pub fn format_name(format: TournamentFormat) -> String {
    match format {
        TournamentFormat::Arena => t!("format-arena"),
        TournamentFormat::Swiss => t!("format-swiss"),
        TournamentFormat::RoundRobin => t!("format-round-robin"),
    }
}

pub fn format_text(format: TournamentFormat) -> String {
    match format {
        TournamentFormat::Arena => t!("format-arena-text"),
        TournamentFormat::Swiss => t!("format-swiss-text"),
        TournamentFormat::RoundRobin => t!("format-round-robin-text"),
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Nodes<Node> {
    pub nodes: Vec<Node>,
    pub page_info: Option<PagePosition>,
}

#[derive(Deserialize)]
pub struct PlacingsReply {
    pub player: Option<PlacedPlayer>,
}

#[derive(Deserialize)]
pub struct PlacedPlayer {
    pub placings: Nodes<Placing>,
}

#[derive(Deserialize)]
pub struct Placing {
    pub rank: u32,
    pub tournament: Terms,
}

#[derive(Deserialize)]
pub struct RoomReply {
    pub tournament: Tournament,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tournament {
    #[serde(flatten)]
    pub terms: Terms,
    pub admission: Admission,
    pub games_per_pairing: u32,
    pub ends_at: Option<DateTime>,
    pub next_round_at: Option<DateTime>,
    pub organiser: Player,
    pub viewer_can_join: bool,
    pub viewer_game: Option<GameLink>,
    pub viewer_entrant: Option<Entrant>,
    pub podium: Nodes<Entrant>,
    pub standings: Nodes<Entrant>,
    pub pairings: Option<Nodes<Pairing>>,
    pub live_game_count: usize,
    pub live_games: Vec<LiveBoard>,
    pub downloads: Files,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entrant {
    pub player: Player,
    pub rank: u32,
    pub points: f64,
    pub tie_breaks: Vec<f64>,
    pub has_withdrawn: bool,
    pub is_paused: bool,
    #[serde(default)]
    pub results: Vec<Meeting>,
}

/// A pairing, from one entrant's side.
#[derive(Deserialize)]
pub struct Meeting {
    pub round: Option<u32>,
    pub points: f64,
    pub opponent: Option<Opponent>,
    pub games: Vec<GameLink>,
}

#[derive(Deserialize)]
pub struct Opponent {
    pub id: PlayerId,
    pub username: String,
}

#[derive(Deserialize)]
pub struct GameLink {
    pub id: GameId,
    /// What it gave the entrant, once it has been scored.
    pub points: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Pairing {
    pub first: Player,
    pub second: Option<Player>,
    pub first_points: f64,
    pub second_points: Option<f64>,
    pub is_finished: bool,
    pub has_forfeit: bool,
    pub games: Vec<GameLink>,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LiveBoard {
    pub id: GameId,
    pub first_player: Player,
    pub second_player: Player,
}

#[derive(Deserialize)]
pub struct Files {
    pub standings: String,
    pub pairings: String,
    pub games: String,
}
