use crate::support::*;

on_both_databases!(
    a_private_game_is_invisible_to_others,
    an_unlisted_game_is_open_to_whoever_has_the_link,
    a_deleted_account_leaves_no_name_or_message_and_its_games_replay,
);

async fn a_private_game_is_invisible_to_others(site: Site) {
    let (ann, ben, cat) = (site.member("Ann").await, site.member("Ben").await, site.guest().await);
    let mut lobby = cat.subscribe("lobby { games { id } }").await;
    lobby.next().await;
    let game = ann.start(json!({ "rules": { "preset": "TIC_TAC_TOE" }, "visibility": "PRIVATE", "invite": "Ben" }), &ben).await;
    assert_eq!(cat.query("{ featuredGame { id } }").await["featuredGame"], Value::Null);
    ann.alternate(&ben, &game, "a1 b1 a2 b2 a3").await;
    let lists = format!(
        "{{ games {{ nodes {{ id }} }} profile: games(filter: {{ playerId: {:?} }}) {{ nodes {{ id }} }} }}",
        ann.id
    );

    for other in [&cat, &site.visitor()] {
        assert_eq!(other.game(&game, "id").await, Value::Null);
        assert_eq!(
            other.query(&lists).await,
            json!({ "games": { "nodes": [] }, "profile": { "nodes": [] } })
        );
        assert_eq!(
            other.query("{ player(username: \"Ann\") { record { wins } } }").await["player"]["record"]
                ["wins"],
            0
        );
        assert_eq!(
            fault(
                &other
                    .request(&format!(
                        "{{ chat(room: {{ gameId: {game:?} }}) {{ nodes {{ id }} }} }}"
                    ))
                    .await
            ),
            "NOT_FOUND"
        );
        for selection in [
            "gameEvents(gameId: ID)",
            "gameAudience(gameId: ID)",
            "chatMessages(room: { gameId: ID })",
        ] {
            let selection = selection.replace("ID", &format!("{game:?}"));
            assert_eq!(
                other.subscribe(&format!("{selection} {{ __typename }}")).await.error().await,
                "NOT_FOUND"
            );
        }
    }
    assert_eq!(cat.command("joinGame", &game).await, cat.command("joinGame", "000000000000").await);
    assert_eq!(ben.query(&lists).await["profile"]["nodes"], json!([{ "id": game }]));
    let public = ann.create(preset("GOMOKU")).await;
    assert_eq!(
        lobby.until(|news| news["games"] != json!([])).await["games"],
        json!([{ "id": public }])
    );
}

async fn an_unlisted_game_is_open_to_whoever_has_the_link(site: Site) {
    let (_, _, game) =
        site.game(json!({ "rules": { "preset": "GOMOKU" }, "visibility": "UNLISTED" })).await;

    assert_eq!(site.visitor().game(&game, "status").await["status"], "PLAYING");
    assert_eq!(
        site.visitor().query("{ games { nodes { id } } }").await["games"]["nodes"],
        json!([])
    );
}

async fn a_deleted_account_leaves_no_name_or_message_and_its_games_replay(site: Site) {
    let (leaver, ben) = (site.member("Quillfeather").await, site.member("Ben").await);
    let finished = leaver.start(crate::ratings::rated(), &ben).await;
    leaver.alternate(&ben, &finished, "a1 b1 a2 b2 a3").await;
    let unfinished = leaver.get_under_way(crate::ratings::rated(), &ben).await;
    leaver.say(&json!({ "gameId": finished }), "marmalade").await;
    ben.mutate(
        "reportPlayer",
        json!({ "playerId": leaver.id, "note": "Quillfeather said marmalade" }),
    )
    .await;
    let traces = async || {
        let dump = site.database.dump().await.to_lowercase();
        ["quillfeather", "marmalade"].map(|word| dump.contains(word))
    };
    assert_eq!(
        code(&leaver.mutate("deleteAccount", json!({ "password": "wrong" })).await),
        "WRONG_CREDENTIALS"
    );
    assert_eq!(traces().await, [true, true]);
    let mut chat =
        ben.subscribe(&format!("chatMessages(room: {{ gameId: {finished:?} }}) {{ text }}")).await;
    assert_eq!(chat.next().await["text"], "marmalade");

    accepted(leaver.mutate("deleteAccount", json!({ "password": PASSWORD })).await);

    assert_eq!(traces().await, [false, false]);
    assert_eq!(chat.next().await["text"], Value::Null);
    assert_eq!(fault(&leaver.request("{ viewer { id } }").await), "UNAUTHENTICATED");
    let replay = ben
        .game(
            &finished,
            "firstPlayer { username isDeleted } board(atVersion: 4) { ... on LineBoard { cells } }",
        )
        .await;
    assert_eq!(replay["firstPlayer"], json!({ "username": "[deleted]", "isDeleted": true }));
    assert_eq!(replay["board"]["cells"][0][0], "FIRST");
    assert_eq!(ben.game(&unfinished, "outcome { winner }").await["outcome"]["winner"], "SECOND");
    let leaders =
        ben.query("{ leaderboard(preset: TIC_TAC_TOE) { nodes { player { id } } } }").await;
    assert_eq!(leaders["leaderboard"]["nodes"], json!([{ "player": { "id": ben.id } }]));
    site.verify();
}
