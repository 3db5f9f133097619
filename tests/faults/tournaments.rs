//! A Swiss on PostgreSQL, with one node or both killed again and again while it runs.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use fastrand::Rng;
use futures_util::future::join_all;

use crate::rig::{Layout, Rig};
use crate::support::*;

const PLAYERS: usize = 9;
const ROUNDS: usize = 3;

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_swiss_whose_nodes_are_killed_ends_with_the_table_that_its_games_give() {
    let mut rig = Rig::start(Layout::TwoNodes).await;
    let nodes = rig.visitors();
    let organiser = nodes[0].as_member("Olga").await;
    let input = json!({
        "name": "Storm", "format": "SWISS", "rounds": ROUNDS, "preset": "TIC_TAC_TOE",
        "timeControl": { "initialSeconds": 600 }, "breakSeconds": 0,
    });
    let id = text(&organiser.mutate("createTournament", input).await["tournament"]["id"]);
    let mut players = Vec::new();
    for seed in 0..PLAYERS {
        let player = nodes[0].as_guest().await;
        accepted(player.mutate("joinTournament", json!({ "tournamentId": id })).await);
        players.push(play(player, nodes.clone(), id.clone(), Rng::with_seed(seed as u64)));
    }
    accepted(organiser.mutate("startTournament", json!({ "tournamentId": id })).await);

    let playing = tokio::spawn(tokio::time::timeout(2 * PATIENCE, join_all(players)));
    let (mut random, mut kills) = (Rng::with_seed(1), 0);
    while !playing.is_finished() {
        let victims = [0..1, 1..2, 0..2][kills % 3].clone();
        rig.nodes[victims.clone()].iter_mut().for_each(|node| node.kill());
        rig.nodes[victims].iter_mut().for_each(|node| node.start());
        kills += 1;
        tokio::time::sleep(Duration::from_millis(random.u64(100..700))).await;
    }
    playing.await.unwrap().expect("the tournament did not finish");

    let fields = "nodes { firstPlayer { id } secondPlayer { id } outcome { winner } }";
    let games = organiser.query(&format!("{{ games(first: 100) {{ {fields} }} }}")).await;
    let fields = "standings { nodes { player { id } points tieBreaks } }";
    let standings = organiser.tournament(&id, fields).await;
    let lines = standings["standings"]["nodes"].as_array().unwrap().iter();
    let shown = lines.map(|it| (text(&it["player"]["id"]), json!([it["points"], it["tieBreaks"]])));
    assert_eq!(
        shown.collect::<BTreeMap<_, _>>(),
        table_of(games["games"]["nodes"].as_array().unwrap())
    );
    assert!(kills >= ROUNDS, "only {kills} kills");
    assert_eq!(rig.verify(), None);
}

/// Makes random moves through any node that answers, until the tournament has finished.
async fn play(player: Client, nodes: Vec<Client>, id: String, mut random: Rng) {
    let game =
        "id version isViewersTurn board { ... on LineBoard { playableCells { row column } } }";
    let query = format!("{{ tournament(id: {id:?}) {{ status viewerGame {{ {game} }} }} }}");
    loop {
        tokio::time::sleep(Duration::from_millis(50)).await;
        let player = player.beside(&nodes[random.usize(..nodes.len())]);
        let Ok(reply) = player.try_request(&query, json!({})).await else { continue };
        let tournament = &reply["data"]["tournament"];
        if tournament["status"] == "FINISHED" {
            return;
        }
        let game = &tournament["viewerGame"];
        if game["isViewersTurn"] == true {
            let cell = random.choice(game["board"]["playableCells"].as_array().unwrap());
            let input = json!({ "gameId": game["id"], "move": { "place": cell }, "expectedVersion": game["version"] });
            _ = player.try_request(&mutation("makeMove"), json!({ "input": input })).await;
        }
    }
}

/// Each player's points and tie-breaks, from the site's games alone. A round without a game was a
/// bye.
fn table_of(games: &[Value]) -> BTreeMap<String, Value> {
    assert_eq!(games.len(), PLAYERS / 2 * ROUNDS);
    let mut results = BTreeMap::<String, Vec<(String, f64)>>::new();
    for game in games {
        assert!(game["outcome"].is_object(), "{game}");
        let [first, second] = ["firstPlayer", "secondPlayer"].map(|seat| text(&game[seat]["id"]));
        let winner = game["outcome"]["winner"].as_str();
        let scored = winner.map_or(0.5, |seat| f64::from(seat == "FIRST"));
        results.entry(first.clone()).or_default().push((second.clone(), scored));
        results.entry(second).or_default().push((first, 1.0 - scored));
    }
    let points = |player: &String| {
        let byes = ROUNDS - results[player].len();
        byes as f64 + results[player].iter().map(|(_, scored)| scored).sum::<f64>()
    };
    let lines = results.iter().map(|(player, played)| {
        let opponents: BTreeSet<_> = played.iter().map(|(opponent, _)| opponent).collect();
        assert!(opponents.len() == played.len() && played.len() >= ROUNDS - 1, "{played:?}");
        let buchholz: f64 = opponents.into_iter().map(points).sum();
        let sonneborn_berger: f64 = played.iter().map(|(it, scored)| points(it) * scored).sum();
        (player.clone(), json!([points(player), [buchholz, sonneborn_berger]]))
    });
    lines.collect()
}
