//! Gridfold, with the operations that its own web app sends: each command has an idempotency key,
//! and each move the version that it expects.

use anyhow::{Context, Result, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};

use crate::tables;
use crate::wire::{Wire, post, text_at};

const PAYLOAD: &str =
    "game { id version } userErrors { reason message field arguments { name value } }";
/// The version at which both players are seated.
pub const SEATED: usize = 3;

pub struct Client {
    wire: Wire,
    sent: u64,
    subscription: Option<u64>,
}

impl Client {
    pub async fn guest(address: &str) -> Result<Self> {
        let sign_in = json!({ "query": "mutation { signInAsGuest { token } }" });
        let token =
            text_at(&post(address, "/graphql", sign_in).await?, "/data/signInAsGuest/token")?;
        Self::connect(address, Some(format!("Bearer {token}"))).await
    }

    pub async fn connect(address: &str, authorization: Option<String>) -> Result<Self> {
        let mut wire = Wire::open(address, "/graphql", Some("graphql-transport-ws")).await?;
        let init =
            json!({ "type": "connection_init", "payload": { "Authorization": authorization } });
        wire.send(init.to_string()).await?;
        let mut client = Self { wire, sent: 0, subscription: None };
        client.until("connection_ack").await?;
        Ok(client)
    }

    /// In place of any earlier subscription.
    pub async fn watch(&mut self, game: &str, after: usize) -> Result<()> {
        self.sent += 1;
        if let Some(old) = self.subscription.replace(self.sent) {
            self.wire.queue(format!(r#"{{"type":"complete","id":"{old}"}}"#)).await?;
        }
        let query = "subscription GameEvents($id: ID!, $after: Int!) { gameEvents(gameId: $id, afterVersion: $after) { __typename record } }";
        self.send(query, &format!(r#""id":"{game}","after":{after}"#)).await
    }

    /// Reads on until the event of this version.
    pub async fn see(&mut self, version: usize) -> Result<()> {
        self.until(&format!(r#"\"version\":{version},"#)).await.map(drop)
    }

    /// Reads on until a message holds `needle`. Any refusal or error on the way is a failure.
    pub async fn until(&mut self, needle: &str) -> Result<String> {
        loop {
            let message = self.wire.receive().await?;
            let text = str::from_utf8(&message)?;
            ensure!(!text.contains(r#""message":""#), "the server refused: {text}");
            if text.contains(needle) {
                return Ok(text.into());
            }
        }
    }

    /// The data of a query or a mutation, which must have no quotation marks or line breaks.
    pub async fn request(&mut self, query: &str, variables: &str) -> Result<Value> {
        self.begin(query, variables).await?;
        let reply = self.until(&format!(r#""id":"{}","payload""#, self.sent)).await?;
        Ok(serde_json::from_str::<Value>(&reply)?["payload"]["data"].take())
    }

    /// Sends an operation without waiting for its reply.
    pub async fn begin(&mut self, query: &str, variables: &str) -> Result<()> {
        self.sent += 1;
        self.send(query, variables).await
    }

    /// The same for one operation of a document.
    pub async fn begin_named(&mut self, document: &str, name: &str, variables: &str) -> Result<()> {
        self.begin(&format!(r#"{document}","operationName":"{name}"#), variables).await
    }

    pub async fn mutate(&mut self, name: &str, kind: &str, fields: &str) -> Result<()> {
        self.sent += 1;
        let query = format!(
            "mutation Command($input: {kind}!) {{ result: {name}(input: $input) {{ {PAYLOAD} }} }}"
        );
        self.send(&query, &format!(r#""input":{{{fields},"idempotencyKey":"{:032}"}}"#, self.sent))
            .await
    }

    async fn send(&mut self, query: &str, variables: &str) -> Result<()> {
        let id = self.sent;
        let payload = format!(r#"{{"query":"{query}","variables":{{{variables}}}}}"#);
        self.wire.send(format!(r#"{{"type":"subscribe","id":"{id}","payload":{payload}}}"#)).await
    }
}

pub async fn guests(address: &str, count: usize) -> Result<Vec<Client>> {
    stream::iter(0..count).map(|_| Client::guest(address)).buffer_unordered(32).try_collect().await
}

pub struct Table {
    players: [Client; 2],
    pub game: String,
}

impl Table {
    pub async fn start(&mut self, preset: &str) -> Result<()> {
        let [first, second] = &mut self.players;
        let rules = format!(r#""rules":{{"preset":"{preset}"}}"#);
        first.mutate("createGame", "CreateGameInput", &rules).await?;
        let reply = first.until(&format!(r#""id":"{}","payload""#, first.sent)).await?;
        let id = reply.split(r#""game":{"id":""#).nth(1).and_then(|rest| rest.split('"').next());
        self.game = id.with_context(|| format!("no game is in {reply}"))?.into();
        first.watch(&self.game, SEATED - 1).await?;
        second.watch(&self.game, SEATED - 1).await?;
        second.mutate("joinGame", "GameInput", &format!(r#""gameId":"{}""#, self.game)).await?;
        first.see(SEATED).await?;
        second.see(SEATED).await
    }

    /// Returns when the opponent has seen it.
    pub async fn place(&mut self, ply: usize, row: usize, column: usize) -> Result<()> {
        let (game, version) = (&self.game, SEATED + ply);
        let fields = format!(
            r#""gameId":"{game}","move":{{"place":{{"row":{row},"column":{column}}}}},"expectedVersion":{version}"#
        );
        self.players[ply % 2].mutate("makeMove", "MakeMoveInput", &fields).await?;
        self.players[1 - ply % 2].see(version + 1).await
    }
}

impl tables::Table for Table {
    async fn open([first, second]: [&str; 2]) -> Result<Self> {
        let players = [Client::guest(first).await?, Client::guest(second).await?];
        Ok(Self { players, game: String::new() })
    }

    async fn begin(&mut self) -> Result<()> {
        self.start("TIC_TAC_TOE").await
    }

    async fn play(&mut self, ply: usize, cell: u8) -> Result<()> {
        self.place(ply, usize::from(cell / 3), usize::from(cell % 3)).await
    }
}
