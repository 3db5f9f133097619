//! The real binary.

use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command, Stdio};

use super::{Client, Database};

/// The command, without any settings from the environment that the tests run in.
pub fn gridfold() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridfold"));
    for (name, _) in
        std::env::vars().filter(|(name, _)| name.starts_with("GRIDFOLD_") || name == "DATABASE_URL")
    {
        command.env_remove(name);
    }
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
        Self::start(gridfold().args([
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

    pub fn visitor(&self) -> Client {
        Client::new(&self.url)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
