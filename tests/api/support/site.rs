//! Nodes in this process, on one database and one clock that tests can put forward.

use std::process::Output;

use domain::DAY;
use gridfold::{Config, Server, Time};

use super::{Client, Database, Value, gridfold, json};

pub struct Site {
    nodes: Vec<Server>,
    pub config: Config,
    pub time: Time,
    pub database: Database,
}

impl Site {
    pub async fn on_sqlite() -> Self {
        Self::on(Database::sqlite()).await
    }

    pub async fn on_postgres() -> Self {
        Self::on(Database::postgres().await).await
    }

    pub async fn on(database: Database) -> Self {
        Self::at(Time::default(), database).await
    }

    pub async fn at(time: Time, database: Database) -> Self {
        let mut config = Config::new(([127, 0, 0, 1], 0).into(), &database.url);
        config.time = time;
        config.rate_limits = false;
        // Otherwise putting the clock forward would look like an outage.
        (config.outage_after, config.outage_at_start) = (1000 * DAY, 1000 * DAY);
        let mut site = Self { nodes: Vec::new(), time: config.time.clone(), config, database };
        site.add_node().await;
        site
    }

    /// Returns a visitor of the new node.
    pub async fn add_node(&mut self) -> Client {
        let node = Server::start(self.config.clone()).await.unwrap();
        let visitor = Client::new(&format!("http://{}", node.address()));
        self.nodes.push(node);
        visitor
    }

    pub async fn stop(&mut self) {
        for node in self.nodes.drain(..) {
            node.stop().await;
        }
    }

    /// Stops every node without letting it sign off.
    pub fn kill(&mut self) {
        self.nodes.clear();
    }

    /// Replaces every node with one new one, and returns a visitor of it.
    pub async fn restart(&mut self) -> Client {
        self.stop().await;
        self.add_node().await
    }

    /// On SQLite, with settings of the test's own.
    pub async fn with(settings: impl FnOnce(&mut Config)) -> Self {
        let mut site = Self::on_sqlite().await;
        settings(&mut site.config);
        site.restart().await;
        site
    }

    /// With rate limits on, and believing the address in `X-Forwarded-For`.
    pub async fn limited() -> Self {
        Self::with(|config| config.rate_limits = true).await
    }

    /// Someone at the first node who has not signed in.
    pub fn visitor(&self) -> Client {
        Client::new(&format!("http://{}", self.nodes[0].address()))
    }

    pub async fn guest(&self) -> Client {
        self.visitor().as_guest().await
    }

    pub async fn member(&self, name: &str) -> Client {
        self.visitor().as_member(name).await
    }

    /// Two guests, and the game that they have sat down to.
    pub async fn game(&self, input: Value) -> (Client, Client, String) {
        let (first, second) = (self.guest().await, self.guest().await);
        let game = first.start(input, &second).await;
        (first, second, game)
    }

    pub async fn tic_tac_toe(&self) -> (Client, Client, String) {
        self.game(json!({ "rules": { "preset": "TIC_TAC_TOE" } })).await
    }

    /// Runs a command of the binary on this site's database.
    pub fn run(&self, arguments: &[&str]) -> Output {
        gridfold().args(arguments).args(["--database-url", &self.database.url]).output().unwrap()
    }

    pub fn verify(&self) {
        let output = self.run(&["verify"]);
        assert!(output.status.success(), "{output:?}");
    }
}
