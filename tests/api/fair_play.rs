//! No help in a rated game, and no offer, invitation, seek or name that outlives its reason.

use futures_util::future::join_all;

use crate::moderation::moderator;
use crate::ratings::rated;
use crate::support::*;

on_both_databases!(
    a_player_in_a_rated_game_gets_no_analysis_or_explorer_of_its_rules,
    a_block_ends_what_was_open_between_two_players_and_hides_the_blocked_ones_games,
    a_ban_or_a_deletion_ends_a_rematch_offer,
    a_rematch_is_checked_again_when_it_is_accepted,
    a_seek_ends_when_its_player_begins_another_live_game,
    a_loss_in_a_seat_that_was_taken_over_goes_to_whoever_left_it,
    invitations_do_not_push_a_players_own_game_out_of_the_agenda,
    a_muted_players_name_is_held_until_the_mute_ends,
    a_name_that_only_looks_like_a_taken_one_is_refused,
    a_message_is_sent_once_under_its_key_and_must_show_something,
    a_report_that_is_sent_twice_is_filed_once,
);

async fn a_player_in_a_rated_game_gets_no_analysis_or_explorer_of_its_rules(site: Site) {
    let (ann, ben) = (site.member("Ann").await, site.member("Ben").await);
    let analysis =
        |rules| format!("{{ analysis(rules: {rules}, moves: [], budgetMs: 1) {{ __typename }} }}");
    let refusal = async |player: &Client, query: &str| {
        player.request(query).await["errors"][0]["extensions"]["reason"].take()
    };
    let same_rules = [
        analysis("{ preset: TIC_TAC_TOE }"),
        analysis("{ line: { placement: ANYWHERE, rows: 3, columns: 3, inARow: 3 } }"),
        "{ explorer(preset: TIC_TAC_TOE, moves: []) { depth } }".into(),
    ];
    let game = ann.get_under_way(rated(), &ben).await;
    ann.start(preset("GOMOKU"), &ben).await;

    for query in &same_rules {
        assert_eq!(refusal(&ann, query).await, "rated-game-running", "{query}");
        site.guest().await.query(query).await;
    }
    ann.query(&analysis("{ preset: GOMOKU }")).await;

    accepted(ben.command("resign", &game).await);
    for query in &same_rules {
        ann.query(query).await;
    }
}

/// A finished game in which `offerer` has offered a rematch, as version 5.
async fn with_rematch_offer(offerer: &Client, other: &Client) -> String {
    let game = offerer.start(preset("TIC_TAC_TOE"), other).await;
    accepted(offerer.command("resign", &game).await);
    accepted(offerer.offer(&game, "REMATCH").await);
    game
}

async fn accept(player: &Client, game: &str) -> Value {
    player.mutate("acceptOffer", json!({ "gameId": game, "offerVersion": 5 })).await
}

async fn a_block_ends_what_was_open_between_two_players_and_hides_the_blocked_ones_games(
    site: Site,
) {
    let (ann, ben) = (site.member("Ann").await, site.member("Ben").await);
    let finished = with_rematch_offer(&ann, &ben).await;
    ann.create(json!({ "rules": { "preset": "GOMOKU" }, "invite": "Ben" })).await;
    ben.create(json!({ "rules": { "preset": "GOMOKU" }, "invite": "Ann" })).await;
    let open = ben.create(preset("GOMOKU")).await;
    let listed = async |viewer: &Client, filter: &str| {
        let games = viewer
            .query(&format!(
                "{{ games(filter: {{ status: WAITING {filter} }}) {{ nodes {{ id }} }} }}"
            ))
            .await;
        each(&games["games"]["nodes"], "id")
    };

    accepted(ann.mutate("blockPlayer", json!({ "playerId": ben.id })).await);

    assert_eq!(reason(&accept(&ben, &finished).await), "offer-closed");
    assert_eq!(listed(&site.visitor(), "").await, [open.as_str()]);
    assert_eq!(listed(&ann, "").await, [""; 0]);
    assert_eq!(listed(&ann, &format!("playerId: {:?}", ben.id)).await, [open.as_str()]);

    let mut lobby = ann.subscribe("lobby { games { id } }").await;
    lobby.next().await;
    let (hidden, shown) = (ben.create(preset("GOMOKU")).await, ann.create(preset("GOMOKU")).await);
    let has = |update: &Value, game: &str| each(&update["games"], "id").contains(&json!(game));
    let update = lobby.until(|update| has(update, &hidden) || has(update, &shown)).await;
    assert!(!has(&update, &hidden));
}

async fn a_ban_or_a_deletion_ends_a_rematch_offer(site: Site) {
    let (ann, banned, deleted) = (site.guest().await, site.member("Ben").await, site.guest().await);
    let games = [with_rematch_offer(&banned, &ann).await, with_rematch_offer(&deleted, &ann).await];

    accepted(moderator(&site).await.mutate("banPlayer", json!({ "playerId": banned.id })).await);
    accepted(deleted.mutate("deleteAccount", json!({})).await);

    for game in games {
        assert_eq!(reason(&accept(&ann, &game).await), "offer-closed");
        assert_eq!(reason(&ann.offer(&game, "REMATCH").await), "player-gone");
    }
    let invitation = json!({ "rules": { "preset": "GOMOKU" }, "invite": "Ben" });
    assert_eq!(reason(&ann.mutate("createGame", invitation).await), "player-gone");
}

/// As when a node dies between storing a block or a ban and withdrawing the offers.
async fn a_rematch_is_checked_again_when_it_is_accepted(site: Site) {
    let (ann, ben) = (site.member("Ann").await, site.member("Ben").await);
    let game = with_rematch_offer(&ann, &ben).await;

    for (change, expected) in [
        ("UPDATE players SET is_banned = true WHERE name = 'Ann'", "player-gone"),
        (
            "INSERT INTO blocks SELECT a.id, b.id FROM players a, players b WHERE a.name = 'Ann' AND b.name = 'Ben'",
            "blocked",
        ),
    ] {
        site.database.execute(change).await.unwrap();
        assert_eq!(reason(&accept(&ben, &game).await), expected);
    }
}

async fn a_seek_ends_when_its_player_begins_another_live_game(site: Site) {
    let (ann, ben, cat) = (site.guest().await, site.guest().await, site.guest().await);
    let clock = json!({ "initialSeconds": 60 });
    let seek = async |player: &Client| {
        let wish = json!({ "preset": "GOMOKU", "timeControl": clock });
        accepted(player.mutate("seekGame", wish).await)["seek"]["game"].take()
    };
    seek(&ann).await;
    site.time.advance(1);

    ben.start(json!({ "rules": { "preset": "GOMOKU" }, "timeControl": clock }), &ann).await;

    assert_eq!(seek(&cat).await, Value::Null);
    assert_eq!(ann.query("{ agenda { seek { rated } } }").await["agenda"]["seek"], Value::Null);
    // Seeking during a game is the player's own choice.
    assert!(seek(&ann).await.is_object());
}

async fn a_loss_in_a_seat_that_was_taken_over_goes_to_whoever_left_it(site: Site) {
    let ((ann, ben, game), cat) = (site.tic_tac_toe().await, site.guest().await);
    ann.alternate(&ben, &game, "a1 b1 a2 b2").await;
    accepted(ben.command("leaveGame", &game).await);
    accepted(cat.command("joinGame", &game).await);

    accepted(ann.play(&game, place("a3")).await);

    for (player, wins, losses) in [(&ann, 1, 0), (&ben, 0, 1), (&cat, 0, 0)] {
        assert_eq!(
            player.viewer("record { wins losses }").await["record"],
            json!({ "wins": wins, "losses": losses })
        );
    }
    site.verify();
}

async fn invitations_do_not_push_a_players_own_game_out_of_the_agenda(site: Site) {
    let (ann, ben) = (site.member("Ann").await, site.guest().await);
    let game = ann.start(preset("GOMOKU"), &ben).await;
    site.time.advance(1);

    join_all(
        (0..105).map(|_| ben.create(json!({ "rules": { "preset": "GOMOKU" }, "invite": "Ann" }))),
    )
    .await;

    let agenda = ann.query("{ agenda { games { id } invitations { id } } }").await["agenda"].take();
    assert_eq!(agenda["games"], json!([{ "id": game }]));
    assert_eq!(agenda["invitations"].as_array().unwrap().len(), 100);
}

async fn sign_up(site: &Site, name: &str) -> Value {
    site.visitor().mutate("signUp", json!({ "username": name, "password": PASSWORD })).await
}

async fn a_muted_players_name_is_held_until_the_mute_ends(site: Site) {
    let troll = site.member("Troll").await;
    accepted(
        moderator(&site)
            .await
            .mutate("mutePlayer", json!({ "playerId": troll.id, "minutes": 60 }))
            .await,
    );

    accepted(troll.mutate("changeUsername", json!({ "username": "Goblin" })).await);
    accepted(troll.mutate("deleteAccount", json!({ "password": PASSWORD })).await);

    for name in ["Troll", "TROLL", "Tr0ll", "Goblin"] {
        assert_eq!(code(&sign_up(&site, name).await), "USERNAME_TAKEN", "{name}");
    }
    assert!(!site.database.dump().await.to_lowercase().contains("goblin"));
    site.time.advance(domain::HOUR);
    accepted(sign_up(&site, "Troll").await);
}

async fn a_name_that_only_looks_like_a_taken_one_is_refused(site: Site) {
    let (bill, other) = (site.member("Bill Moore").await, site.member("Ali").await);

    for name in [
        "\u{412}ill Moore",
        "BiII Moore",
        "Bill M00re",
        "bill rnoore",
        "Bill M\u{3bf}ore",
        "Computer l",
    ] {
        assert_eq!(reason(&sign_up(&site, name).await), "username-looks-taken", "{name}");
        let renamed = other.mutate("changeUsername", json!({ "username": name })).await;
        assert_eq!(reason(&renamed), "username-looks-taken", "{name}");
    }
    accepted(sign_up(&site, "All").await);
    accepted(bill.mutate("changeUsername", json!({ "username": "Bill M00re" })).await);
}

async fn a_message_is_sent_once_under_its_key_and_must_show_something(site: Site) {
    let ann = site.guest().await;
    let say = |text| {
        ann.mutate("sendMessage", json!({ "room": {}, "text": text, "idempotencyKey": "k" }))
    };

    let replies = join_all(["hello"; 4].map(say)).await;

    assert!(replies.iter().all(|reply| *reply == replies[0] && code(reply) == "OK"), "{replies:?}");
    assert_eq!(code(&say("goodbye").await), "KEY_REUSED");
    assert_eq!(reason(&ann.say(&json!({}), "\u{200b}").await), "text-blank");
    assert_eq!(
        ann.query("{ chat(room: {}) { nodes { text } } }").await["chat"]["nodes"],
        json!([{ "text": "hello" }])
    );
}

async fn a_report_that_is_sent_twice_is_filed_once(site: Site) {
    let (ann, ben) = (site.guest().await, site.guest().await);

    for note in ["Rude", "Rude", "Slow"] {
        accepted(ann.mutate("reportPlayer", json!({ "playerId": ben.id, "note": note })).await);
    }

    assert_eq!(
        site.database.strings("SELECT note FROM reports ORDER BY note").await,
        ["Rude", "Slow"]
    );
}
