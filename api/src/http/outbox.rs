//! One operation's way to its socket.

use std::net::IpAddr;
use std::sync::Arc;

use async_graphql::{Response, ServerError};
use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use tokio::sync::mpsc;

use super::protocol::{Outgoing, QuotedId, is_request_error};
use crate::app::App;
use crate::error::Error;
use crate::graphql::{Delivery, server_error};
use crate::intake::Lease;

/// A message for the client.
pub struct Reply {
    /// Tells the operation from an earlier one that had the same id.
    pub serial: u64,
    /// Whether the operation counts as unanswered.
    pub is_counted: bool,
    pub text: String,
    pub sequel: Sequel,
    /// Room for this text, and with the last message what the operation held.
    _leases: Vec<Lease>,
}

/// What the client gets after a reply.
pub enum Sequel {
    MoreReplies,
    /// The `complete` message of a query or a mutation, which shares its result's trip.
    Complete(String),
    Nothing,
}

pub struct Outbox {
    pub id: Arc<str>,
    pub serial: u64,
    pub is_counted: bool,
    pub sender: mpsc::Sender<Box<Reply>>,
    pub app: Arc<App>,
    pub address: IpAddr,
    pub leases: Vec<Lease>,
}

impl Outbox {
    pub async fn answer(mut self, response: Response, is_mutation: bool) {
        if is_request_error(&response) {
            return self.fail(response.errors).await;
        }
        let id = QuotedId::new(&self.id);
        let payload = serde_json::to_string(&{ response }).expect("a reply is plain data");
        let text = id.next(&{ payload });
        if let Err(error) = self.send_if_room(text, Sequel::Complete(id.complete())).await {
            self.give_up(error.in_answer(is_mutation)).await;
        }
    }

    pub async fn follow(mut self, mut deliveries: BoxStream<'static, Delivery>) {
        let id = QuotedId::new(&self.id);
        while let Some(delivery) = deliveries.next().await {
            let text = match delivery {
                Delivery::Next(json) => id.next(&{ json }),
                Delivery::Failed(response) => return self.fail(response.errors).await,
            };
            if let Err(error) = self.send_if_room(text, Sequel::MoreReplies).await {
                return self.give_up(error).await;
            }
        }
        self.send(id.complete(), Sequel::Nothing, None).await;
    }

    async fn fail(&mut self, errors: Vec<ServerError>) {
        let text = Outgoing::Error { id: &self.id, payload: &{ errors } }.to_text();
        if let Err(error) = self.send_if_room(text, Sequel::Nothing).await {
            self.give_up(error).await;
        }
    }

    async fn give_up(&mut self, error: Error) {
        let text = Outgoing::Error { id: &self.id, payload: &[server_error(error)] }.to_text();
        self.send(text, Sequel::Nothing, None).await;
    }

    async fn send_if_room(&mut self, text: String, sequel: Sequel) -> Result<(), Error> {
        let room = self.app.intake.unread(self.address, text.len())?;
        self.send(text, sequel, room).await;
        Ok(())
    }

    async fn send(&mut self, text: String, sequel: Sequel, room: Option<Lease>) {
        let Self { serial, is_counted, .. } = *self;
        let mut _leases = match sequel {
            Sequel::MoreReplies => Vec::new(),
            _ => std::mem::take(&mut self.leases),
        };
        _leases.extend(room);
        let reply = Reply { serial, is_counted, text, sequel, _leases };
        _ = self.sender.send(reply.into()).await;
    }
}
