//! What a club's site needs: a player's games and records, a live game, seats and downloads.

use domain::MINUTE;

use crate::support::*;

on_both_databases!(a_program_filters_counts_and_catches_up_on_a_players_games);

fn with(mut input: Value, key: &str, value: impl Into<Value>) -> Value {
    input[key] = value.into();
    input
}

async fn a_program_filters_counts_and_catches_up_on_a_players_games(site: Site) {
    let (ann, ben, cy) =
        (site.member("Ann").await, site.member("Ben").await, site.member("Cy").await);
    let plain = || preset("TIC_TAC_TOE");
    let lost = ann.get_under_way(with(plain(), "name", r#","rated":true,"#), &cy).await;
    let won = ben.get_under_way(with(plain(), "rated", true), &ann).await;
    let playing = ann.start(preset("GOMOKU"), &ben).await;
    accepted(ben.command("resign", &won).await);
    site.time.advance(MINUTE);
    accepted(ann.command("resign", &lost).await);
    let ended = ann.game(&lost, "finishedAt").await["finishedAt"].take();

    for (arguments, expected) in [
        ("first: 9".into(), vec![&playing, &won, &lost]),
        ("orderBy: LAST_FINISHED".into(), vec![&lost, &won]),
        ("orderBy: FIRST_FINISHED".into(), vec![&won, &lost]),
        ("filter: { rated: true }".into(), vec![&won]),
        ("filter: { rated: false }".into(), vec![&playing, &lost]),
        ("filter: { result: WON }".into(), vec![&won]),
        ("filter: { result: LOST }".into(), vec![&lost]),
        ("filter: { result: DRAWN }".into(), vec![]),
        (format!("filter: {{ opponentId: {:?} }}", ben.id), vec![&playing, &won]),
        (format!("filter: {{ finishedSince: {ended} }}"), vec![&lost]),
        (format!("filter: {{ finishedBefore: {ended} }}"), vec![&won]),
    ] {
        let found = ann
            .viewer(&format!("games({arguments}) {{ totalCount nodes {{ id }} }}"))
            .await["games"]
            .take();
        assert_eq!(
            json!([each(&found["nodes"], "id"), found["totalCount"]]),
            json!([expected, expected.len()]),
            "{arguments}"
        );
    }

    outbox_is_empty(&site).await;
    let records =
        "a: record(preset: TIC_TAC_TOE) { wins losses } b: record(preset: GOMOKU) { wins losses }";
    assert_eq!(
        ann.viewer(records).await,
        json!({ "a": { "wins": 1, "losses": 1 }, "b": { "wins": 0, "losses": 0 } })
    );
    let board = ann
        .query("{ leaderboard(preset: TIC_TAC_TOE) { nodes { record { wins losses } } } }")
        .await;
    assert_eq!(
        each(&board["leaderboard"]["nodes"], "record"),
        [json!({ "wins": 1, "losses": 0 }), json!({ "wins": 0, "losses": 1 })]
    );
    site.verify();
}

#[tokio::test]
async fn a_name_in_place_of_an_id_is_an_error() {
    let site = Site::on_sqlite().await;
    for (filter, reason) in [
        (r#"playerId: "Ann""#, "not-a-player-id"),
        (r#"playerId: "samanthagrey""#, "not-a-player-id"),
        ("result: WON", "result-needs-player"),
    ] {
        let reply = site
            .visitor()
            .request(&format!("{{ games(filter: {{ {filter} }}) {{ totalCount }} }}"))
            .await;
        assert_eq!(reply["errors"][0]["extensions"]["reason"], reason, "{filter}");
    }
}

#[tokio::test]
async fn the_creator_chooses_a_seat_or_leaves_it_to_chance() {
    let site = Site::on_sqlite().await;
    let (ann, ben) = (site.guest().await, site.guest().await);
    let seat_in =
        async |input| text(&ann.game(&ann.create(input).await, "viewerSeat").await["viewerSeat"]);
    let choosing = |seat| with(preset("TIC_TAC_TOE"), "seat", seat);

    let game = ann.start(choosing("SECOND"), &ben).await;
    ben.alternate(&ann, &game, "a1 b1").await;
    assert_eq!(seat_in(with(choosing("SECOND"), "computerLevel", 1)).await, "SECOND");
    let mut seats = std::collections::BTreeSet::new();
    while seats.len() < 2 {
        seats.insert(seat_in(choosing("RANDOM")).await);
    }
    site.verify();
}

#[tokio::test]
async fn a_games_subscription_sends_it_now_and_after_each_change_and_hides_a_private_one() {
    let site = Site::on_sqlite().await;
    let (ann, _, game) = site.tic_tac_toe().await;
    let hidden = ann.create(with(preset("GOMOKU"), "visibility", "PRIVATE")).await;
    let mut socket =
        site.visitor().subscribe(&format!("game(id: {game:?}) {{ status moveCount }}")).await;

    assert_eq!(socket.next().await, json!({ "status": "PLAYING", "moveCount": 0 }));
    accepted(ann.play(&game, place("a1")).await);
    assert_eq!(socket.next().await["moveCount"], 1);
    accepted(ann.command("resign", &game).await);
    assert_eq!(socket.next().await["status"], "FINISHED");
    let mut refused = site.visitor().subscribe(&format!("game(id: {hidden:?}) {{ id }}")).await;
    assert_eq!(refused.error().await, "NOT_FOUND");
    assert_eq!(site.visitor().get(&format!("/preview/game/{hidden}.png")).await.status(), 404);
}

#[tokio::test]
async fn downloads_take_what_the_api_prints_and_come_as_csv_with_names_as_text() {
    let site = Site::on_sqlite().await;
    let (ann, ben) = (site.member("Ann").await, site.member("=1+1").await);
    let game = ann.start(with(preset("CONNECT_FOUR"), "name", "@home, away"), &ben).await;
    accepted(ben.command("resign", &game).await);
    let created = text(&ann.game(&game, "createdAt").await["createdAt"]);
    let get = async |query: &str| {
        ann.get(&format!("/export/players/Ann.csv?{query}")).await.text().await.unwrap()
    };

    let table = get(&format!("preset=CONNECT_FOUR&since={created}")).await;

    let row = format!(
        "/game/{game},\"'@home, away\",connect-four,No,Ann,'=1+1,First,resignation,0,{}",
        &created[..10]
    );
    assert!(table.lines().nth(1).unwrap().starts_with(&row), "{table}");
    for (since, lines) in [("2020-01-01", 2), ("2020-01-01T00:00:00+02:00", 2), ("2999-01-01", 1)] {
        assert_eq!(get(&format!("since={since}")).await.lines().count(), lines, "{since}");
    }
    assert!(get("since=yesterday").await.starts_with("`since` is a date"));
}

#[tokio::test]
async fn a_private_game_stays_in_the_list_of_whoever_leaves_it_and_is_no_new_invitation() {
    let site = Site::on_sqlite().await;
    let (ann, ben) = (site.member("Ann").await, site.member("Ben").await);
    let game =
        ann.create(with(with(preset("GOMOKU"), "visibility", "PRIVATE"), "invite", "Ben")).await;
    site.time.advance(MINUTE);
    accepted(ben.command("joinGame", &game).await);

    for player in [&ann, &ben] {
        accepted(player.command("leaveGame", &game).await);
        let agenda = player.query("{ agenda { games { id } invitations { id } } }").await;
        assert_eq!(agenda["agenda"], json!({ "games": [{ "id": game }], "invitations": [] }));
        accepted(player.command("joinGame", &game).await);
    }
}

#[tokio::test]
async fn nobody_signs_up_as_a_guest_or_as_a_deleted_player() {
    let site = Site::on_sqlite().await;
    for (name, expected) in [
        ("Deleted player", "username-reserved"),
        ("guest 1234", "username-reserved"),
        ("Joueur supprimé", "username-reserved"),
        ("Guest star", "none"),
    ] {
        let reply = site
            .visitor()
            .mutate("signUp", json!({ "username": name, "password": PASSWORD }))
            .await;
        assert_eq!(reason(&reply), expected, "{name}");
    }
}

#[tokio::test]
async fn the_download_of_ones_data_can_be_imported() {
    let site = Site::on_sqlite().await;
    let (ann, ben) = (site.member("Ann").await, site.guest().await);
    ann.get_under_way(preset("GOMOKU"), &ben).await;
    let file = text(&ann.query("{ viewerData }").await["viewerData"]);

    let records = domain::record::read(
        &file,
        &domain::Position::new(&domain::Preset::Reversi.rules()).unwrap(),
    )
    .unwrap();

    assert_eq!((records.len(), records[0].board.history().len()), (1, 2));
    assert_eq!(records[0].names.0, [Some("Ann".into()), None]);
}
