//! `gridfold backup` and `gridfold restore`.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use base64::prelude::*;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use migration::{Migrator, MigratorTrait};
use tempfile::TempDir;

use crate::support::*;

on_both_databases!(
    a_backup_taken_under_load_restores_into_the_other_database,
    a_backup_holds_every_table_and_comes_back_row_for_row,
    a_restore_that_fails_names_the_cause_and_leaves_the_target_as_it_was,
    a_restore_that_is_killed_half_way_stores_nothing,
);

fn command(name: &str, file: impl AsRef<Path>, database: &Database) -> Command {
    let mut command = gridfold();
    command.arg(name).arg(file.as_ref()).args(["--database-url", &database.url]);
    command
}

#[track_caller]
fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output
}

#[track_caller]
fn fail(command: &mut Command, cause: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && message.contains(cause), "{cause}: {message}");
}

fn back_up(database: &Database) -> Vec<u8> {
    succeed(&mut command("backup", "-", database)).stdout
}

async fn empty(postgres: bool) -> Database {
    if postgres { Database::postgres().await } else { Database::sqlite() }
}

async fn tables(database: &Database) -> Vec<String> {
    let select = match database.is_postgres() {
        true => "SELECT tablename::text FROM pg_tables WHERE schemaname = 'public' ORDER BY 1",
        false => "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY 1",
    };
    database.strings(select).await
}

fn folder_of(sqlite: &Database) -> &Path {
    Path::new(sqlite.url.trim_start_matches("sqlite://")).parent().unwrap()
}

fn unpack(file: &[u8]) -> String {
    let mut text = String::new();
    GzDecoder::new(file).read_to_string(&mut text).unwrap();
    text
}

fn pack(text: &str) -> Vec<u8> {
    let mut file = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    file.write_all(text.as_bytes()).unwrap();
    file.finish().unwrap()
}

/// Two members with a rated game behind them, an avatar and a line of chat.
async fn club(site: &Site) -> (Client, Client) {
    let (ann, ben) = (site.member("Ann").await, site.member("Ben").await);
    accepted(ben.command("resign", &ann.get_under_way(crate::ratings::rated(), &ben).await).await);
    let mut png = std::io::Cursor::new(Vec::new());
    let picture = image::RgbImage::from_fn(8, 8, |x, y| [x as u8 * 30, y as u8 * 30, 0].into());
    picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let image = BASE64_STANDARD.encode(png.into_inner());
    accepted(ann.mutate("setAvatar", json!({ "image": image })).await);
    accepted(ann.say(&json!({}), "it's \"مرحبا\" \\ 🎲").await);
    (ann, ben)
}

async fn a_backup_taken_under_load_restores_into_the_other_database(site: Site) {
    let (ann, ben) = club(&site).await;
    let keyed = json!({ "rules": { "preset": "GOMOKU" }, "idempotencyKey": "k" });
    let game = ann.create(keyed.clone()).await;
    // A rated game ends in four tables at once, so `verify` sees if they were read apart.
    let is_over = Arc::new(AtomicBool::new(false));
    let load = [(); 3].map(|()| {
        let (ann, ben, is_over) = (ann.clone(), ben.clone(), is_over.clone());
        tokio::spawn(async move {
            while !is_over.load(Ordering::Relaxed) {
                let game = ann.get_under_way(crate::ratings::rated(), &ben).await;
                accepted(ben.command("resign", &game).await);
            }
        })
    });
    let rated = async |who: &Client| {
        let viewer = who.viewer("rating(preset: TIC_TAC_TOE) { gamesPlayed }").await;
        viewer["rating"]["gamesPlayed"].as_i64().unwrap()
    };
    eventually("the load is under way", async || rated(&ann).await >= 10).await;
    let folder = TempDir::new().unwrap();
    let (file, target) = (folder.path().join("site.gz"), empty(!site.database.is_postgres()).await);

    let said =
        tokio::task::block_in_place(|| succeed(&mut command("backup", &file, &site.database)));
    is_over.store(true, Ordering::Relaxed);
    succeed(&mut command("restore", &file, &target));

    futures_util::future::try_join_all(load).await.unwrap();
    let said = String::from_utf8(said.stderr).unwrap();
    assert!(said.contains(" rows") && said.contains("Backed up. Games: "), "{said}");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let moved = Site::on(target).await;
    moved.verify();
    let there = ann.beside(&moved.visitor());
    assert!((10..=rated(&ann).await).contains(&rated(&there).await));
    assert_eq!(moved.visitor().sign_in("ben", PASSWORD).await["player"]["id"], ben.id);
    let avatar = text(&there.viewer("avatarUrl").await["avatarUrl"]);
    let picture = async |who: &Client| who.get(&avatar).await.bytes().await.unwrap();
    assert_eq!(picture(&there).await, picture(&ann).await);
    let chat = "{ chat(room: {}) { nodes { id text sentAt author { username } } } }";
    assert_eq!(there.query(chat).await, ann.query(chat).await);
    assert_eq!(there.create(keyed).await, game);
    accepted(ben.beside(&there).command("joinGame", &game).await);
}

async fn a_backup_holds_every_table_and_comes_back_row_for_row(mut site: Site) {
    club(&site).await;
    site.stop().await;
    let other = empty(!site.database.is_postgres()).await;
    let mut backup = command("backup", "-", &site.database);
    let mut backup = backup.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();

    succeed(command("restore", "-", &other).stdin(backup.stdout.take().unwrap()));

    assert!(backup.wait().unwrap().success());
    let [before, after] = [&site.database, &other].map(|database| {
        let text = unpack(&back_up(database));
        let mut rows: Vec<_> =
            text.lines().filter(|it| it.starts_with('[')).map(String::from).collect();
        rows.sort();
        let mut header: Value = serde_json::from_str(text.lines().nth(1).unwrap()).unwrap();
        (header["tables"].take(), rows)
    });
    assert_eq!(before, after);
    let mut all = tables(&site.database).await;
    all.retain(|table| table != "seaql_migrations");
    assert_eq!(each(&before.0, "name"), all);
    if site.database.is_postgres() {
        // A restore sets no sequence, and fills the tables in order of name.
        let unsupported = "SELECT relname::text FROM pg_class WHERE relkind = 'S'
            UNION SELECT conname::text FROM pg_constraint WHERE contype = 'f'";
        assert_eq!(site.database.strings(unsupported).await, [""; 0]);
    }
}

async fn a_restore_that_fails_names_the_cause_and_leaves_the_target_as_it_was(mut site: Site) {
    club(&site).await;
    site.stop().await;
    let (sound, target) = (back_up(&site.database), empty(site.database.is_postgres()).await);
    let (text, folder) = (unpack(&sound), TempDir::new().unwrap());
    let file = folder.path().join("site.gz");
    let edited = |from: &str, to: &str| pack(&text.replacen(from, to, 1));
    let mut flipped = sound.clone();
    flipped[sound.len() - 6] ^= 1;
    let events: Vec<_> = text.lines().filter(|line| line.contains("PlayerJoined")).collect();

    fail(&mut command("restore", &file, &target), "No such file");
    for (content, cause) in [
        (b"SQLite format 3\0 and so on".to_vec(), "it is not a Gridfold backup"),
        (pack("some other text\n"), "it is not a Gridfold backup"),
        (sound[..sound.len() - 200].to_vec(), "the backup is cut short"),
        (flipped, "the backup is damaged"),
        (edited("\"Ann\"", "\"Eve\""), "its checksum does not match"),
        // The database refuses this one before the checksum is reached.
        (edited(events[0], events[1]), "its checksum does not match"),
        (edited("\"Ann\"", "7"), "is not a row of players"),
        (edited("\"avatars\"", "\"other\""), "its tables are not those of its migrations"),
        (edited("backup 1", "backup 2"), "from a newer release (it has format 2)"),
        (edited("m0005_community", "m9999_future"), "from a newer release (it has m9999_future)"),
    ] {
        std::fs::write(&file, content).unwrap();

        fail(&mut command("restore", &file, &target), cause);

        match target.is_postgres() {
            true => assert_eq!(tables(&target).await, [""; 0], "{cause}"),
            false => assert_eq!(folder_of(&target).read_dir().unwrap().count(), 0, "{cause}"),
        }
    }

    std::fs::write(&file, sound).unwrap();
    if !target.is_postgres() {
        std::fs::write(folder_of(&target).join("gridfold.db-wal"), "the newest moves").unwrap();
        fail(&mut command("restore", &file, &target), "gridfold.db-wal is in the way");
    }
    let before = site.database.dump().await;
    fail(&mut command("restore", &file, &site.database), "is not empty");
    assert_eq!(site.database.dump().await, before);
}

async fn a_restore_that_is_killed_half_way_stores_nothing(site: Site) {
    club(&site).await;
    let (sound, target) = (back_up(&site.database), empty(site.database.is_postgres()).await);
    let text = unpack(&sound);
    let all_rows = pack(&text[..text.rfind("sha256").unwrap()]);

    for signal in ["TERM", "KILL"] {
        let mut restore = command("restore", "-", &target);
        let mut restore = restore.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut pipe = restore.stdin.take().unwrap();
        pipe.write_all(&all_rows).unwrap();
        let mut progress = BufReader::new(restore.stderr.take().unwrap()).lines();
        assert!(progress.any(|line| line.unwrap().contains(" rows")));

        succeed(Command::new("sh").args(["-c", &format!("kill -{signal} {}", restore.id())]));

        assert!(!restore.wait().unwrap().success());
        match (target.is_postgres(), signal) {
            (false, "TERM") => assert_eq!(folder_of(&target).read_dir().unwrap().count(), 0),
            _ => assert_eq!(tables(&target).await, [""; 0]),
        }
    }

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, sound).unwrap();
    succeed(&mut command("restore", &file, &target));
    Site::on(target).await.verify();
}

#[tokio::test(flavor = "multi_thread")]
async fn an_older_database_is_backed_up_as_it_is_and_migrated_when_restored() {
    let old = Database::sqlite();
    let db = sea_orm::Database::connect(format!("{}?mode=rwc", old.url)).await.unwrap();
    Migrator::up(&db, Some(2)).await.unwrap();
    let ann = "INSERT INTO players VALUES (77777, 'Ann', 'ann', NULL, TRUE, FALSE, FALSE, NULL, NULL, 5, 5)";
    old.execute(&format!("{ann}; CREATE TABLE not_ours (day date)")).await.unwrap();
    let (before, file) = (tables(&old).await, folder_of(&old).join("site.gz"));

    succeed(&mut command("backup", &file, &old));

    assert_eq!(tables(&old).await, before);
    for target in [empty(false).await, empty(true).await] {
        succeed(&mut command("restore", &file, &target));
        // It refuses a database that lacks a migration.
        succeed(gridfold().args(["verify", "--database-url", &target.url]));
        let site = Site::on(target).await;
        let found = site.visitor().query("{ player(username: \"ANN\") { isGuest } }").await;
        assert_eq!(found["player"]["isGuest"], true);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_backup_that_fails_names_the_cause_and_leaves_no_file() {
    let site = Site::on_postgres().await;
    club(&site).await;
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("site.gz");
    let mut cramped = Command::new("sh");
    cramped.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$@\"", "sh"]);
    let backup = command("backup", &file, &site.database);

    fail(cramped.arg(backup.get_program()).args(backup.get_args()), "File too large");
    fail(&mut command("backup", &file, &Database::sqlite()), "cannot open");
    fail(&mut command("backup", &file, &Database::postgres().await), "not a Gridfold database");

    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    std::fs::write(&file, "last night's").unwrap();
    fail(&mut command("backup", &file, &site.database), "it exists already");
    assert_eq!(std::fs::read(&file).unwrap(), b"last night's");
}
