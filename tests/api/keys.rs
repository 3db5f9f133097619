//! Changing the signing key without signing anyone out.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use jsonwebtoken::{EncodingKey, Header};
use reqwest::header::SET_COOKIE;

use crate::support::*;

on_both_databases!(
    the_stored_key_rotates_on_every_node_and_a_guests_cookie_outlasts_the_old_one,
    a_copy_of_the_database_is_not_enough_to_sign_in,
);

/// Every token that the stored keys and sessions give.
pub async fn forgeries(site: &Site) -> Vec<Client> {
    let hex = if site.database.is_postgres() { "encode(value, 'hex')" } else { "hex(value)" };
    let keys =
        format!("SELECT {hex} FROM secrets WHERE name LIKE 'signing-key%' AND length(value) > 0");
    let sessions = "SELECT id || ' ' || player_id || ' ' || expires_at FROM sessions";
    let mut forgeries = Vec::new();
    for key in site.database.strings(&keys).await {
        let key: Vec<_> = (0..key.len())
            .step_by(2)
            .map(|at| u8::from_str_radix(&key[at..at + 2], 16).unwrap())
            .collect();
        for row in site.database.strings(sessions).await {
            let row: Vec<i64> = row.split(' ').map(|number| number.parse().unwrap()).collect();
            let (id, exp) = (domain::PlayerId::from_bits(row[1]).to_string(), row[2] / 1000);
            let claims = format!(
                r#"{{"sub":"{id}","sid":"{}","iat":{},"exp":{exp}}}"#,
                row[0],
                exp - 365 * 86_400
            );
            let claims = serde_json::value::RawValue::from_string(claims).unwrap();
            let token = jsonwebtoken::encode(
                &Header::default(),
                &claims,
                &EncodingKey::from_secret(&key).unwrap(),
            );
            forgeries.push(Client { token: token.ok(), id, ..site.visitor() });
        }
    }
    assert!(!forgeries.is_empty());
    forgeries
}

async fn a_copy_of_the_database_is_not_enough_to_sign_in(site: Site) {
    let ann = site.member("Ann").await;

    for forger in forgeries(&site).await {
        assert!(!is_known(&forger).await);
    }
    assert!(is_known(&ann).await);
}

pub async fn is_known(person: &Client) -> bool {
    person.request("{ viewer { id } }").await["data"]["viewer"]["id"] == person.id
}

async fn the_stored_key_rotates_on_every_node_and_a_guests_cookie_outlasts_the_old_one(
    mut site: Site,
) {
    let (here, there) = (site.visitor(), site.add_node().await);
    let mut jar = Browser::default();
    let id = text(&jar.become_guest(&here).await);
    let guest = Client { token: jar.cookies.values().last().cloned(), id, ..here.clone() };
    let browser = here.sending(&[("cookie", &jar.header())]);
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

#[tokio::test]
async fn the_old_key_is_erased_only_once_no_node_of_the_release_before_can_be_serving() {
    let mut site = Site::on_sqlite().await;
    site.guest().await;
    site.stop().await;
    // Its heartbeat was held up by a long migration.
    let seen_at = site.time.now().0 - 10 * domain::MINUTE;
    let older = format!(
        "UPDATE sessions SET secret_hashes = NULL; INSERT INTO nodes VALUES (1, {seen_at}, 0, '{{}}', NULL)"
    );
    site.database.execute(&older).await.unwrap();
    site.add_node().await;
    let erased =
        async || site.database.strings("SELECT name FROM secrets WHERE length(value) = 0").await;
    let beat = async || site.database.strings("SELECT CAST(max(seen_at) AS TEXT) FROM nodes").await;

    let first = beat().await;
    eventually("the node has run for a while", async || beat().await != first).await;
    assert_eq!(erased().await, [""; 0]);

    site.time.advance(2 * domain::MINUTE);
    eventually("the key is erased", async || erased().await == ["signing-key"]).await;
}
