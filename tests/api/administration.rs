//! The site's settings, and what an administrator can do.

use domain::{DAY, MINUTE};

use crate::support::*;

on_both_databases!(
    settings_reach_every_node_and_turn_off_chat_and_analysis,
    rude_names_go_from_every_node_and_from_the_database,
    a_banned_player_cannot_come_straight_back_and_their_school_plays_on,
    the_record_and_the_charts_show_what_has_happened,
);

pub async fn administrator(site: &Site) -> Client {
    let admin = site.member("Root").await;
    assert!(site.run(&["grant-admin", "root"]).status.success());
    admin
}

pub fn settings(changes: Value) -> Value {
    let mut all =
        json!({ "name": "Club", "access": "ANYONE", "hasChat": true, "analysis": "EVERYONE" });
    all.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    all
}

async fn settings_reach_every_node_and_turn_off_chat_and_analysis(mut site: Site) {
    let (admin, guest, there) =
        (administrator(&site).await, site.guest().await, site.add_node().await);
    let set = async |changes| admin.mutate("changeSiteSettings", settings(changes)).await;
    accepted(guest.say(&json!({}), "Before").await);
    assert_eq!(reason(&set(json!({ "name": " " })).await), "text-blank");

    accepted(
        set(json!({ "notice": " Closed on Monday ", "hasChat": false, "analysis": "MEMBERS" }))
            .await,
    );

    let shown = json!({ "name": "Club", "notice": "Closed on Monday" });
    eventually("the other node knows", async || {
        there.query("{ site { name notice } }").await["site"] == shown
    })
    .await;
    assert_eq!(reason(&guest.beside(&there).say(&json!({}), "Hello").await), "chat-off");
    assert_eq!(
        there.query("{ chat(room: {}) { nodes { text } } }").await["chat"]["nodes"],
        json!([])
    );
    let refusal = async |client: &Client| {
        let explorer = "{ explorer(preset: GOMOKU, moves: []) { moves { games } } }";
        client.request(explorer).await["errors"][0]["extensions"]["reason"].clone()
    };
    assert_eq!(
        [refusal(&guest).await, refusal(&admin).await],
        [json!("analysis-for-members"), Value::Null]
    );
    accepted(set(json!({ "analysis": "NOBODY" })).await);
    assert_eq!(refusal(&admin).await, "analysis-off");
}

async fn rude_names_go_from_every_node_and_from_the_database(mut site: Site) {
    let (admin, rude, there) =
        (administrator(&site).await, site.member("Turnip Head").await, site.add_node().await);
    let game = rude.create(json!({ "rules": { "preset": "GOMOKU" }, "name": "Turnip game" })).await;
    let mut input = crate::tournaments::swiss(1);
    input["name"] = "Turnip cup".into();
    let cup = text(&accepted(rude.mutate("createTournament", input).await)["tournament"]["id"]);
    assert_eq!(there.game(&game, "name").await["name"], "Turnip game");
    let found = admin.query(r#"{ findPlayers(startingWith: "TURN") { id } none: findPlayers(startingWith: "%") { id } }"#).await;
    assert_eq!(found, json!({ "findPlayers": [{ "id": rude.id }], "none": [] }));

    accepted(admin.mutate("renamePlayer", json!({ "playerId": rude.id, "username": "Pat" })).await);
    accepted(admin.mutate("renameGame", json!({ "gameId": game, "name": "Fine" })).await);
    accepted(admin.mutate("renameTournament", json!({ "tournamentId": cup })).await);

    assert_eq!(
        there.game(&game, "name firstPlayer { username }").await,
        json!({ "name": "Fine", "firstPlayer": { "username": "Pat" } })
    );
    assert_eq!(there.tournament(&cup, "name").await["name"], "Tournament");
    assert!(!site.database.dump().await.to_lowercase().contains("turnip"));
    assert_eq!(
        code(&rude.mutate("changeUsername", json!({ "username": "turnip head" })).await),
        "USERNAME_TAKEN"
    );
    site.verify();
}

async fn a_banned_player_cannot_come_straight_back_and_their_school_plays_on(site: Site) {
    let (admin, classmate, visitor) =
        (administrator(&site).await, site.guest().await, site.visitor());
    let mut browser = Browser::default();
    let id = browser.become_guest(&visitor).await;
    let again = "mutation { signInAsGuest { userErrors { reason } } }";

    accepted(admin.mutate("banPlayer", json!({ "playerId": id })).await);

    // The first request only clears the cookie of the session that has ended.
    browser.ask(&visitor, "{ viewer { id } }").await;
    assert_eq!(
        reason(&browser.ask(&visitor, again).await["data"]["signInAsGuest"]),
        "device-banned"
    );
    let newcomer = site.guest().await;
    assert_eq!(reason(&newcomer.say(&json!({}), "I am back").await), "muted");
    newcomer.start(preset("GOMOKU"), &classmate).await;
    accepted(classmate.say(&json!({}), "Still here").await);
    site.time.advance(DAY + MINUTE);
    accepted(newcomer.say(&json!({}), "Hello").await);
    accepted(admin.mutate("unbanPlayer", json!({ "playerId": id })).await);
    assert_eq!(
        browser.ask(&visitor, again).await["data"]["signInAsGuest"]["userErrors"],
        json!([])
    );
}

async fn the_record_and_the_charts_show_what_has_happened(site: Site) {
    let (admin, helper, ann) =
        (administrator(&site).await, site.member("Helper").await, site.guest().await);
    ann.create(preset("GOMOKU")).await;
    accepted(
        admin.mutate("setModerator", json!({ "playerId": helper.id, "isModerator": true })).await,
    );
    let mut badge = helper.subscribe("openReportCount").await;
    assert_eq!(badge.next().await, 0);
    accepted(ann.mutate("reportPlayer", json!({ "playerId": admin.id, "note": "Strict" })).await);
    assert_eq!(badge.next().await, 1);
    site.time.advance(domain::SECOND);
    accepted(helper.mutate("mutePlayer", json!({ "playerId": ann.id, "minutes": 5 })).await);

    let query = "{ staffActions { nodes { kind actor { id } subject { id } } } activity { games mostOnline mostOpenReports } }";
    let seen = admin.query(query).await;

    let line = |kind: &str, actor: &Client, subject: &Client| json!({ "kind": kind, "actor": { "id": actor.id }, "subject": { "id": subject.id } });
    assert_eq!(
        seen["staffActions"]["nodes"],
        json!([line("MUTE", &helper, &ann), line("GRANT_MODERATOR", &admin, &helper)])
    );
    assert_eq!(each(&seen["activity"], "games").iter().filter_map(Value::as_i64).sum::<i64>(), 1);
    assert_eq!(
        (&seen["activity"][29]["mostOnline"], &seen["activity"][29]["mostOpenReports"]),
        (&json!(1), &json!(1))
    );
}

#[tokio::test]
async fn a_moderator_has_none_of_an_administrators_powers() {
    let site = Site::on_sqlite().await;
    let (admin, moderator) =
        (administrator(&site).await, crate::moderation::moderator(&site).await);
    let player = json!({ "playerId": admin.id });

    for (name, input) in [
        ("changeSiteSettings", settings(json!({}))),
        ("createResetLink", player.clone()),
        ("removeAvatar", player),
        ("renamePlayer", json!({ "playerId": admin.id, "username": "X" })),
        ("setModerator", json!({ "playerId": admin.id, "isModerator": false })),
        ("renameGame", json!({ "gameId": "x" })),
        ("renameTournament", json!({ "tournamentId": "x" })),
    ] {
        assert_eq!(fault(&moderator.attempt(name, input).await), "FORBIDDEN", "{name}");
    }
    for query in [
        "mutation { createInvitation { path } }",
        "{ activity { games } }",
        "{ staffActions { nodes { at } } }",
        r#"{ findPlayers(startingWith: "") { id } }"#,
    ] {
        assert_eq!(fault(&moderator.request(query).await), "FORBIDDEN", "{query}");
    }
    assert!(site.run(&["grant-admin", "mod"]).status.success());
    assert_eq!(
        reason(&moderator.mutate("createResetLink", json!({ "playerId": admin.id })).await),
        "is-administrator"
    );
}
