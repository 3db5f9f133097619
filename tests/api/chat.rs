use futures_util::future::join_all;

use crate::support::*;

on_both_databases!(
    messages_sent_at_once_on_two_nodes_reach_everyone_in_one_order,
    a_message_stays_text_and_has_a_length_limit,
    spectators_chat_is_hidden_from_the_players_until_the_end,
    a_block_hides_chat_and_keeps_the_two_apart,
);

pub async fn history(reader: &Client, room: &str) -> Vec<Value> {
    each(
        &reader
            .query(&format!("{{ chat(room: {{ {room} }}, first: 100) {{ nodes {{ text }} }} }}"))
            .await["chat"]["nodes"],
        "text",
    )
}

async fn messages_sent_at_once_on_two_nodes_reach_everyone_in_one_order(mut site: Site) {
    let writers = [site.guest().await, site.add_node().await.as_guest().await];
    let lobby = json!({});
    writers[0].say(&lobby, "earlier").await;
    let mut readers =
        join_all(writers.iter().map(|it| it.subscribe("chatMessages(room: {}) { text }"))).await;
    for reader in &mut readers {
        assert_eq!(reader.next().await["text"], "earlier");
    }
    let lines: Vec<_> = (0..20).map(|number| number.to_string()).collect();

    join_all(
        lines.iter().zip(writers.iter().cycle()).map(|(line, writer)| writer.say(&lobby, line)),
    )
    .await;

    let mut stored = history(&site.visitor(), "").await;
    stored.reverse();
    for reader in &mut readers {
        assert_eq!(each(&reader.take(20).await, "text"), stored[1..]);
    }
}

async fn a_message_stays_text_and_has_a_length_limit(site: Site) {
    let (ann, lobby) = (site.guest().await, json!({}));
    let markup = "<img src=x> '); DROP TABLE messages; -- $1 {text} 😀";

    accepted(ann.say(&lobby, markup).await);

    assert_eq!(reason(&ann.say(&lobby, &"é".repeat(401)).await), "text-too-long");
    assert_eq!(reason(&ann.say(&lobby, "a\0b").await), "text-unprintable");
    assert_eq!(history(&ann, "").await, [markup]);
}

async fn spectators_chat_is_hidden_from_the_players_until_the_end(site: Site) {
    let (ann, ben, cat) = (site.guest().await, site.guest().await, site.guest().await);
    let game = ann.create(preset("TIC_TAC_TOE")).await;
    let (players, spectators) =
        (json!({ "gameId": game }), json!({ "gameId": game, "spectators": true }));
    let room = format!("gameId: {game:?}, spectators: true");
    // Ben subscribes as a spectator, and only then sits down.
    let mut bens = ben.subscribe(&format!("chatMessages(room: {{ {room} }}) {{ text }}")).await;
    cat.say(&spectators, "anyone?").await;
    assert_eq!(bens.next().await["text"], "anyone?");
    ben.command("joinGame", &game).await;

    accepted(cat.say(&spectators, "take the centre").await);

    assert_eq!(reason(&cat.say(&players, "take the centre").await), "room-closed");
    assert_eq!(reason(&ben.say(&spectators, "any tips?").await), "room-closed");
    assert_eq!(
        (history(&ben, &room).await.len(), history(&site.visitor(), &room).await.len()),
        (0, 2)
    );
    bens.start("2", "{ serverTime }", json!({})).await;
    assert!(bens.next().await.is_string(), "a message came before the end");

    ann.command("resign", &game).await;
    assert_eq!(bens.next().await["text"], "take the centre");
    assert_eq!(history(&ann, &room).await.len(), 2);
}

async fn a_block_hides_chat_and_keeps_the_two_apart(site: Site) {
    let (ann, ben) = (site.member("Ann").await, site.guest().await);
    let (game, bens_id) = (ann.create(preset("GOMOKU")).await, json!({ "playerId": ben.id }));
    ben.say(&json!({}), "hello").await;

    accepted(ann.mutate("blockPlayer", bens_id.clone()).await);

    assert_eq!((history(&ann, "").await.len(), history(&ben, "").await.len()), (0, 1));
    assert_eq!(reason(&ben.command("joinGame", &game).await), "blocked");
    assert_eq!(
        reason(
            &ben.mutate("createGame", json!({ "rules": { "preset": "GOMOKU" }, "invite": "Ann" }))
                .await
        ),
        "blocked"
    );
    let blocked = ann.query("{ blockedPlayers { id viewerHasBlocked } }").await;
    assert_eq!(blocked["blockedPlayers"], json!([{ "id": ben.id, "viewerHasBlocked": true }]));

    accepted(ann.mutate("unblockPlayer", bens_id).await);
    accepted(ben.command("joinGame", &game).await);
}
