//! The sites that earlier releases stored, in `tests/fixtures/site-*`, which must always open.

use std::io::Read;
use std::path::{Path, PathBuf};

use crate::support::*;

fn sites() -> Vec<PathBuf> {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures");
    let folders = (1..).map(|number| fixtures.join(format!("site-{number}")));
    let sites: Vec<_> = folders.take_while(|folder| folder.exists()).collect();
    assert!(!sites.is_empty());
    sites
}

fn unpack(file: PathBuf) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut file = flate2::read::GzDecoder::new(std::fs::File::open(file).unwrap());
    file.read_to_end(&mut bytes).unwrap();
    bytes
}

/// Serves the database as on the day it was written, asks all that was asked then, and plays on.
async fn opens_whole(database: Database, folder: &Path) -> Site {
    let lines = std::fs::read_to_string(folder.join("answers.jsonl")).unwrap();
    let mut lines = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let facts = lines.next().unwrap();
    let time = gridfold::Time::default();
    time.advance(facts["writtenAt"].as_i64().unwrap() - time.now().0);
    let mut site = Site::at(time, database).await;

    let mut people = Vec::new();
    for exchange in lines {
        let token = exchange["token"].as_str().map(Into::into);
        people.extend(exchange["token"].as_str().map(String::from));
        let query = text(&exchange["query"]);
        let data = Client { token, ..site.visitor() }.query(&query).await;
        assert_eq!(data, exchange["data"], "{}: {query}", folder.display());
    }
    for (path, hex) in facts["files"].as_object().unwrap() {
        let bytes = site.visitor().get(path).await.bytes().await.unwrap();
        assert_eq!(bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>(), *hex);
    }
    sessions_and_names_are_upgraded(&mut site, people).await;

    let ann = site.visitor().with_session(&accepted(site.visitor().sign_in("ann", PASSWORD).await));
    let playing = format!("{{ status: PLAYING, playerId: {:?} }}", ann.id);
    let games = ann.query(&format!("{{ games(filter: {playing}) {{ nodes {{ id }} }} }}")).await;
    let games = each(&games["games"]["nodes"], "id");
    assert!(!games.is_empty());
    for game in &games {
        accepted(ann.command("resign", &text(game)).await);
    }
    site.verify();
    site
}

/// The tokens that were given out still work, and can no longer be made from the database.
async fn sessions_and_names_are_upgraded(site: &mut Site, tokens: Vec<String>) {
    // The node that wrote the fixture may not have signed off, and is waited for.
    site.time.advance(2 * domain::MINUTE);
    let pending = "SELECT name FROM players WHERE name IS NOT NULL AND name_skeleton IS NULL";
    eventually("the upgrade ends", async || site.database.strings(pending).await.is_empty()).await;

    for forger in crate::keys::forgeries(site).await {
        assert!(!crate::keys::is_known(&forger).await);
    }
    // A node trusts for a second the tokens that it has seen.
    site.restart().await;
    for token in tokens.into_iter().filter(|token| !token.starts_with("gridfold_")) {
        let mut browser = Browser::default();
        browser.cookies.insert("gridfold_session".into(), token);
        let viewer = browser.viewer(&site.visitor()).await;
        assert!(viewer.is_string());
        assert_eq!(browser.viewer(&site.visitor()).await, viewer);
    }
    let twin = json!({ "username": "\u{410}nn", "password": PASSWORD });
    assert_eq!(reason(&site.visitor().mutate("signUp", twin).await), "username-looks-taken");
}

#[tokio::test(flavor = "multi_thread")]
async fn every_sqlite_database_opens_and_ends_up_with_the_schema_of_a_new_one() {
    let schema = "SELECT sql FROM sqlite_master WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite%' ORDER BY name";
    for folder in sites() {
        let database = Database::sqlite();
        let file = database.url.trim_start_matches("sqlite://");
        std::fs::write(file, unpack(folder.join("sqlite.db.gz"))).unwrap();

        let site = opens_whole(database, &folder).await;

        let new = Site::on_sqlite().await.database.strings(schema).await;
        assert_eq!(site.database.strings(schema).await, new, "a released migration has changed");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn every_postgres_database_opens() {
    for folder in sites() {
        let database = Database::postgres().await;
        let dump = String::from_utf8(unpack(folder.join("postgres.sql.gz"))).unwrap();
        database.execute(&dump).await.unwrap();

        opens_whole(database, &folder).await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn every_backup_restores_into_both_databases() {
    for folder in sites() {
        for database in [Database::sqlite(), Database::postgres().await] {
            let mut restore = gridfold();
            restore
                .args(["restore", "--database-url", &database.url])
                .arg(folder.join("backup.gz"));
            let output = restore.output().unwrap();
            assert!(output.status.success(), "{output:?}");

            opens_whole(database, &folder).await;
        }
    }
}
