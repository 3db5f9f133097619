use serde::Deserialize;

use crate::{
    api::{GameSummary, operation, wire::*},
    ui::Player,
};

#[derive(Deserialize)]
pub struct Listed<Node> {
    #[serde(alias = "games", alias = "players")]
    pub page: Page<Node>,
}

#[derive(Deserialize)]
pub struct Message {
    pub lobby: News,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct News {
    pub is_reset: bool,
    pub games: Vec<GameSummary>,
    pub players: Vec<Player>,
    pub online_count: u32,
}

operation!(LobbyGames, "queries/lobby-games.graphql" => Listed<GameSummary>);
operation!(LobbyPlayers, "queries/lobby-players.graphql" => Listed<Player>);
operation!(LobbyNews, "queries/lobby-news.graphql" => Message);
