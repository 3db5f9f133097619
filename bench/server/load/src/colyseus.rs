//! Colyseus: one room a table, which clears its board after each game.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::tables;
use crate::wire::{Wire, post, text_at};

const JOIN_ROOM: u8 = 10;
const ROOM_DATA: u8 = 13;
/// The room's one kind of message.
const MOVE: u8 = 0;

pub struct Table([Wire; 2]);

async fn take_seat(address: &str, seat: &Value) -> Result<Wire> {
    let [process, room, session] =
        ["/processId", "/roomId", "/sessionId"].map(|it| text_at(seat, it));
    let path = format!("/{}/{}?sessionId={}", process?, room?, session?);
    let mut wire = Wire::open(address, &path, None).await?;
    ensure!(wire.receive().await?.first() == Some(&JOIN_ROOM), "the room refused a player");
    wire.send(vec![JOIN_ROOM]).await?;
    Ok(wire)
}

impl tables::Table for Table {
    async fn open([address, _]: [&str; 2]) -> Result<Self> {
        let seat = post(address, "/matchmake/create/table", json!({})).await?;
        let first = take_seat(address, &seat).await?;
        let join = format!("/matchmake/joinById/{}", text_at(&seat, "/roomId")?);
        Ok(Self([first, take_seat(address, &post(address, &join, json!({})).await?).await?]))
    }

    async fn begin(&mut self) -> Result<()> {
        Ok(())
    }

    async fn play(&mut self, ply: usize, cell: u8) -> Result<()> {
        let message = [ROOM_DATA, MOVE, cell];
        self.0[ply % 2].send(message.to_vec()).await?;
        while self.0[1 - ply % 2].receive().await? != message[..] {}
        Ok(())
    }
}
