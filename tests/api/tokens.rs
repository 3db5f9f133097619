//! Personal API tokens.

use std::collections::BTreeSet;

use crate::support::*;

on_both_databases!(
    a_token_acts_for_its_player_and_only_its_hash_is_kept,
    every_mutation_needs_a_scope_or_is_closed_to_tokens,
    a_revoked_token_ends_its_sockets_on_every_node_and_no_others,
    a_new_password_a_ban_and_deletion_revoke_every_token,
    tokens_are_for_members_and_have_a_name_and_a_limit,
);

/// The player as a program with a new token, and the token's id.
pub async fn program(owner: &Client, scopes: &[&str]) -> (Client, Value) {
    let input = json!({ "name": "My program", "scopes": scopes });
    let mut made = accepted(owner.mutate("createApiToken", input).await);
    (Client { token: Some(text(&made["secret"])), ..owner.clone() }, made["apiToken"]["id"].take())
}

async fn is_refused(client: &Client) -> bool {
    fault(&client.request("{ viewer { id } }").await) == "UNAUTHENTICATED"
}

async fn a_token_acts_for_its_player_and_only_its_hash_is_kept(site: Site) {
    let ann = site.member("Ann").await;
    let (program, _) = program(&ann, &["PLAY", "PLAY"]).await;
    let listed =
        async || ann.query("{ apiTokens { name scopes lastUsedAt } }").await["apiTokens"][0].take();
    let unused = json!({ "name": "My program", "scopes": ["READ", "PLAY"], "lastUsedAt": null });
    assert_eq!(listed().await, unused);

    let game = program.start(preset("TIC_TAC_TOE"), &site.guest().await).await;
    accepted(program.play(&game, place("b2")).await);

    assert_eq!(ann.game(&game, "viewerSeat").await["viewerSeat"], "FIRST");
    let first_use = listed().await["lastUsedAt"].take();
    assert!(first_use.is_string());
    let secret = program.token.clone().unwrap();
    assert!(!site.database.dump().await.contains(secret.trim_start_matches("gridfold_")));
    assert!(is_refused(&Client { token: Some(format!("{secret}x")), ..ann.clone() }).await);

    let _socket = Socket::open(&program).await;
    site.time.advance(domain::HOUR);
    eventually("an open socket counts as a use", async || {
        listed().await["lastUsedAt"] != first_use
    })
    .await;
}

async fn every_mutation_needs_a_scope_or_is_closed_to_tokens(site: Site) {
    let owner = crate::moderation::moderator(&site).await;
    let (reader, _) = program(&owner, &[]).await;
    let (almighty, _) = program(&owner, &["READ", "PLAY", "CHAT"]).await;
    let (game, offer, player) = ("gameId: 1", "gameId: 1, offerVersion: 1", "playerId: 1");
    let needs = [
        (Some("PLAY"), "createGame", "rules: { preset: GOMOKU }"),
        (Some("PLAY"), "joinGame leaveGame resign resetBoard claimWin declineInvitation", game),
        (Some("PLAY"), "makeMove", "gameId: 1, move: { drop: 1 }"),
        (Some("PLAY"), "offer", "gameId: 1, kind: DRAW"),
        (Some("PLAY"), "acceptOffer dismissOffer", offer),
        (Some("PLAY"), "seekGame", "preset: GOMOKU"),
        (Some("PLAY"), "cancelSeek", ""),
        (Some("PLAY"), "tryPuzzle", "puzzleId: 1, moves: []"),
        (Some("PLAY"), "giveUpPuzzle", "puzzleId: 1"),
        (
            Some("PLAY"),
            "createTournament",
            r#"name: "Cup", format: SWISS, preset: GOMOKU, timeControl: { initialSeconds: 60 }"#,
        ),
        (
            Some("PLAY"),
            "joinTournament withdrawFromTournament startTournament cancelTournament",
            "tournamentId: 1",
        ),
        (Some("PLAY"), "removeEntrant", "tournamentId: 1, playerId: 1"),
        (Some("CHAT"), "sendMessage", r#"room: {}, text: "Hello""#),
        (None, "signOut becomeBot", ""),
        (None, "changeUsername", r#"username: "Eve""#),
        (None, "changePassword", r#"currentPassword: "", newPassword: """#),
        (None, "setAvatar", "image: null"),
        (None, "deleteAccount", "password: null"),
        (None, "createApiToken", r#"name: "Another", scopes: []"#),
        (None, "revokeApiToken", "tokenId: 1"),
        (None, "blockPlayer unblockPlayer banPlayer unbanPlayer", player),
        (None, "mutePlayer", "playerId: 1, minutes: 1"),
        (None, "reportPlayer", r#"playerId: 1, note: "Rude""#),
        (None, "closeReport", "reportId: 1"),
        (None, "deleteMessage", "messageId: 1"),
        (None, "followPlayer unfollowPlayer createResetLink removeAvatar", player),
        (None, "markNotificationsRead unsubscribeFromPush createInvitation", ""),
        (None, "subscribeToPush", r#"endpoint: "", p256dh: "", auth: "", language: "", kinds: []"#),
        (None, "changeEmail", r#"password: """#),
        (None, "signOutDevice", "deviceId: 1"),
        (
            None,
            "changeSiteSettings",
            r#"name: "Club", access: ANYONE, hasChat: true, analysis: NOBODY"#,
        ),
        (None, "renamePlayer", r#"playerId: 1, username: "Eve""#),
        (None, "setModerator", "playerId: 1, isModerator: true"),
        (None, "renameGame", game),
        (None, "createWebhook", r#"url: """#),
        (None, "deleteWebhook", "webhookId: 1"),
        (None, "renameTournament", "tournamentId: 1"),
    ];

    let mut socket = Socket::open(&reader).await;
    let for_anyone = "signUp signIn signInAsGuest requestPasswordReset resetPassword confirmEmail";
    let mut tried: BTreeSet<_> = for_anyone.split(' ').map(String::from).collect();
    for (scope, names, fields) in needs {
        let input =
            if fields.is_empty() { String::new() } else { format!("(input: {{ {fields} }})") };
        for name in names.split(' ') {
            let query = format!("mutation {{ {name}{input} {{ userErrors {{ code }} }} }}");
            let refusal = reader.request(&query).await["errors"][0]["extensions"].take();
            assert_eq!(refusal["code"], "FORBIDDEN", "{name}");
            assert_eq!(refusal["missingScope"].as_str(), scope, "{name}");
            let with_every_scope = almighty.request(&query).await;
            assert_eq!(
                fault(&with_every_scope),
                if scope.is_some() { "none" } else { "FORBIDDEN" }
            );
            tried.insert(name.into());
        }
    }
    let all = reader.query("{ __schema { mutationType { fields { name } } } }").await;
    let all = each(&all["__schema"]["mutationType"]["fields"], "name");
    assert_eq!(tried, all.iter().map(text).collect());
    for field in [
        "apiTokens { id }",
        "viewerData",
        "reports { nodes { id } }",
        "viewerEmail",
        "devices { id }",
    ] {
        assert_eq!(fault(&almighty.request(&format!("{{ {field} }}")).await), "FORBIDDEN");
    }

    let game = owner.start(preset("TIC_TAC_TOE"), &site.guest().await).await;
    let input = json!({ "input": { "gameId": game, "move": place("a1") } });
    socket.start("1", &mutation("makeMove"), input).await;
    assert_eq!(
        socket.receive().await["payload"]["errors"][0]["message"],
        "This API token lacks the PLAY scope. Make one that has it in /settings."
    );
}

async fn a_revoked_token_ends_its_sockets_on_every_node_and_no_others(mut site: Site) {
    let (ann, ben) = (site.member("Ann").await, site.member("Ben").await);
    let ((revoked, id), (kept, _)) = (program(&ann, &[]).await, program(&ann, &[]).await);
    let elsewhere = revoked.beside(&site.add_node().await);
    let (mut near, mut far) = (Socket::open(&revoked).await, Socket::open(&elsewhere).await);
    let mut other = Socket::open(&kept).await;
    let input = json!({ "tokenId": id });
    assert_eq!(reason(&ben.mutate("revokeApiToken", input.clone()).await), "token-not-found");

    accepted(ann.mutate("revokeApiToken", input).await);

    assert!(is_refused(&revoked).await);
    assert_eq!(near.receive().await["closed"], 4401);
    assert_eq!(far.receive().await["closed"], 4401);
    eventually("the other node refuses it", async || is_refused(&elsewhere).await).await;
    other.start("1", "{ viewer { id } }", json!({})).await;
    assert_eq!(other.next().await["id"], ann.id);
}

async fn a_new_password_a_ban_and_deletion_revoke_every_token(site: Site) {
    let moderator = crate::moderation::moderator(&site).await;
    let (mut owners, mut programs) = (Vec::new(), Vec::new());
    for name in ["Changes", "Forgets", "Offends", "Leaves"] {
        let owner = site.member(name).await;
        let (program, _) = program(&owner, &["PLAY"]).await;
        programs.push((Socket::open(&program).await, program));
        owners.push(owner);
    }

    let change = json!({ "currentPassword": PASSWORD, "newPassword": "a better one" });
    accepted(owners[0].mutate("changePassword", change).await);
    assert!(site.run(&["reset-password", "Forgets"]).status.success());
    for sanction in ["banPlayer", "unbanPlayer"] {
        accepted(moderator.mutate(sanction, json!({ "playerId": owners[2].id })).await);
    }
    accepted(owners[3].mutate("deleteAccount", json!({ "password": PASSWORD })).await);

    for (mut socket, program) in programs {
        assert_eq!(socket.receive().await["closed"], 4401);
        assert!(is_refused(&program).await);
    }
    assert_eq!(site.database.strings("SELECT name FROM api_tokens").await, [""; 0]);
}

async fn tokens_are_for_members_and_have_a_name_and_a_limit(site: Site) {
    let (guest, ann) = (site.guest().await, site.member("Ann").await);
    let make = async |owner: &Client, name: &str| {
        owner.mutate("createApiToken", json!({ "name": name, "scopes": [] })).await
    };
    assert_eq!(reason(&make(&guest, "Mine").await), "needs-account");
    assert_eq!(make(&ann, " ").await["userErrors"][0]["field"], json!(["input", "name"]));

    for _ in 0..20 {
        accepted(make(&ann, "Mine").await);
    }

    assert_eq!(reason(&make(&ann, "One more").await), "too-many-tokens");
}
