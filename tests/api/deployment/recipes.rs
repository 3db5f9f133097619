//! The commands in the docs, run as they stand.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use super::{read, succeeds};
use crate::support::*;

/// The block of code on that page which has these words.
fn recipe(page: &str, words: &str) -> String {
    let page = read(page);
    let block = page.split("```").skip(1).step_by(2).find(|block| block.contains(words));
    block.expect(words).split_once('\n').unwrap().1.into()
}

#[tokio::test(flavor = "multi_thread")]
async fn the_encrypted_backup_fails_when_the_backup_does_and_keeps_the_last_one() {
    let (site, copy) = (Site::on_sqlite().await, Database::sqlite());
    let folder = TempDir::with_prefix_in("gridfold-gpg.", "/tmp").unwrap();
    let binaries = Path::new(env!("CARGO_BIN_EXE_gridfold")).parent().unwrap().display();
    let shell = |script: &str, database: &Database| {
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).current_dir(&folder).env("GNUPGHOME", folder.path());
        shell.env("PATH", format!("{binaries}:{}", std::env::var("PATH").unwrap()));
        shell.env("GRIDFOLD_DATABASE_URL", &database.url);
        shell
    };
    let with_agent = |script: &str| format!("trap 'gpgconf --kill gpg-agent' EXIT; {script}");
    let new_key = "gpg --batch --passphrase '' --quick-generate-key you@example.org future-default";
    succeeds(&mut shell(&with_agent(new_key), &copy));
    let back_up = recipe("docs/backups.md", "gpg --encrypt");
    succeeds(&mut shell(&back_up, &site.database));
    let last_night = fs::read(folder.path().join("site.gz.gpg")).unwrap();

    let failed = shell(&back_up, &Database::sqlite()).output().unwrap();

    assert!(!failed.status.success(), "{failed:?}");
    assert_eq!(fs::read(folder.path().join("site.gz.gpg")).unwrap(), last_night);
    succeeds(&mut shell(&with_agent(&recipe("docs/backups.md", "gpg --decrypt")), &copy));
    succeeds(&mut shell("gridfold verify", &copy));
}

#[tokio::test(flavor = "multi_thread")]
async fn the_role_and_database_of_the_manual_serve_a_site() {
    let admin = Database::postgres().await;
    let name = format!("{}_site", admin.name());
    let statements = recipe("docs/operations.md", "CREATE ROLE").replace("gridfold", &name);
    for statement in statements.split_terminator(";\n") {
        admin.execute(statement).await.unwrap();
    }
    let mut url = reqwest::Url::parse(&admin.url).unwrap();
    url.set_username(&name).and(url.set_password(Some("PASSWORD"))).unwrap();
    url.set_path(&name);

    let mut node = Process::start(gridfold().args(["serve", "--database-url", url.as_str()]));

    node.visitor().as_member("مريم").await;
    assert_eq!(node.visitor().get("/readyz").await.status(), 200);
    node.stop().await;
    admin.execute(&format!("DROP DATABASE {name} WITH (FORCE)")).await.unwrap();
    admin.execute(&format!("DROP ROLE {name}")).await.unwrap();
}
