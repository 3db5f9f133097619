//! Changing the signing key without signing anyone out.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use jsonwebtoken::{EncodingKey, Header};
use reqwest::header::SET_COOKIE;

use crate::support::*;

on_both_databases!(the_stored_key_rotates_on_every_node_and_a_guests_cookie_outlasts_the_old_one);

async fn is_known(person: &Client) -> bool {
    person.request("{ viewer { id } }").await["data"]["viewer"]["id"] == person.id
}

async fn the_stored_key_rotates_on_every_node_and_a_guests_cookie_outlasts_the_old_one(
    mut site: Site,
) {
    let (here, there) = (site.visitor(), site.add_node().await);
    let guest = here.as_guest().await;
    let cookie = format!("gridfold_session={}", guest.token.as_ref().unwrap());
    let browser = here.sending(&[("cookie", &cookie)]);
    let new_cookie = async || {
        let reply = browser.get("/graphql?query={viewer{id}}").await;
        reply.headers().get(SET_COOKIE).map(|header| header.to_str().unwrap().to_owned())
    };
    assert_eq!(new_cookie().await, None);

    let rotation = site.run(&["rotate-signing-key"]);

    assert_eq!(rotation.stdout, b"The new key is stored. Older keys that still verify: 1.\n");
    eventually("the cookie is renewed", async || new_cookie().await.is_some()).await;
    let renewed = new_cookie().await.unwrap().split(['=', ';']).nth(1).map(String::from);
    let renewed = Client { token: renewed, ..guest.clone() };
    for node in [&there, &here] {
        assert!(is_known(&renewed.beside(node)).await && is_known(&guest.beside(node)).await);
    }

    assert_eq!(site.run(&["retire-signing-keys"]).stdout, b"Keys retired: 1.\n");

    for node in [&there, &here] {
        eventually("the old token fails", async || !is_known(&guest.beside(node)).await).await;
        assert!(is_known(&renewed.beside(node)).await);
    }
    let restarted = site.restart().await;
    assert!(is_known(&renewed.beside(&restarted)).await);
    assert!(!is_known(&guest.beside(&restarted)).await);
}

#[tokio::test]
async fn keys_given_by_flag_rotate_one_node_at_a_time() {
    let (database, old, new) = (Database::sqlite(), "o".repeat(32), "n".repeat(32));
    let serve = |flags: &[&str]| {
        Process::start(gridfold().args(["serve", "--database-url", &database.url]).args(flags))
    };
    let stages = [
        serve(&[]),
        serve(&["--accepted-keys", &old]),
        serve(&["--signing-key", &old, "--accepted-keys", &format!("stored,{new}")]),
        serve(&["--signing-key", &new, "--accepted-keys", &old]),
        serve(&["--signing-key", &new]),
    ];

    let mut known = Vec::new();
    for issuer in [0, 2, 4] {
        let guest = stages[issuer].visitor().as_guest().await;
        let at_each =
            stages.iter().map(async |node| is_known(&guest.beside(&node.visitor())).await);
        known.push(futures_util::future::join_all(at_each).await);
    }

    assert_eq!(known[0], [true, true, true, false, false]);
    assert_eq!(known[1], [false, true, true, true, false]);
    assert_eq!(known[2], [false, false, true, true, true]);
}

#[tokio::test]
async fn knowing_the_key_does_not_make_ones_session_someone_elses() {
    let key = "k".repeat(32);
    let site = Site::with(|config| config.signing_key = Some(key.clone())).await;
    let (ann, ben) = (site.guest().await, site.guest().await);
    let claims = ann.token.as_ref().unwrap().split('.').nth(1).unwrap();
    let claims: Value =
        serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(claims).unwrap()).unwrap();
    let posing_as = |person: &Client| {
        let mut claims = claims.clone();
        claims["sub"] = json!(person.id);
        let key = EncodingKey::from_secret(key.as_bytes()).unwrap();
        Client {
            token: jsonwebtoken::encode(&Header::default(), &claims, &key).ok(),
            ..person.clone()
        }
    };

    assert!(is_known(&posing_as(&ann)).await);
    assert!(!is_known(&posing_as(&ben)).await);
}
