//! One operation's way to its socket.

use std::net::IpAddr;
use std::sync::Arc;

use async_graphql::{Response, ServerError};
use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use tokio::sync::mpsc;

use super::protocol::{Outgoing, is_request_error};
use crate::app::App;
use crate::error::Error;
use crate::graphql::{Delivery, server_error};
use crate::intake::Lease;

/// A message for the client.
pub struct Reply {
    pub id: Arc<str>,
    /// Tells the operation from an earlier one that had the same id.
    pub serial: u64,
    /// Whether the operation counts as unanswered.
    pub is_counted: bool,
    pub is_last: bool,
    pub text: String,
    /// Room for this text, and with the last message what the operation held.
    _leases: Vec<Lease>,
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
        let text = Outgoing::Next { id: &self.id, payload: &response }.to_text();
        drop(response);
        match self.send_if_room(text, false).await {
            Ok(()) => self.complete().await,
            Err(error) => self.give_up(error.in_answer(is_mutation)).await,
        }
    }

    pub async fn follow(mut self, mut deliveries: BoxStream<'static, Delivery>) {
        while let Some(delivery) = deliveries.next().await {
            let text = match delivery {
                Delivery::Next(json) => Outgoing::next_of_json(&self.id, &{ json }),
                Delivery::Failed(response) => return self.fail(response.errors).await,
            };
            if let Err(error) = self.send_if_room(text, false).await {
                return self.give_up(error).await;
            }
        }
        self.complete().await;
    }

    async fn complete(&mut self) {
        self.send(Outgoing::Complete { id: &self.id }.to_text(), true, None).await;
    }

    async fn fail(&mut self, errors: Vec<ServerError>) {
        let text = Outgoing::Error { id: &self.id, payload: &{ errors } }.to_text();
        if let Err(error) = self.send_if_room(text, true).await {
            self.give_up(error).await;
        }
    }

    async fn give_up(&mut self, error: Error) {
        let text = Outgoing::Error { id: &self.id, payload: &[server_error(error)] }.to_text();
        self.send(text, true, None).await;
    }

    async fn send_if_room(&mut self, text: String, is_last: bool) -> Result<(), Error> {
        let room = self.app.intake.unread(self.address, text.len())?;
        self.send(text, is_last, room).await;
        Ok(())
    }

    async fn send(&mut self, text: String, is_last: bool, room: Option<Lease>) {
        let Self { serial, is_counted, .. } = *self;
        let mut _leases = if is_last { std::mem::take(&mut self.leases) } else { Vec::new() };
        _leases.extend(room);
        let reply = Reply { id: self.id.clone(), serial, is_counted, is_last, text, _leases };
        _ = self.sender.send(reply.into()).await;
    }
}
