//! The opening explorer, and the running counts behind it and behind players' records.

use crate::support::*;

on_both_databases!(
    the_explorer_counts_finished_public_games_by_position,
    a_players_games_from_both_seats_come_in_order_a_page_at_a_time,
);

async fn explore(client: &Client, labels: &str) -> Value {
    let query = "query($moves: [MoveInput!]!) { explorer(preset: TIC_TAC_TOE, moves: $moves) {
        moves { cell { row column } games firstWins draws secondWins } } }";
    let moves: Vec<_> = labels.split_whitespace().map(place).collect();
    client.try_request(query, json!({ "moves": moves })).await.unwrap()
}

fn row(label: &str, [first, draws, second]: [i32; 3]) -> Value {
    json!({ "cell": cell(label), "games": first + draws + second, "firstWins": first, "draws": draws, "secondWins": second })
}

async fn the_explorer_counts_finished_public_games_by_position(mut site: Site) {
    let (ann, ben) = (site.guest().await, site.guest().await);
    let elsewhere = site.add_node().await;
    let mut private = preset("TIC_TAC_TOE");
    private["visibility"] = "PRIVATE".into();
    private["invite"] = ben.viewer("username").await["username"].take();
    for (input, moves) in [
        (preset("TIC_TAC_TOE"), "a1 b1 a2 b2 a3"),
        (preset("TIC_TAC_TOE"), "b2 a1 c3 c1"),
        (private, "a1 b1 a2 b2 a3"),
    ] {
        ann.alternate(&ben, &ann.start(input, &ben).await, moves).await;
    }
    let (ann, ben) = (ann.beside(&elsewhere), ben.beside(&elsewhere));
    for moves in ["a2 b1 a1 b2 c3 b3", "a1 b1 c1 b2 a2 c2 b3 a3 c3"] {
        ann.alternate(&ben, &ann.start(preset("TIC_TAC_TOE"), &ben).await, moves).await;
    }

    outbox_is_empty(&site).await;
    let next = async |moves| explore(&ann, moves).await["data"]["explorer"]["moves"].take();
    assert_eq!(next("").await, json!([row("a1", [1, 1, 0]), row("a2", [0, 0, 1])]));
    assert_eq!(next("a1 b1 a2").await, json!([row("b2", [1, 0, 1])]), "two orders meet");
    assert_eq!(next("a1 b1 c1 b2 a2 c2 b3").await, json!([row("a3", [0, 1, 0])]));
    assert_eq!(next("a1 b1 c1 b2 a2 c2 b3 a3").await, json!([]), "only eight moves are kept");
    assert_eq!(fault(&explore(&ann, "a1 a1").await), "ILLEGAL_MOVE");
    let record = ben.viewer("record { wins draws losses }").await;
    assert_eq!(record["record"], json!({ "wins": 1, "draws": 1, "losses": 1 }));
    site.verify();

    let before = next("").await;
    for damage in [
        "DELETE FROM tallies",
        "UPDATE tallies SET wins = 7",
        "UPDATE tallies SET item = item + 5000",
    ] {
        site.database.execute(damage).await.unwrap();
        assert_eq!(site.run(&["verify"]).status.code(), Some(1), "{damage}");
        assert!(site.run(&["rebuild"]).status.success(), "{damage}");
        site.verify();
        assert_eq!(next("").await, before, "{damage}");
    }
}

async fn a_players_games_from_both_seats_come_in_order_a_page_at_a_time(site: Site) {
    let (ann, ben) = (site.guest().await, site.guest().await);
    let mut newest_first = Vec::new();
    for (creator, joiner) in [(&ann, &ben), (&ann, &ben), (&ann, &ben), (&ben, &ann), (&ann, &ben)]
    {
        newest_first.insert(0, creator.start(preset("TIC_TAC_TOE"), joiner).await);
        site.time.advance(domain::SECOND);
    }

    let query = "query($id: ID!, $after: String) { games(filter: { playerId: $id }, first: 2, after: $after) {
        nodes { id } pageInfo { hasNextPage endCursor } } }";
    let (mut found, mut after) = (Vec::new(), Value::Null);
    for has_next in [true, true, false] {
        let reply = ann.try_request(query, json!({ "id": ann.id, "after": after })).await.unwrap();
        let page = &reply["data"]["games"];
        found.extend(each(&page["nodes"], "id"));
        assert_eq!(page["pageInfo"]["hasNextPage"], has_next);
        after = page["pageInfo"]["endCursor"].clone();
    }
    assert_eq!(found, newest_first);
}
