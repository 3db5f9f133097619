use crate::support::*;

on_both_databases!(
    a_moderator_reads_a_report_deletes_the_message_and_mutes,
    a_ban_ends_open_sockets_on_every_node_and_the_players_games,
    only_a_moderator_has_the_powers,
);

pub async fn moderator(site: &Site) -> Client {
    let moderator = site.member("Mod").await;
    assert!(site.run(&["grant-moderator", "mod"]).status.success());
    moderator
}

async fn a_moderator_reads_a_report_deletes_the_message_and_mutes(site: Site) {
    let (moderator, ann, ben, lobby) =
        (moderator(&site).await, site.guest().await, site.guest().await, json!({}));
    let message = ben.say(&lobby, "rude").await["message"]["id"].take();
    let mut reader = ann.subscribe("chatMessages(room: {}) { id text }").await;
    reader.next().await;
    accepted(
        ann.mutate(
            "reportPlayer",
            json!({ "playerId": ben.id, "messageId": message, "note": "See this" }),
        )
        .await,
    );
    let reports = async || {
        moderator.query("{ reports { nodes { id note player { id } message { text } } } }").await["reports"]["nodes"].take()
    };

    let report = reports().await[0].take();
    assert_eq!(
        (&report["note"], &report["player"]["id"], &report["message"]["text"]),
        (&json!("See this"), &json!(ben.id), &json!("rude"))
    );
    accepted(moderator.mutate("deleteMessage", json!({ "messageId": message })).await);
    accepted(moderator.mutate("mutePlayer", json!({ "playerId": ben.id, "minutes": 10 })).await);
    accepted(moderator.mutate("closeReport", json!({ "reportId": report["id"] })).await);

    assert_eq!(reader.next().await, json!({ "id": message, "text": null }));
    assert_eq!(reports().await, json!([]));
    assert_eq!(
        ben.say(&lobby, "again").await["userErrors"][0]["message"],
        "You are muted for 10 more minutes."
    );
    site.time.advance(10 * domain::MINUTE);
    accepted(ben.say(&lobby, "sorry").await);
}

async fn a_ban_ends_open_sockets_on_every_node_and_the_players_games(mut site: Site) {
    let (moderator, ann, ben) =
        (moderator(&site).await, site.member("Ann").await, site.member("Ben").await);
    let game = ann.get_under_way(crate::ratings::rated(), &ben).await;
    let mut socket = Socket::open(&ben.beside(&site.add_node().await)).await;

    accepted(moderator.mutate("banPlayer", json!({ "playerId": ben.id })).await);

    assert_eq!(socket.receive().await["closed"], 4401);
    let refused = ben.request("{ viewer { id } }").await;
    assert_eq!(
        refused["errors"][0]["extensions"],
        json!({ "code": "UNAUTHENTICATED", "reason": "banned" })
    );
    assert_eq!(
        Socket::connect(&ben.url, &[]).await.greet(ben.token.as_deref()).await["closed"],
        4403
    );
    assert_eq!(reason(&site.visitor().sign_in("Ben", PASSWORD).await), "banned");
    assert_eq!(ann.game(&game, "outcome { winner }").await["outcome"]["winner"], "FIRST");
    accepted(moderator.mutate("unbanPlayer", json!({ "playerId": ben.id })).await);
    accepted(site.visitor().sign_in("Ben", PASSWORD).await);
}

async fn only_a_moderator_has_the_powers(site: Site) {
    let (former, ben) = (moderator(&site).await, site.guest().await);
    assert!(site.run(&["revoke-moderator", "Mod"]).status.success());
    let attempts = [
        ("banPlayer", json!({ "playerId": ben.id })),
        ("unbanPlayer", json!({ "playerId": ben.id })),
        ("mutePlayer", json!({ "playerId": ben.id, "minutes": 1 })),
        ("deleteMessage", json!({ "messageId": "1" })),
        ("closeReport", json!({ "reportId": "1" })),
    ];

    for (name, input) in attempts {
        assert_eq!(fault(&former.attempt(name, input).await), "FORBIDDEN", "{name}");
    }
    assert_eq!(fault(&former.request("{ reports { nodes { id } } }").await), "FORBIDDEN");
}
