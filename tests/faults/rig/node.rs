//! A `gridfold serve` process, at an address that outlasts it.

use std::process::{Command, Stdio};

use super::relay::Upstream;
use super::{Postgres, Relay};
use crate::support::{Client, Process, gridfold};

pub struct Node {
    process: Option<Process>,
    database_url: String,
    flags: Vec<String>,
    /// Between the clients and the node.
    pub front: Relay,
    /// Between the node and PostgreSQL.
    back: Option<Relay>,
}

impl Node {
    /// With no relay before its database.
    pub async fn at(url: String, flags: &[&str]) -> Self {
        Self::new(url, flags, None).await
    }

    pub async fn on_postgres(postgres: &Postgres) -> Self {
        let back = Relay::start(Upstream::Socket(postgres.socket())).await;
        let url = format!("postgres://gridfold@{}/postgres?sslmode=disable", back.address);
        Self::new(url, &[], Some(back)).await
    }

    async fn new(database_url: String, flags: &[&str], back: Option<Relay>) -> Self {
        let front = Relay::start(Upstream::Nowhere).await;
        let flags = flags.iter().map(|&it| it.into()).collect();
        let mut node = Self { process: None, database_url, flags, front, back };
        node.start();
        node
    }

    pub const fn back(&self) -> &Relay {
        self.back.as_ref().unwrap()
    }

    pub fn pid(&self) -> u32 {
        self.process.as_ref().unwrap().child.id()
    }

    pub fn visitor(&self) -> Client {
        Client::new(&format!("http://{}", self.front.address))
    }

    pub fn start(&mut self) {
        // SIGXFSZ is ignored, so that a write past a file-size limit fails as on a full disk.
        let (mut serve, plain) = (Command::new("sh"), gridfold());
        serve.args(["-c", "trap '' XFSZ; exec \"$0\" \"$@\""]).arg(plain.get_program());
        serve
            .args(["serve", "--rate-limits", "off", "--database-url", &self.database_url])
            .args(&self.flags);
        plain.get_envs().for_each(|(name, _)| _ = serve.env_remove(name));
        if std::env::var_os("GRIDFOLD_FAULT_LOGS").is_none() {
            serve.stderr(Stdio::null());
        }
        let process = tokio::task::block_in_place(|| Process::start(&mut serve));
        let address = process.url.trim_start_matches("http://").parse().unwrap();
        self.front.lead_to(Upstream::Port(address));
        self.process = Some(process);
    }

    /// With SIGKILL.
    pub fn kill(&mut self) {
        self.leave();
    }

    /// With SIGTERM, after which it must exit by itself and with success.
    pub async fn drain(&mut self) {
        self.leave().stop().await;
    }

    pub async fn is_ready(&self) -> bool {
        let visitor = self.visitor();
        let reply = visitor.http.get(format!("{}/readyz", visitor.url)).send().await;
        reply.is_ok_and(|reply| reply.status() == 200)
    }

    /// The status of `/readyz`, and its text.
    pub async fn readiness(&self) -> String {
        let reply = self.visitor().get("/readyz").await;
        format!("{} {}", reply.status().as_u16(), reply.text().await.unwrap())
    }

    /// Takes the port off the relay first, as anything may listen on it next.
    fn leave(&mut self) -> Process {
        self.front.lead_to(Upstream::Nowhere);
        let mut process = self.process.take().unwrap();
        assert_eq!(process.child.try_wait().unwrap(), None, "the node has ended by itself");
        process
    }
}
