//! The real binary.

use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command, Stdio};

use super::{Client, Database, eventually};

/// The command, without any settings from the environment or the machine that the tests run in.
pub fn gridfold() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridfold"));
    for (name, _) in
        std::env::vars().filter(|(name, _)| name.starts_with("GRIDFOLD_") || name == "DATABASE_URL")
    {
        command.env_remove(name);
    }
    command.env("GRIDFOLD_ROOT", env!("CARGO_TARGET_TMPDIR"));
    command
}

/// A node in a process of its own. Dropping it sends SIGKILL.
pub struct Process {
    pub child: Child,
    pub url: String,
    said: Lines<BufReader<ChildStdout>>,
}

impl Process {
    pub fn serve(database: &Database) -> Self {
        Self::start(gridfold().env("GRIDFOLD_LOG", "warn").args([
            "serve",
            "--rate-limits",
            "off",
            "--database-url",
            &database.url,
        ]))
    }

    pub fn start(serve: &mut Command) -> Self {
        let mut child =
            serve.env("GRIDFOLD_LISTEN", "127.0.0.1:0").stdout(Stdio::piped()).spawn().unwrap();
        let said = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut node = Self { child, url: String::new(), said };
        node.url = node.next_url();
        node
    }

    /// The address that ends the next line of its output.
    pub fn next_url(&mut self) -> String {
        let line = self.said.next().expect("the server did not start").unwrap();
        line.rsplit(' ').next().unwrap().into()
    }

    /// With SIGTERM, after which it must exit by itself and with success.
    pub async fn stop(&mut self) {
        terminate(&self.child);
        eventually("the node exits", async || self.child.try_wait().unwrap().is_some()).await;
        assert!(self.child.wait().unwrap().success());
    }

    pub fn visitor(&self) -> Client {
        Client::new(&self.url)
    }
}

fn terminate(child: &Child) {
    let kill = format!("kill -TERM {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
