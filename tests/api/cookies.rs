//! A browser stays signed in, beside other sites on its host and behind proxies.

use domain::DAY;

use crate::support::*;

on_both_databases!(use_extends_a_session_and_a_year_without_it_ends_one);

const GUEST: &str = "mutation { signInAsGuest { player { id } } }";
const VIEWER: &str = "{ viewer { id } }";

#[tokio::test]
async fn another_site_on_the_same_host_neither_clears_nor_replaces_the_cookie() {
    let (first, second) = (Site::on_sqlite().await, Site::on_sqlite().await);
    let mut browser = Browser::default();
    let guest = browser.become_guest(&first.visitor()).await;
    // A new database at the same address, as after a start from another folder.
    let (address, stranger) = (first.visitor().url, second.visitor());

    assert_eq!(
        browser.ask_from(&address, &stranger, VIEWER).await,
        json!({ "data": { "viewer": null } })
    );
    browser.ask_from(&address, &stranger, GUEST).await;
    let other = browser.become_guest(&stranger).await;
    assert_eq!(browser.viewer(&stranger).await, other);
    browser.ask(&stranger, "mutation { signOut { userErrors { code } } }").await;

    assert_eq!(browser.viewer(&stranger).await, Value::Null);
    assert_eq!(browser.viewer(&first.visitor()).await, guest);
}

#[tokio::test]
async fn a_site_that_moves_to_another_port_keeps_its_guests() {
    let mut site = Site::on_sqlite().await;
    let mut browser = Browser::default();
    let guest = browser.become_guest(&site.visitor()).await;

    assert_eq!(browser.viewer(&site.restart().await).await, guest);
}

#[tokio::test]
async fn a_cookie_with_the_untagged_name_works_at_its_own_site_and_is_left_alone_by_others() {
    let (site, other) = (Site::on_sqlite().await, Site::on_sqlite().await);
    let (guest, visitor) = (site.guest().await, site.visitor());
    let mut browser = Browser::default();
    browser.cookies.insert("gridfold_session".into(), guest.token.clone().unwrap());

    browser.become_guest(&other.visitor()).await;
    assert_eq!(browser.viewer(&visitor).await, guest.id);

    // It must not come back after someone else has signed in and out.
    browser.become_guest(&visitor).await;
    browser.ask(&visitor, "mutation { signOut { userErrors { code } } }").await;
    assert_eq!(browser.viewer(&visitor).await, Value::Null);
}

async fn use_extends_a_session_and_a_year_without_it_ends_one(mut site: Site) {
    let mut browser = Browser::default();
    let (guest, program) = (browser.become_guest(&site.visitor()).await, site.guest().await);

    for _ in 0..3 {
        site.time.advance(200 * DAY);
        let (node, before) = (site.restart().await, browser.cookies.clone());
        assert_eq!(browser.viewer(&node).await, guest);
        assert!(
            browser
                .cookies
                .values()
                .any(|it| it.len() > 100 && !before.values().any(|old| old == it))
        );
        assert_eq!(program.beside(&node).viewer("id").await["id"], program.id);
    }

    site.time.advance(366 * DAY);
    assert_eq!(browser.viewer(&site.restart().await).await, Value::Null);
}

#[tokio::test]
async fn a_cookie_counts_behind_a_proxy_that_hides_the_host_and_still_for_no_other_page() {
    let site = Site::on_sqlite().await;
    let (page, visitor, mut browser) = ("http://games.lan", site.visitor(), Browser::default());
    let guest =
        browser.ask_from(page, &visitor, GUEST).await["data"]["signInAsGuest"]["player"].take();

    for (origin, viewer) in [(page, guest), ("http://other.games.lan", Value::Null)] {
        assert_eq!(browser.ask_from(origin, &visitor, VIEWER).await["data"]["viewer"], viewer);
        let mut socket =
            Socket::connect(&visitor.url, &[("origin", origin), ("cookie", &browser.header())])
                .await;
        socket.greet(None).await;
        socket.start("1", VIEWER, json!({})).await;
        assert_eq!(socket.next().await, viewer);
    }
}

#[tokio::test]
async fn a_public_url_may_spell_out_its_port_and_a_proxy_may_ask_for_a_password() {
    let site =
        Site::with(|config| config.public_url = "https://Games.Example:443".parse().ok()).await;
    let visitor = site.visitor().sending(&[("authorization", "Basic Y2x1YjpzZWNyZXQ=")]);
    let (page, mut browser) = ("https://games.example", Browser::default());

    let guest =
        browser.ask_from(page, &visitor, GUEST).await["data"]["signInAsGuest"]["player"].take();

    assert!(guest.is_object());
    assert_eq!(browser.ask_from(page, &visitor, VIEWER).await["data"]["viewer"], guest);
}

#[tokio::test]
async fn the_log_names_the_headers_that_a_proxy_leaves_out() {
    let (database, log) = (Database::sqlite(), tempfile::NamedTempFile::new().unwrap());
    let mut serve = gridfold();
    serve.args(["serve", "--database-url", &database.url]).stderr(log.reopen().unwrap());
    let node = Process::start(&mut serve);
    let stripped = [("sec-websocket-key", "AAAAAAAAAAAAAAAAAAAAAA=="), ("x-real-ip", "192.0.2.1")];

    let reply = node.visitor().sending(&stripped).get("/graphql").await;

    assert!(reply.text().await.unwrap().contains("Upgrade and Connection headers"));
    let log = std::fs::read_to_string(log.path()).unwrap();
    assert!(log.contains("Upgrade and Connection") && log.contains("no X-Forwarded-For"), "{log}");
}
