//! Lists, and the subscriptions that keep them live.

use crate::support::*;

on_both_databases!(
    games_come_newest_first_in_pages_that_miss_nothing,
    players_come_in_pages_by_whether_they_are_online,
    a_page_out_of_range_is_refused_and_never_clamped,
    the_lobby_hears_of_games_and_players_on_another_node,
    the_agenda_tells_of_an_invitation_and_of_ones_turn,
    spectators_are_counted_across_nodes,
    a_burst_of_games_comes_whole_in_small_updates_and_as_each_viewer_may_see_it,
);

/// The ids of a whole list, read two at a time.
async fn all(client: &Client, list: &str, arguments: &str) -> Vec<Value> {
    let (mut ids, mut after) = (Vec::new(), Value::Null);
    loop {
        let query = format!(
            "{{ {list}({arguments} first: 2, after: {after}) {{ nodes {{ id }} pageInfo {{ hasNextPage endCursor }} }} }}"
        );
        let mut page = client.query(&query).await[list].take();
        ids.extend(each(&page["nodes"], "id"));
        after = page["pageInfo"]["endCursor"].take();
        if page["pageInfo"]["hasNextPage"] == false {
            return ids;
        }
    }
}

async fn games_come_newest_first_in_pages_that_miss_nothing(site: Site) {
    let (ann, ben) = (site.guest().await, site.guest().await);
    let mut games = Vec::new();
    for name in ["GOMOKU", "CONNECT_FOUR", "GOMOKU", "BATTLESHIP", "GOMOKU"] {
        site.time.advance(1);
        games.insert(0, ann.create(preset(name)).await);
    }
    ben.command("joinGame", &games[1]).await;
    let filtered =
        async |filter: &str| all(&ben, "games", &format!("filter: {{ {filter} }}")).await;

    assert_eq!(filtered("").await, games);
    assert_eq!(
        filtered("preset: GOMOKU, status: WAITING").await,
        [0, 2, 4].map(|index| games[index].clone())
    );
    assert_eq!(filtered("status: PLAYING").await, games[1..2]);
    assert_eq!(filtered(&format!("playerId: {:?}", ben.id)).await, games[1..2]);
}

async fn players_come_in_pages_by_whether_they_are_online(site: Site) {
    let mut players = futures_util::future::join_all((0..7).map(|_| site.guest())).await;
    players.sort_by(|a, b| a.id.cmp(&b.id));
    let ids: Vec<_> = players.iter().map(|player| player.id.clone()).collect();
    let _sockets = futures_util::future::join_all(players[..3].iter().map(Socket::open)).await;

    assert_eq!(all(&players[0], "players", "").await, ids);
    assert_eq!(all(&players[0], "players", "online: true").await, ids[..3]);
    assert_eq!(all(&players[0], "players", "online: false").await, ids[3..]);
}

async fn a_page_out_of_range_is_refused_and_never_clamped(site: Site) {
    let games = async |arguments| {
        site.visitor()
            .request(&format!("{{ games({arguments}) {{ nodes {{ id }} }} serverTime }}"))
            .await
    };

    let too_many = games("first: 101").await;

    assert_eq!((fault(&too_many), &too_many["data"]), ("TOO_COMPLEX", &Value::Null));
    assert_eq!(too_many["errors"][0]["message"], "A page has 0 to 100 items, not 101.");
    assert_eq!(fault(&games("first: -1").await), "INVALID_INPUT");
    assert_eq!(fault(&games("after: \"nonsense\"").await), "INVALID_INPUT");
}

async fn the_lobby_hears_of_games_and_players_on_another_node(mut site: Site) {
    let (ann, ben) = (site.guest().await, site.guest().await);
    let mut lobby = site
        .add_node()
        .await
        .subscribe("lobby { isReset onlineCount games { id status } players { id isOnline } }")
        .await;
    assert_eq!(lobby.next().await["isReset"], true);

    let socket = Socket::open(&ann).await;
    let arrival = lobby.next().await;
    assert_eq!(
        (&arrival["players"], &arrival["onlineCount"]),
        (&json!([{ "id": ann.id, "isOnline": true }]), &json!(1))
    );

    let game = ann.create(preset("GOMOKU")).await;
    assert_eq!(lobby.next().await["games"], json!([{ "id": game, "status": "WAITING" }]));
    ben.command("joinGame", &game).await;
    assert_eq!(lobby.next().await["games"], json!([{ "id": game, "status": "PLAYING" }]));

    drop(socket);
    assert_eq!(lobby.next().await["players"], json!([{ "id": ann.id, "isOnline": false }]));
}

async fn the_agenda_tells_of_an_invitation_and_of_ones_turn(mut site: Site) {
    let (ann, ben) = (site.guest().await, site.member("Ben").await);
    let ben = ben.beside(&site.add_node().await);
    let mut agenda = ben.subscribe("agenda { games { isViewersTurn } invitations { id } }").await;
    assert_eq!(agenda.next().await, json!({ "games": [], "invitations": [] }));
    let invitation = json!({ "rules": { "preset": "TIC_TAC_TOE" }, "invite": "ben" });

    let declined = ann.create(invitation.clone()).await;
    assert_eq!(agenda.next().await["invitations"], json!([{ "id": declined }]));
    assert_eq!(
        ben.command("declineInvitation", &declined).await["game"]["outcome"]["reason"],
        "ABORTED"
    );

    let game = ann.start(invitation, &ben).await;
    ann.play(&game, place("a1")).await;
    agenda
        .until(|agenda| {
            *agenda == json!({ "games": [{ "isViewersTurn": true }], "invitations": [] })
        })
        .await;
}

async fn spectators_are_counted_across_nodes(mut site: Site) {
    let (ann, _, game) = site.tic_tac_toe().await;
    let (cat, other) = (site.guest().await, site.add_node().await);
    let mut audience =
        ann.subscribe(&format!("gameAudience(gameId: {game:?}) {{ spectatorCount }}")).await;

    let clients = [ann.clone(), cat.clone(), cat.beside(&other), other];
    let watchers = futures_util::future::join_all(
        clients.iter().map(|client| client.watch(&game, 0, "version")),
    )
    .await;
    audience.until(|it| it["spectatorCount"] == 2).await;

    drop(watchers);
    audience.until(|it| it["spectatorCount"] == 0).await;
}

async fn a_burst_of_games_comes_whole_in_small_updates_and_as_each_viewer_may_see_it(site: Site) {
    let (host, blocker, bystander) = (site.guest().await, site.guest().await, site.guest().await);
    blocker.mutate("blockPlayer", json!({ "playerId": host.id })).await;
    let mut feeds = Vec::new();
    for viewer in [&host, &blocker, &bystander] {
        let mut feed = viewer.subscribe("lobby { isReset games { id viewerSeat } }").await;
        feed.until(|update| update["isReset"] == true).await;
        feeds.push(feed);
    }

    let others = futures_util::future::join_all((0..40).map(|_| site.guest())).await;
    host.create(preset("GOMOKU")).await;
    futures_util::future::join_all(others.iter().map(|it| it.create(preset("GOMOKU")))).await;

    for (feed, (count, own)) in feeds.iter_mut().zip([(41, 1), (40, 0), (41, 0)]) {
        let mut games = Vec::new();
        while games.len() < count {
            let update = feed.until(|_| true).await;
            let news = update["games"].as_array().unwrap();
            assert!(news.len() <= 25);
            games.extend(news.clone());
        }
        assert_eq!(
            (games.len(), games.iter().filter(|it| it["viewerSeat"] == "FIRST").count()),
            (count, own)
        );
    }
}
