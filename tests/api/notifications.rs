//! The inbox, and following. `tests/browser/push.spec.ts` tests what is pushed.

use base64::Engine;
use domain::{DAY, HOUR, MINUTE};

use crate::outbox::{live_game, obstacle};
use crate::support::*;

on_both_databases!(
    a_game_has_one_entry_which_follows_it_from_invitation_to_end,
    nothing_comes_for_what_is_watched_for_a_live_move_or_from_a_blocked_player,
    a_slow_clock_warns_only_a_player_who_has_still_not_moved,
    entrants_are_told_ten_minutes_before_a_set_start,
    a_node_is_killed_between_a_move_and_its_notice,
    followed_players_are_listed_with_their_games_and_the_score_against_them,
);

/// The kinds in the inbox, once all that is due has been handled.
async fn kinds(site: &Site, player: &Client) -> Vec<Value> {
    outbox_is_empty(site).await;
    each(
        &player.query("{ notifications { nodes { kind } } }").await["notifications"]["nodes"],
        "kind",
    )
}

async fn a_game_has_one_entry_which_follows_it_from_invitation_to_end(site: Site) {
    let (ann, ben) = (site.member("Ann").await, site.member("Ben").await);
    let fields = "notifications { unreadCount nodes { kind isRead game { id } } }";
    let mut bell = ben.subscribe(fields).await;
    let game = ann.create(json!({ "rules": { "preset": "TIC_TAC_TOE" }, "invite": "Ben" })).await;
    let inbox = |kind: &str, is_read: bool| json!({ "unreadCount": u8::from(!is_read), "nodes": [{ "kind": kind, "isRead": is_read, "game": { "id": game } }] });
    bell.until(|it| *it == inbox("INVITATION", false)).await;

    accepted(ben.command("joinGame", &game).await);
    ann.alternate(&ben, &game, "a1 b1 a2").await;
    bell.until(|it| *it == inbox("YOUR_TURN", false)).await;
    ben.query("mutation { markNotificationsRead { userErrors { code } } }").await;
    bell.until(|it| *it == inbox("YOUR_TURN", true)).await;
    ben.alternate(&ann, &game, "b2 a3").await;
    bell.until(|it| *it == inbox("GAME_OVER", false)).await;

    site.time.advance(31 * DAY);
    assert!(kinds(&site, &ben).await.is_empty());
}

async fn nothing_comes_for_what_is_watched_for_a_live_move_or_from_a_blocked_player(site: Site) {
    let (ann, ben, watched) = site.tic_tac_toe().await;
    let mut page = ben.watch(&watched, 1, "version").await;
    page.next().await;
    ann.alternate(&ben, &watched, "a1 b1 a2 b2 a3").await;
    let live = ann.start(live_game(), &ben).await;
    outbox_is_empty(&site).await;
    site.database.execute(obstacle(&site.database)[0]).await.unwrap();
    ann.alternate(&ben, &live, "a1 b1 a2").await;
    assert!(site.database.strings("SELECT topic FROM outbox").await.is_empty());
    site.database.execute(obstacle(&site.database)[1]).await.unwrap();

    let blocked = ann.start(preset("TIC_TAC_TOE"), &ben).await;
    accepted(ben.mutate("blockPlayer", json!({ "playerId": ann.id })).await);
    accepted(ann.play(&blocked, place("a1")).await);

    assert!(kinds(&site, &ben).await.is_empty());
    assert!(kinds(&site, &ann).await.contains(&json!("GAME_OVER")));
}

async fn a_slow_clock_warns_only_a_player_who_has_still_not_moved(site: Site) {
    let slow = json!({ "rules": { "preset": "TIC_TAC_TOE" }, "timeControl": { "initialSeconds": 86_400 } });
    let (ann, ben, game) = site.game(slow).await;
    ann.alternate(&ben, &game, "a1 b1 a2").await;

    site.time.advance(17 * HOUR);
    assert_eq!(kinds(&site, &ben).await, ["YOUR_TURN"]);
    site.time.advance(2 * HOUR);

    assert_eq!(kinds(&site, &ben).await, ["TIME_RUNNING_OUT"]);
    assert!(!kinds(&site, &ann).await.contains(&json!("TIME_RUNNING_OUT")));
}

async fn entrants_are_told_ten_minutes_before_a_set_start(site: Site) {
    let (olga, away, watching) =
        (site.member("Olga").await, site.guest().await, site.guest().await);
    let mut input = crate::tournaments::swiss(1);
    input["startsAt"] = chrono::DateTime::from_timestamp_millis(site.time.now().0 + HOUR)
        .unwrap()
        .to_rfc3339()
        .into();
    let id = accepted(olga.mutate("createTournament", input).await)["tournament"]["id"].take();
    for player in [&away, &watching] {
        accepted(player.mutate("joinTournament", json!({ "tournamentId": id })).await);
    }
    let mut page = watching.subscribe(&format!("tournament(id: {id}) {{ status }}")).await;
    page.next().await;

    site.time.advance(49 * MINUTE);
    assert!(kinds(&site, &away).await.is_empty());
    site.time.advance(2 * MINUTE);

    assert_eq!(kinds(&site, &away).await, ["TOURNAMENT_STARTING"]);
    assert!(kinds(&site, &watching).await.is_empty());
}

async fn a_node_is_killed_between_a_move_and_its_notice(mut site: Site) {
    let (ann, ben, game) = site.tic_tac_toe().await;
    outbox_is_empty(&site).await;
    site.stop().await;
    let [obstruct, clear] = obstacle(&site.database);
    site.database.execute(obstruct).await.unwrap();
    let node = Process::serve(&site.database);

    accepted(ann.beside(&node.visitor()).play(&game, place("a1")).await);
    let claimed = "SELECT topic FROM outbox WHERE attempts > 0";
    eventually("it is claimed", async || site.database.strings(claimed).await == ["notify"]).await;
    let unread = ben.beside(&node.visitor()).query("{ notifications { unreadCount } }").await;
    assert_eq!(unread["notifications"]["unreadCount"], 0);
    drop(node);

    site.database.execute(clear).await.unwrap();
    let ben = ben.beside(&site.restart().await);
    site.add_node().await;
    site.time.advance(MINUTE);
    assert_eq!(kinds(&site, &ben).await, ["YOUR_TURN"]);
}

async fn followed_players_are_listed_with_their_games_and_the_score_against_them(site: Site) {
    let (ann, ben, cat) = (site.guest().await, site.guest().await, site.guest().await);
    for moves in ["a1 b1 a2 b2 a3", "a1 b1 c1 b2 a2 c2 b3 a3 c3", "a1 b1 a2 b2 a3"] {
        ann.alternate(&ben, &ann.start(preset("TIC_TAC_TOE"), &ben).await, moves).await;
    }
    let public = ben.start(preset("GOMOKU"), &cat).await;
    site.time.advance(MINUTE);
    ben.start(json!({ "rules": { "preset": "GOMOKU" }, "visibility": "UNLISTED" }), &cat).await;
    let follow = async || ann.mutate("followPlayer", json!({ "playerId": ben.id })).await;
    let following = async || {
        ann.query("{ following { player { viewerIsFollowing viewerScore { wins draws losses } } game { id } } }").await["following"].take()
    };

    accepted(follow().await);

    let player =
        json!({ "viewerIsFollowing": true, "viewerScore": { "wins": 2, "draws": 1, "losses": 0 } });
    assert_eq!(following().await, json!([{ "player": player, "game": { "id": public } }]));
    accepted(ben.mutate("blockPlayer", json!({ "playerId": ann.id })).await);
    assert_eq!((following().await, reason(&follow().await)), (json!([]), "blocked"));
}

#[tokio::test]
async fn a_subscription_must_be_at_a_browsers_push_service_and_ends_with_its_session() {
    let site = Site::on_sqlite().await;
    let ann = site.member("Ann").await;
    // The site's own public key is as good a point on the curve as any.
    let key = ann.query("{ pushKey }").await["pushKey"].take();
    let auth = base64::prelude::BASE64_URL_SAFE_NO_PAD.encode([7; 16]);
    // Without kinds, nothing is ever sent to these addresses.
    let subscribe = async |endpoint: &str, key: &Value| {
        let input = json!({ "endpoint": endpoint, "p256dh": key, "auth": auth, "language": "fr", "kinds": [] });
        ann.mutate("subscribeToPush", input).await
    };

    for endpoint in [
        &format!("{}/push", ann.url),
        "http://fcm.googleapis.com/x",
        "https://fcm.googleapis.com:8443/x",
        "https://fcm.googleapis.com.example.org/x",
        "https://fcm.googleapis.com@example.org/x",
        "https://notpush.apple.com/x",
        "",
    ] {
        assert_eq!(reason(&subscribe(endpoint, &key).await), "push-service", "{endpoint}");
    }
    assert_eq!(
        reason(&subscribe("https://web.push.apple.com/x", &json!("AAAA")).await),
        "push-keys"
    );
    accepted(subscribe("https://web.push.apple.com/x", &key).await);

    let again =
        site.visitor().with_session(&accepted(site.visitor().sign_in("Ann", PASSWORD).await));
    let is_exported =
        async || text(&again.query("{ viewerData }").await["viewerData"]).contains("apple");
    assert!(is_exported().await);
    ann.query("mutation { signOut { userErrors { code } } }").await;
    assert!(!is_exported().await);
}
