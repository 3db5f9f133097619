//! The operations that are running for one socket.
//!
//! Each is a task of its own, so a client that stops reading never leaves one suspended with a
//! lock or a database connection in its hands.

use std::net::IpAddr;
use std::sync::Arc;

use async_graphql::Response;
use async_graphql::parser::types::OperationType;
use tokio::sync::{Semaphore, mpsc, oneshot};
use tokio::task::AbortHandle;
use tokio_util::sync::CancellationToken;

use super::Node;
use super::outbox::{Outbox, Reply, Sequel};
use super::protocol::{Close, Parameters};
use crate::accounts::Session;
use crate::app::App;
use crate::error::Error;
use crate::graphql::{Api, Caller, server_error};
use crate::intake::Lease;
use crate::limits::{OPERATION_ID_BYTES, OPERATIONS_PER_SOCKET, QUERIES_AT_ONCE};

/// Replies that may wait for the socket. Beyond them a subscription falls behind, and later
/// catches up from the log.
const BACKLOG: usize = 16;

struct Running {
    id: Arc<str>,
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
    /// Usually one or two, which are found sooner than hashed.
    running: Vec<Running>,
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
    /// The `complete` for the result that was just handed out.
    completion: Option<Box<Reply>>,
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
            running: Vec::new(),
            started: 0,
            unanswered: 0,
            was_answer: false,
            last_mutation: None,
            queries: Arc::new(Semaphore::new(QUERIES_AT_ONCE)),
            sender,
            replies,
            completion: None,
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
        if self.running.iter().any(|it| *it.id == id) {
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
        self.running.push(Running { id, serial: self.started, subscription });
        Ok(())
    }

    fn subscription_place(&self) -> Result<Lease, Error> {
        let subscriptions = self.running.iter().filter(|it| it.subscription.is_some()).count();
        if subscriptions >= OPERATIONS_PER_SOCKET {
            let message = format!("A socket has at most {OPERATIONS_PER_SOCKET} subscriptions.");
            return Err(Error::TooComplex(message));
        }
        self.app.intake.subscribe(self.address)
    }

    pub fn stop(&mut self, id: &str) {
        self.running.retain(|it| *it.id != *id);
    }

    /// Stops the subscriptions, and returns their ids.
    pub fn stop_subscriptions(&mut self) -> Vec<Arc<str>> {
        self.running
            .extract_if(.., |it| it.subscription.is_some())
            .map(|it| it.id.clone())
            .collect()
    }

    /// The next message to send, or `None` for one whose operation was stopped. Cancel-safe.
    pub async fn next(&mut self) -> Option<String> {
        let mut reply = match self.completion.take() {
            Some(completion) => completion,
            None => self.replies.recv().await?,
        };
        self.was_answer = reply.is_counted;
        let place = self.running.iter().position(|it| it.serial == reply.serial);
        let text = std::mem::take(&mut reply.text);
        match std::mem::replace(&mut reply.sequel, Sequel::Nothing) {
            Sequel::MoreReplies => {}
            Sequel::Complete(complete) => {
                reply.text = complete;
                self.completion = Some(reply);
            }
            Sequel::Nothing => {
                self.unanswered -= usize::from(reply.is_counted);
                self.running.swap_remove(place?);
            }
        }
        place.and(Some(text))
    }

    /// Whether another message is ready. A mover gets both an answer and an event, from two tasks,
    /// so after an answer the other task gets one turn to join it.
    pub async fn has_more(&self) -> bool {
        if self.completion.is_some() {
            return true;
        }
        if self.replies.is_empty() && self.was_answer && !self.running.is_empty() {
            tokio::task::yield_now().await;
        }
        !self.replies.is_empty()
    }
}
