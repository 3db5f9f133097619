//! Commands on a machine where the systemd service is installed.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

use super::failure;
use crate::support::*;

struct Machine(TempDir);

impl Machine {
    fn with_settings(more: &str) -> Self {
        let machine = Self(TempDir::new().unwrap());
        for folder in ["etc", "home"] {
            fs::create_dir(machine.path(folder)).unwrap();
        }
        let shipped = include_str!("../../../deploy/gridfold.env");
        fs::write(machine.path("etc/gridfold.env"), format!("{shipped}{more}\n")).unwrap();
        machine
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(path)
    }

    fn gridfold_in(&self, folder: &str, arguments: &[&str]) -> Command {
        fs::create_dir_all(self.path(folder)).unwrap();
        let mut command = gridfold();
        command.env("GRIDFOLD_ROOT", self.path("")).current_dir(self.path(folder)).args(arguments);
        command
    }

    fn run(&self, arguments: &[&str]) -> Output {
        self.gridfold_in("home", arguments).output().unwrap()
    }
}

/// What it said on standard error.
#[track_caller]
fn success(output: Output) -> String {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[tokio::test(flavor = "multi_thread")]
async fn after_a_move_to_postgres_every_command_uses_it_and_says_so() {
    let site = Site::on_postgres().await;
    site.member("Ann").await;
    let name = site.database.name();
    let url = site.database.url.replace(&name, "");
    let machine =
        Machine::with_settings(&format!("GRIDFOLD_DATABASE_URL=\"{url}\"\nPGDATABASE={name}"));
    // The file that the move has left behind.
    Process::start(&mut machine.gridfold_in("var/lib/gridfold", &["serve"])).stop().await;

    for command in [
        "verify",
        "rebuild",
        "backup site.gz",
        "grant-moderator Ann",
        "revoke-moderator Ann",
        "rotate-signing-key",
        "retire-signing-keys",
    ] {
        let said = success(machine.run(&command.split(' ').collect::<Vec<_>>()));
        assert!(
            said.contains("Using the database at postgres://") && said.contains(&name),
            "{said}"
        );
    }
    assert!(machine.path("home/site.gz").exists());

    let mut reset = machine.gridfold_in("var/lib/gridfold", &["reset-password", "Ann"]);
    let printed = reset.env("PGDATABASE", "the operator's own").output().unwrap().stdout;
    let password = String::from_utf8(printed).unwrap();
    accepted(site.visitor().sign_in("Ann", password.strip_suffix('\n').unwrap()).await);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_restore_from_any_folder_leaves_files_that_the_service_can_open() {
    let site = Site::on_sqlite().await;
    let ann = site.member("Ann").await;
    let machine = Machine::with_settings("GRIDFOLD_DATABASE_URL=sqlite://my $games.db");
    success(machine.run(&["backup", "site.gz", "--database-url", &site.database.url]));
    let (folder, file) = (machine.path("var/lib/gridfold"), "var/lib/gridfold/my $games.db");

    // Before the service's first start there is no folder.
    let said = success(machine.run(&["restore", "site.gz"]));
    assert!(said.contains(&format!("at {}\n", machine.path(file).display())), "{said}");
    fs::remove_file(machine.path(file)).unwrap();

    // Only root can act for another user. Anyone else is the service's user too.
    let me = folder.metadata().unwrap().uid();
    let user = if me == 0 { 61_234 } else { me };
    for path in [machine.path(""), machine.path("var"), machine.path("var/lib"), folder.clone()] {
        chown(path, Some(user), None).unwrap();
    }
    success(machine.run(&["restore", "site.gz"]));
    success(machine.run(&["grant-moderator", "Ann"]));

    // The checkout may be closed to that user.
    let binary = machine.path("gridfold");
    let built = env!("CARGO_BIN_EXE_gridfold");
    fs::hard_link(built, &binary).or_else(|_| fs::copy(built, &binary).map(drop)).unwrap();
    let mut serve = Command::new(binary);
    serve.args(["serve", "--database-url", "sqlite://my $games.db"]).env_clear();
    let service = Process::start(serve.current_dir(folder).uid(user));
    assert_eq!(ann.beside(&service.visitor()).viewer("id").await["id"], ann.id);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_server_that_is_started_by_hand_keeps_away_from_the_service() {
    let live = Site::on_sqlite().await;
    live.member("Ann").await;
    let machine = Machine::with_settings(&format!("GRIDFOLD_DATABASE_URL={}", live.database.url));

    let developer = Process::start(&mut machine.gridfold_in("home", &["serve"]));

    developer.visitor().as_member("Ann").await;
    let said = failure(machine.run(&["reset-password", "Ann"]));
    assert!(said.contains("there are two databases"), "{said}");
    success(machine.run(&["reset-password", "Ann", "--database-url", "sqlite://gridfold.db"]));
    accepted(live.visitor().sign_in("Ann", PASSWORD).await);
}

#[tokio::test(flavor = "multi_thread")]
async fn settings_that_cannot_be_read_stop_a_command() {
    let machine = Machine::with_settings("");
    Process::start(&mut machine.gridfold_in("var/lib/gridfold", &["serve"])).stop().await;
    // No mode would keep root out.
    fs::remove_file(machine.path("etc/gridfold.env")).unwrap();
    fs::create_dir(machine.path("etc/gridfold.env")).unwrap();

    let said = failure(machine.gridfold_in("var/lib/gridfold", &["verify"]).output().unwrap());

    assert!(said.contains("etc/gridfold.env") && said.contains("as root, or pass"), "{said}");
}

#[tokio::test(flavor = "multi_thread")]
async fn check_ready_asks_where_the_service_listens() {
    let site = Site::on_sqlite().await;
    let address = site.visitor().url.replace("http://", "");

    success(Machine::with_settings(&format!("GRIDFOLD_LISTEN={address}")).run(&["check-ready"]));
}
