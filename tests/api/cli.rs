//! The binary's commands.

#[cfg(unix)]
mod service;

use std::process::Output;

use crate::support::*;

on_both_databases!(
    verify_finds_damaged_read_tables_and_rebuild_remakes_them,
    a_database_from_a_newer_release_is_refused,
    a_killed_node_loses_nothing_and_everyone_resumes_on_the_other,
);

fn failure(output: Output) -> String {
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[tokio::test]
async fn with_no_settings_it_serves_from_a_new_file_in_the_current_folder() {
    let folder = tempfile::tempdir().unwrap();

    let node = Process::start(gridfold().arg("serve").current_dir(&folder));

    for path in ["/healthz", "/readyz"] {
        assert_eq!(node.visitor().get(path).await.status(), 200);
    }
    assert!(folder.path().join("gridfold.db").exists());
}

#[tokio::test]
async fn a_start_that_fails_names_the_cause_and_no_password() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| {
        failure(
            gridfold()
                .env("GRIDFOLD_LISTEN", "127.0.0.1:0")
                .args(arguments)
                .current_dir(&folder)
                .output()
                .unwrap(),
        )
    };

    assert!(run(&["serve", "--listen", &address]).contains("the address is in use. Pass --listen"));
    assert!(
        run(&["serve", "--database-url", "mysql://x"])
            .contains("must start with sqlite:// or postgres://")
    );
    assert!(run(&["serve", "--database-url", "sqlite::memory:"]).contains("would lose every game"));
    assert!(run(&["serve", "--signing-key", "short"]).contains("has 5 bytes and needs 32"));
    assert!(run(&["verify"]).contains("/gridfold.db: cannot find the file"));
    let message = run(&["verify", "--database-url", "postgres://ann:hunter2@127.0.0.1:port/games"]);
    assert!(message.contains("port is not a number") && !message.contains("hunter2"), "{message}");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
}

#[tokio::test(flavor = "multi_thread")]
async fn nodes_that_start_together_on_an_empty_postgres_act_as_one() {
    let database = Database::postgres().await;

    let nodes = std::thread::scope(|scope| {
        [(); 3].map(|()| scope.spawn(|| Process::serve(&database))).map(|it| it.join().unwrap())
    });

    let guest = nodes[0].visitor().as_guest().await;
    assert_eq!(guest.beside(&nodes[2].visitor()).viewer("id").await["id"], guest.id);
}

async fn verify_finds_damaged_read_tables_and_rebuild_remakes_them(site: Site) {
    let (ann, ben) = (site.member("Ann").await, site.member("Ben").await);
    ben.command("resign", &ann.get_under_way(crate::ratings::rated(), &ben).await).await;
    let lists = "{ games(filter: { status: FINISHED }) { nodes { id } } leaderboard(preset: TIC_TAC_TOE) { nodes { rating { value } } } }";
    let before = ann.query(lists).await;
    assert_eq!(site.run(&["verify"]).stdout, b"Games: 1. Events: 6. Differences: 0.\n");

    for damage in [
        "UPDATE games SET status = 'waiting'",
        "DELETE FROM games",
        "UPDATE games SET id = 5",
        "UPDATE standings SET value = 3000",
        "DELETE FROM standings",
        "UPDATE standings SET preset = 'gomoku'",
    ] {
        site.database.execute(damage).await.unwrap();
        assert!(!failure(site.run(&["verify"])).contains("Differences: 0"), "{damage}");

        assert!(site.run(&["rebuild"]).status.success(), "{damage}");

        site.verify();
        assert_eq!(ann.query(lists).await, before, "{damage}");
    }
}

async fn a_database_from_a_newer_release_is_refused(site: Site) {
    site.database.execute("INSERT INTO seaql_migrations VALUES ('m9999_future', 0)").await.unwrap();

    for command in [&["serve", "--listen", "127.0.0.1:0"][..], &["verify"]] {
        assert!(failure(site.run(command)).contains("from a newer release"));
    }
}

async fn a_killed_node_loses_nothing_and_everyone_resumes_on_the_other(site: Site) {
    let (doomed, survivor) = (Process::serve(&site.database), site.visitor());
    let (ann, ben) = (doomed.visitor().as_guest().await, survivor.as_guest().await);
    let game = ann.start(preset("TIC_TAC_TOE"), &ben).await;
    let (mut there, mut here) = (
        doomed.visitor().watch(&game, 0, "version").await,
        survivor.watch(&game, 0, "version").await,
    );
    ann.alternate(&ben, &game, "a1 b1").await;
    let last_move = json!({ "gameId": game, "move": place("a2"), "idempotencyKey": "k" });
    accepted(ann.mutate("makeMove", last_move.clone()).await);
    assert_eq!(each(&there.take(6).await, "version"), [1, 2, 3, 4, 5, 6]);

    drop(doomed);

    assert_eq!(there.receive().await["closed"], 1006);
    let ann = ann.beside(&survivor);
    accepted(ann.mutate("makeMove", last_move).await);
    ben.alternate(&ann, &game, "b2 a3").await;
    assert_eq!(
        each(&survivor.watch(&game, 6, "version").await.take(3).await, "version"),
        [7, 8, 9]
    );
    assert_eq!(each(&here.take(9).await, "version"), (1..=9).collect::<Vec<_>>());
    site.verify();
}
