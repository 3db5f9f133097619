//! boardgame.io: matches are made and joined over HTTP, and played over Socket.IO.

use anyhow::Result;
use serde_json::{Value, json};

use crate::tables;
use crate::wire::{Wire, post, text_at};

struct Player {
    wire: Wire,
    credentials: String,
}

impl Player {
    async fn connect(address: &str) -> Result<Self> {
        let wire = Wire::open(address, "/socket.io/?EIO=4&transport=websocket", None).await?;
        let mut player = Self { wire, credentials: String::new() };
        player.until(r#""sid""#).await?;
        player.wire.send("40/table,").await?;
        player.until("40/table").await?;
        Ok(player)
    }

    async fn emit(&mut self, event: Value) -> Result<()> {
        self.wire.send(format!("42/table,{event}")).await
    }

    /// Reads on until a message holds `needle`, and answers pings. A refused move gets no reply,
    /// and so shows as a stall.
    async fn until(&mut self, needle: &str) -> Result<()> {
        loop {
            match str::from_utf8(&self.wire.receive().await?)? {
                "2" => self.wire.send("3").await?,
                text if text.contains(needle) => return Ok(()),
                _ => {}
            }
        }
    }
}

pub struct Table {
    address: String,
    players: [Player; 2],
    game: String,
}

impl tables::Table for Table {
    async fn open([address, _]: [&str; 2]) -> Result<Self> {
        let players = [Player::connect(address).await?, Player::connect(address).await?];
        Ok(Self { address: address.into(), players, game: String::new() })
    }

    async fn begin(&mut self) -> Result<()> {
        let created =
            post(&self.address, "/games/table/create", json!({ "numPlayers": 2 })).await?;
        self.game = text_at(&created, "/matchID")?;
        for (player, seat) in self.players.iter_mut().zip(["0", "1"]) {
            let path = format!("/games/table/{}/join", self.game);
            let joined =
                post(&self.address, &path, json!({ "playerID": seat, "playerName": seat }));
            player.credentials = text_at(&joined.await?, "/playerCredentials")?;
        }
        // After both joins: a sync stores the match's players late, and could undo a join.
        for (player, seat) in self.players.iter_mut().zip(["0", "1"]) {
            player.emit(json!(["sync", self.game, seat, player.credentials, 2])).await?;
            // This follows the state, once the socket counts as part of the match.
            player.until(&format!(r#"["matchData","{}""#, self.game)).await?;
        }
        Ok(())
    }

    async fn play(&mut self, ply: usize, cell: u8) -> Result<()> {
        let (mover, seat) = (&mut self.players[ply % 2], (ply % 2).to_string());
        let payload = json!({ "type": "place", "args": [cell], "playerID": seat, "credentials": mover.credentials });
        let action = json!({ "type": "MAKE_MOVE", "payload": payload });
        mover.emit(json!(["update", action, ply, self.game, seat])).await?;
        self.players[1 - ply % 2].until(&format!(r#""_stateID":{}"#, ply + 1)).await
    }
}
