//! The operations that are running for one socket.
//!
//! Each is a task of its own, so a client that stops reading never leaves one suspended with a
//! lock or a database connection in its hands.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use async_graphql::parser::types::OperationType;
use async_graphql::{Response, ServerError};
use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use tokio::sync::{Semaphore, mpsc, oneshot};
use tokio::task::AbortHandle;
use tokio_util::sync::CancellationToken;

use super::Node;
use super::protocol::{Close, Outgoing, Parameters, is_request_error};
use crate::accounts::Session;
use crate::app::App;
use crate::error::Error;
use crate::graphql::{Api, Caller, Delivery, server_error};
use crate::intake::Lease;
use crate::limits::{OPERATION_ID_BYTES, OPERATIONS_PER_SOCKET, QUERIES_AT_ONCE};

/// Replies that may wait for the socket. Beyond them a subscription falls behind, and later
/// catches up from the log.
const BACKLOG: usize = 16;

/// A message for the client.
pub struct Reply {
    id: Arc<str>,
    /// Tells the operation from an earlier one that had the same id.
    serial: u64,
    /// Whether the operation counts as unanswered.
    is_counted: bool,
    is_last: bool,
    text: String,
    /// Room for this text, and with the last message what the operation held.
    _leases: Vec<Lease>,
}

struct Running {
    serial: u64,
    /// A query or a mutation runs to its end, even when the client no longer wants the result.
    subscription: Option<AbortHandle>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.subscription.iter().for_each(AbortHandle::abort);
    }
}

pub struct Operations {
    api: Api,
    app: Arc<App>,
    address: IpAddr,
    session: Option<Session>,
    session_ending: Arc<CancellationToken>,
    running: HashMap<Arc<str>, Running>,
    started: u64,
    /// Queries and mutations whose last reply has not come back.
    unanswered: usize,
    /// Whether the latest message was for a query or a mutation.
    was_answer: bool,
    /// Resolves when the newest mutation has finished. Mutations run in the order sent.
    last_mutation: Option<oneshot::Receiver<()>>,
    queries: Arc<Semaphore>,
    /// Boxed, because an idle channel already has room for 32 values.
    sender: mpsc::Sender<Box<Reply>>,
    replies: mpsc::Receiver<Box<Reply>>,
}

impl Operations {
    pub fn new(
        node: &Node,
        address: IpAddr,
        session: Option<Session>,
        session_ending: Arc<CancellationToken>,
    ) -> Self {
        let (sender, replies) = mpsc::channel(BACKLOG);
        Self {
            api: node.api.clone(),
            app: node.app.clone(),
            address,
            session,
            session_ending,
            running: HashMap::new(),
            started: 0,
            unanswered: 0,
            was_answer: false,
            last_mutation: None,
            queries: Arc::new(Semaphore::new(QUERIES_AT_ONCE)),
            sender,
            replies,
        }
    }

    /// While this is false the socket is not read, which slows the client down.
    pub const fn has_room(&self) -> bool {
        self.unanswered < OPERATIONS_PER_SOCKET
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_empty()
    }

    pub fn start(
        &mut self,
        id: String,
        parameters: Parameters,
        lease: Option<Lease>,
    ) -> Result<(), Close> {
        if id.len() > OPERATION_ID_BYTES {
            return Err(Close::LONG_ID);
        }
        if self.running.contains_key(id.as_str()) {
            return Err(Close::DUPLICATE_ID);
        }
        self.started += 1;
        let mut outbox = Outbox {
            id: id.into(),
            serial: self.started,
            sender: self.sender.clone(),
            app: self.app.clone(),
            address: self.address,
            is_counted: true,
            leases: Vec::from_iter(lease),
        };
        let id = outbox.id.clone();
        let (api, caller) = (self.api.clone(), Caller::new(self.address, self.session));
        let operation = api.prepare(parameters).and_then(|operation| {
            if operation.kind == OperationType::Subscription {
                outbox.leases.push(self.subscription_place().map_err(server_error)?);
            }
            Ok(operation)
        });
        let mut subscription = None;
        match operation {
            Ok(operation) if operation.kind == OperationType::Subscription => {
                let outbox = Outbox { is_counted: false, ..outbox };
                let deliveries = api.subscribe(operation, caller);
                subscription = Some(tokio::spawn(outbox.follow(deliveries)).abort_handle());
            }
            Ok(operation) => {
                let (finished, next) = oneshot::channel();
                let is_mutation = operation.kind == OperationType::Mutation;
                let previous = is_mutation.then(|| self.last_mutation.replace(next)).flatten();
                let session_ending = self.session_ending.clone();
                let queries = (!is_mutation).then(|| self.queries.clone());
                tokio::spawn(async move {
                    if let Some(previous) = previous {
                        _ = previous.await;
                    }
                    let _turn = match queries {
                        Some(queries) => queries.acquire_owned().await.ok(),
                        None => None,
                    };
                    let response = match session_ending.is_cancelled() {
                        true => Response::from_errors(vec![server_error(Error::InvalidToken)]),
                        false => api.execute(operation, caller).await,
                    };
                    drop::<oneshot::Sender<()>>(finished);
                    outbox.answer(response, is_mutation).await;
                });
            }
            Err(error) => {
                _ = tokio::spawn(outbox.answer(Response::from_errors(vec![*error]), false))
            }
        }
        self.unanswered += usize::from(subscription.is_none());
        self.running.insert(id, Running { serial: self.started, subscription });
        Ok(())
    }

    fn subscription_place(&self) -> Result<Lease, Error> {
        let subscriptions = self.running.values().filter(|it| it.subscription.is_some()).count();
        if subscriptions >= OPERATIONS_PER_SOCKET {
            let message = format!("A socket has at most {OPERATIONS_PER_SOCKET} subscriptions.");
            return Err(Error::TooComplex(message));
        }
        self.app.intake.subscribe(self.address)
    }

    pub fn stop(&mut self, id: &str) {
        self.running.remove(id);
    }

    /// Stops the subscriptions, and returns their ids.
    pub fn stop_subscriptions(&mut self) -> Vec<Arc<str>> {
        self.running.extract_if(|_, it| it.subscription.is_some()).map(|(id, _)| id).collect()
    }

    /// The next message to send, or `None` for one whose operation was stopped. Cancel-safe.
    pub async fn next(&mut self) -> Option<String> {
        let reply = self.replies.recv().await?;
        self.unanswered -= usize::from(reply.is_last && reply.is_counted);
        self.was_answer = reply.is_counted;
        self.running.get(&reply.id).filter(|running| running.serial == reply.serial)?;
        if reply.is_last {
            self.running.remove(&reply.id);
        }
        Some(reply.text)
    }

    /// Whether another message is ready. A mover gets both an answer and an event, from two tasks,
    /// so after an answer the other task gets one turn to join it.
    pub async fn has_more(&self) -> bool {
        if self.replies.is_empty() && self.was_answer && !self.running.is_empty() {
            tokio::task::yield_now().await;
        }
        !self.replies.is_empty()
    }
}

/// One operation's way to the socket.
struct Outbox {
    id: Arc<str>,
    serial: u64,
    is_counted: bool,
    sender: mpsc::Sender<Box<Reply>>,
    app: Arc<App>,
    address: IpAddr,
    leases: Vec<Lease>,
}

impl Outbox {
    async fn answer(mut self, response: Response, is_mutation: bool) {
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

    async fn follow(mut self, mut deliveries: BoxStream<'static, Delivery>) {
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
