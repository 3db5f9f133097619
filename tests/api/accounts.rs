use crate::support::*;

on_both_databases!(
    a_name_is_unique_whatever_its_letter_case_or_unicode_form,
    a_bad_name_or_password_is_refused_with_its_cause,
    a_wrong_password_and_an_unknown_name_look_alike,
    a_guest_who_signs_up_keeps_their_id_and_games,
    a_signed_out_token_opens_nothing,
    a_token_survives_a_restart_but_not_a_new_signing_key_or_a_year,
);

async fn sign_up(site: &Site, name: &str, password: &str) -> Value {
    site.visitor().mutate("signUp", json!({ "username": name, "password": password })).await
}

async fn a_name_is_unique_whatever_its_letter_case_or_unicode_form(site: Site) {
    let twins = [
        ("Zoë", "ZOE\u{308}"),
        ("Straße", "STRASSE"),
        ("Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"),
        ("kai", "ｋａｉ"),
        ("می\u{200c}نا", "مینا"),
        ("李", "李"),
    ];
    for (name, twin) in twins {
        let player = site.member(name).await;

        assert_eq!(code(&sign_up(&site, twin, PASSWORD).await), "USERNAME_TAKEN", "{twin}");
        let found = site
            .visitor()
            .try_request(
                "query($name: String!) { player(username: $name) { id username } }",
                json!({ "name": twin }),
            )
            .await;
        assert_eq!(found.unwrap()["data"]["player"], json!({ "id": player.id, "username": name }));
    }
}

async fn a_bad_name_or_password_is_refused_with_its_cause(site: Site) {
    let long = "n".repeat(33);
    let names = [
        ("", "username-length"),
        (&long, "username-length"),
        (" ann", "username-spaces"),
        ("a  b", "username-spaces"),
        ("a\0b", "username-character"),
        ("a\u{200b}", "username-character"),
        ("...", "username-needs-letter"),
    ];
    for (name, cause) in names {
        assert_eq!(reason(&sign_up(&site, name, PASSWORD).await), cause, "{name:?}");
        assert_eq!(code(&site.visitor().sign_in(name, PASSWORD).await), "WRONG_CREDENTIALS");
    }

    let refusal = &sign_up(&site, "ann", "short").await["userErrors"][0];
    assert_eq!(refusal["message"], "A password has 8 to 256 characters, not 5.");
    assert_eq!(refusal["field"], json!(["input", "password"]));
    assert_eq!(
        site.visitor().query("{ players { nodes { id } } }").await["players"]["nodes"],
        json!([])
    );
}

async fn a_wrong_password_and_an_unknown_name_look_alike(site: Site) {
    let (ann, visitor) = (site.member("Ann").await, site.visitor());

    assert_eq!(
        visitor.sign_in("Ann", "not the password").await,
        visitor.sign_in("Nobody", PASSWORD).await
    );
    assert_eq!(visitor.sign_in("aNN", PASSWORD).await["player"]["id"], ann.id);
    let stored =
        site.database.strings("SELECT password_hash FROM players WHERE name = 'Ann'").await;
    assert!(stored[0].starts_with("$argon2id$"), "{stored:?}");
}

async fn a_guest_who_signs_up_keeps_their_id_and_games(site: Site) {
    let (guest, _, game) = site.tic_tac_toe().await;
    assert_eq!(guest.viewer("isGuest").await["isGuest"], true);

    let ann = guest.as_member("Ann").await;

    assert_eq!(ann.id, guest.id);
    let seat = ann.game(&game, "viewerSeat firstPlayer { username isGuest }").await;
    assert_eq!(
        seat,
        json!({ "viewerSeat": "FIRST", "firstPlayer": { "username": "Ann", "isGuest": false } })
    );
}

async fn a_signed_out_token_opens_nothing(mut site: Site) {
    let (ann, _, game) = site.tic_tac_toe().await;
    let elsewhere = ann.beside(&site.add_node().await);
    let mut sockets =
        [ann.watch(&game, 2, "version").await, elsewhere.watch(&game, 2, "version").await];
    for socket in &mut sockets {
        socket.next().await;
    }

    ann.query("mutation { signOut { userErrors { code } } }").await;

    assert_eq!(fault(&ann.request("{ viewer { id } }").await), "UNAUTHENTICATED");
    for socket in &mut sockets {
        assert_eq!(socket.error().await, "UNAUTHENTICATED");
        assert_eq!(socket.receive().await["closed"], 4401);
    }
    eventually("the other node refuses", async || {
        fault(&elsewhere.request("{ viewer { id } }").await) == "UNAUTHENTICATED"
    })
    .await;
    for client in [&ann, &elsewhere] {
        assert_eq!(
            fault(&client.attempt("resign", json!({ "gameId": game })).await),
            "UNAUTHENTICATED"
        );
        let mut socket = Socket::connect(&client.url, &[]).await;
        assert_eq!(socket.greet(client.token.as_deref()).await["closed"], 4403);
    }
}

async fn a_token_survives_a_restart_but_not_a_new_signing_key_or_a_year(mut site: Site) {
    let guest = site.guest().await;
    let is_refused = async |node: Client| {
        fault(&guest.beside(&node).request("{ viewer { id } }").await) == "UNAUTHENTICATED"
    };
    assert!(!is_refused(site.restart().await).await);

    site.config.signing_key = Some("k".repeat(32));
    assert!(is_refused(site.restart().await).await);

    site.config.signing_key = None;
    site.time.advance(366 * domain::DAY);
    assert!(is_refused(site.restart().await).await);
}
