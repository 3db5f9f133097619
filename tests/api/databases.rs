//! Database URLs and settings as operators really have them. Those that need a PostgreSQL of their
//! own are in `tests/faults`.

use std::fs::{self, Permissions};
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::support::*;

fn serve(url: &str) -> Command {
    let mut serve = gridfold();
    serve.args(["serve", "--listen", "127.0.0.1:0", "--log", "debug", "--database-url", url]);
    serve
}

/// The log of a node that starts and is stopped.
async fn log_of(serve: &mut Command) -> String {
    let (mut node, mut log) = (Process::start(serve.stderr(Stdio::piped())), String::new());
    node.stop().await;
    node.child.stderr.take().unwrap().read_to_string(&mut log).unwrap();
    log
}

#[track_caller]
fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[tokio::test]
async fn a_node_says_where_its_database_is_and_whether_it_is_new() {
    let (folder, postgres) = (TempDir::new().unwrap(), Database::postgres().await);
    let file = folder.path().canonicalize().unwrap().join("gridfold.db").display().to_string();

    for (url, name) in [("sqlite://gridfold.db", &*file), (&postgres.url, "postgres://")] {
        let first = log_of(serve(url).current_dir(&folder)).await;
        let second = log_of(serve(url).current_dir(&folder)).await;

        assert!(first.contains(&format!("created a new database at {name}")), "{first}");
        assert!(second.contains(&format!("using the database at {name}")), "{second}");
    }
}

#[tokio::test]
async fn a_sqlite_file_may_have_any_name() {
    let folder = TempDir::new().unwrap();
    let run =
        |arguments: &[&str]| gridfold().args(arguments).current_dir(&folder).output().unwrap();

    for (path, name) in [
        ("my games.db", "my games.db"),
        ("a:b@c[1]#2 100%.db", "a:b@c[1]#2 100%.db"),
        ("ألعاب%3F.db", "ألعاب?.db"),
    ] {
        let (url, backup) = (format!("sqlite://{path}"), format!("{name}.gz"));
        log_of(serve(&url).current_dir(&folder)).await;
        assert!(run(&["backup", &backup, "--database-url", &url]).status.success());
        fs::remove_file(folder.path().join(name)).unwrap();
        for suffix in ["-wal", "-shm"] {
            _ = fs::remove_file(folder.path().join(format!("{name}{suffix}")));
        }
        assert!(run(&["restore", &backup, "--database-url", &url]).status.success());
        assert!(folder.path().join(name).exists());
    }

    for (url, cause) in [
        ("sqlite://", "would lose every game"),
        ("sqlite://games.db?vfs=memdb", "would lose every game"),
        ("sqlite://what?.db", "as %3F"),
        ("sqlite://no/such/games.db", "its folder does not exist"),
    ] {
        let said = refusal(serve(url).current_dir(&folder));
        assert!(said.contains(cause), "{url}: {said}");
    }
}

#[tokio::test]
async fn sqlite_files_are_closed_to_other_users_also_when_they_were_open() {
    let database = Database::sqlite();
    let files =
        ["", "-wal", "-shm"].map(|end| format!("{}{end}", &database.url["sqlite://".len()..]));
    let modes =
        || files.each_ref().map(|it| fs::metadata(it).unwrap().permissions().mode() & 0o777);

    let killed = Process::serve(&database);
    assert_eq!(modes(), [0o600; 3]);

    drop(killed);
    files.iter().for_each(|it| fs::set_permissions(it, Permissions::from_mode(0o644)).unwrap());
    let _node = Process::serve(&database);
    assert_eq!(modes(), [0o600; 3]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_postgres_that_is_not_utf8_is_refused_and_can_be_moved_out_of() {
    use migration::{Migrator, MigratorTrait};
    let latin =
        async || Database::postgres_with("ENCODING LATIN1 LOCALE 'C' TEMPLATE template0").await;
    let (old, another, new) = (latin().await, latin().await, Database::postgres().await);
    Migrator::up(&sea_orm::Database::connect(&old.url).await.unwrap(), Some(2)).await.unwrap();
    let zoe = "INSERT INTO players VALUES (77777, 'Zoë', 'zoë', NULL, TRUE, FALSE, FALSE, NULL, NULL, 5, 5)";
    old.execute(zoe).await.unwrap();
    let folder = TempDir::new().unwrap();
    let transfer = |name, database: &Database| {
        let mut command = gridfold();
        command.args([name, "site.gz", "--database-url", &database.url]).current_dir(&folder);
        command
    };

    assert!(transfer("backup", &old).output().unwrap().status.success());
    for said in [refusal(&mut serve(&old.url)), refusal(&mut transfer("restore", &another))] {
        assert!(said.contains("encoding is LATIN1") && said.contains("ENCODING 'UTF8'"), "{said}");
    }

    assert!(transfer("restore", &new).output().unwrap().status.success());
    assert_eq!(new.strings("SELECT name FROM players").await, ["Zoë"]);
}

#[test]
fn a_url_that_fails_names_the_cause_and_no_part_of_a_password() {
    // Bound, so that nothing else can listen there.
    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let address = closed.local_addr().unwrap().to_string();

    for (url, cause) in [
        ("ann:hunter@HOST/games", "Connection refused"),
        ("ann:hunter@hunter@HOST/games", "Connection refused"),
        ("ann:hunter?hunter#hunter@HOST/games", "Connection refused"),
        ("ann@HOST/games?password=hunter@hunter", "Connection refused"),
        ("ann@HOST/games?sslpassword=hunter", "Connection refused"),
        ("HOST?password=hunter@hunter", "an @ is out of place"),
        ("ann:12/hunter@HOST/games", "an @ is out of place"),
        ("ann:hunter@hunter/hunter@HOST/games", "an @ is out of place"),
        ("ann@HOST/games?password=hunter&hunter", "a parameter has no ="),
        ("ann@HOST/games?password=hunter&hunter=hunter", "one of its parameters is unknown"),
        ("ann:hunter%FF@HOST/games", "% as %25"),
        ("ann:hunter@HOST/games?sslmod=require", "the parameter sslmod is unknown"),
        ("ann:hunter@HOST/games?sslmode=hunter", "must be one of: disable"),
        ("ann:hunter@HOST/games?sslcrl=revoked.pem", "does not support sslcrl"),
        ("ann:hunter@HOST/games?channel_binding=require", "channel_binding"),
        ("ann:hunter@HOST,HOST/games?port=1,2,3", "differ in length"),
        ("ann:hunter@/games?host=a,b&hostaddr=127.0.0.1", "differ in length"),
    ] {
        let said = refusal(&mut serve(&format!("postgres://{}", url.replace("HOST", &address))));

        assert!(said.contains(cause) && !said.contains("hunter"), "{url}: {said}");
    }
}
