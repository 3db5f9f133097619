//! Runs a socket's operations, and writes their replies.
//!
//! Each is a task of its own, which waits for the socket only between results. So a client that
//! stops reading never leaves a resolver suspended while it holds a lock or a database connection.

use std::future::pending;
use std::net::IpAddr;
use std::sync::Arc;

use async_graphql::parser::types::OperationType;
use async_graphql::{Request, Response, ServerError};
use futures_util::stream::{self, AbortHandle};
use futures_util::{Stream, StreamExt};
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio_util::sync::CancellationToken;

use super::Socket;
use super::protocol::{Close, Outgoing, next_prefix};
use super::writer::Writer;
use crate::accounts::Session;
use crate::app::App;
use crate::graphql::{Caller, Delivery, Executor, Operation, is_request_error, server_error};
use crate::platform::error::Error;
use crate::platform::limits::{OPERATION_ID_BYTES, OPERATIONS_PER_SOCKET, QUERIES_AT_ONCE};
use crate::platform::resources::Lease;

pub struct Operations {
    shared: Arc<Shared>,
    session: Option<Session>,
    /// A query or a mutation holds one permit until its reply is written.
    unanswered: Arc<Semaphore>,
    /// Resolves when the newest mutation has finished. Mutations run in the order sent.
    last_mutation: Option<oneshot::Receiver<()>>,
}

/// What the operations' tasks need.
struct Shared {
    app: Arc<App>,
    executor: Arc<Executor>,
    address: IpAddr,
    writer: Arc<tokio::sync::Mutex<Writer>>,
    session_ended: Arc<CancellationToken>,
    queries: Semaphore,
    /// The operations whose replies the client still wants. There are usually one or two.
    running: Mutex<Vec<Running>>,
}

struct Running {
    /// A client may reuse an id, so a task finds its own entry by this pointer, not by the text.
    id: Arc<str>,
    /// A query or a mutation is never aborted: only its reply is dropped.
    subscription: Option<AbortHandle>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.subscription.iter().for_each(AbortHandle::abort);
    }
}

impl Drop for Operations {
    fn drop(&mut self) {
        self.shared.running.lock().clear();
    }
}

impl Operations {
    pub fn new(socket: &Socket, session: Option<Session>, ended: Arc<CancellationToken>) -> Self {
        let shared = Arc::new(Shared {
            app: socket.node.app.clone(),
            executor: socket.node.executor.clone(),
            address: socket.address,
            writer: socket.writer.clone(),
            session_ended: ended,
            queries: Semaphore::new(QUERIES_AT_ONCE),
            running: Mutex::default(),
        });
        let unanswered = Arc::new(Semaphore::new(OPERATIONS_PER_SOCKET));
        Self { shared, session, unanswered, last_mutation: None }
    }

    /// Backpressure: waits while the client has too many operations, or is not reading its replies.
    pub async fn reserve(&self) -> OwnedSemaphorePermit {
        drop(self.shared.writer.lock().await);
        self.unanswered.clone().acquire_owned().await.expect("the semaphore is never closed")
    }

    pub fn start(
        &mut self,
        id: String,
        request: Request,
        permit: OwnedSemaphorePermit,
        lease: Option<Lease>,
    ) -> Result<(), Close> {
        if id.len() > OPERATION_ID_BYTES {
            return Err(Close::LONG_ID);
        }
        if self.shared.running.lock().iter().any(|it| *it.id == id) {
            return Err(Close::DUPLICATE_ID);
        }
        let task = Task { shared: self.shared.clone(), id: id.into(), _lease: lease };
        let caller = Caller::new(self.shared.address, self.session);
        let error = match self.shared.executor.prepare(request) {
            Ok(operation) if operation.kind != OperationType::Subscription => {
                let (finished, next) = oneshot::channel();
                let is_mutation = operation.kind == OperationType::Mutation;
                let previous = is_mutation.then(|| self.last_mutation.replace(next)).flatten();
                task.register(None);
                tokio::spawn(async move {
                    if let Some(previous) = previous {
                        _ = previous.await;
                    }
                    let response = task.execute(operation, caller).await;
                    drop::<oneshot::Sender<()>>(finished);
                    task.reply(response, is_mutation).await;
                    drop(permit);
                });
                return Ok(());
            }
            Ok(operation) => match self.reserve_subscription() {
                Ok(slot) => {
                    let deliveries = self.shared.executor.subscribe(operation, caller);
                    // Aborting the stream and not the task lets a half-sent message finish.
                    let (deliveries, abort) = stream::abortable(deliveries);
                    task.register(Some(abort));
                    tokio::spawn(task.forward(deliveries, slot));
                    return Ok(());
                }
                Err(error) => server_error(error),
            },
            Err(error) => *error,
        };
        task.register(None);
        tokio::spawn(async move { (task.fail(vec![error]).await, permit).0 });
        Ok(())
    }

    fn reserve_subscription(&self) -> Result<Lease, Error> {
        let Shared { app, address, running, .. } = &*self.shared;
        let count = running.lock().iter().filter(|it| it.subscription.is_some()).count();
        if count >= OPERATIONS_PER_SOCKET {
            let message = format!("A socket has at most {OPERATIONS_PER_SOCKET} subscriptions.");
            return Err(Error::TooComplex(message));
        }
        app.platform.resources.subscribe(*address)
    }

    pub fn stop(&self, id: &str) {
        self.shared.running.lock().retain(|it| *it.id != *id);
    }

    /// Stops the subscriptions, and waits until the queries and mutations have replied.
    pub async fn drain(self, close: &Close) -> Result<(), Close> {
        let Shared { running, writer, .. } = &*self.shared;
        let stopped: Vec<_> =
            running.lock().extract_if(.., |it| it.subscription.is_some()).collect();
        // After a restart clients subscribe again by themselves, which an error would prevent.
        if *close == Close::SESSION_ENDED {
            let payload = &[server_error(Error::InvalidToken)];
            for Running { id, .. } in &stopped {
                writer.lock().await.queue(Outgoing::Error { id, payload }.to_json()).await?;
            }
        }
        _ = self.unanswered.acquire_many(OPERATIONS_PER_SOCKET as u32).await;
        Ok(())
    }
}

/// One operation's state, owned by its task.
struct Task {
    shared: Arc<Shared>,
    id: Arc<str>,
    /// Memory that was reserved for the request.
    _lease: Option<Lease>,
}

impl Task {
    fn register(&self, subscription: Option<AbortHandle>) {
        self.shared.running.lock().push(Running { id: self.id.clone(), subscription });
    }

    async fn execute(&self, operation: Operation, caller: Arc<Caller>) -> Response {
        let _permit = match operation.kind {
            OperationType::Query => self.shared.queries.acquire().await.ok(),
            _ => None,
        };
        match self.shared.session_ended.is_cancelled() {
            true => Response::from_errors(vec![server_error(Error::InvalidToken)]),
            false => self.shared.executor.execute(operation, caller).await,
        }
    }

    async fn reply(&self, response: Response, is_mutation: bool) {
        if is_request_error(&response) {
            return Box::pin(self.fail(response.errors)).await;
        }
        let next = Outgoing::Next { id: &self.id, payload: &{ response } }.to_json();
        let complete = Outgoing::Complete { id: &self.id }.to_json();
        match self.reserve_memory(&next) {
            Ok(_lease) => self.write([next, complete], true).await,
            Err(error) => Box::pin(self.refuse(error.in_answer(is_mutation))).await,
        }
        // A player who moves also gets the move as an event. Yielding lets the subscription's task
        // queue it, so that both leave in one system call.
        if !self.shared.running.lock().is_empty() {
            tokio::task::yield_now().await;
        }
        self.flush().await;
    }

    async fn forward(self, mut deliveries: impl Stream<Item = Delivery> + Unpin, _slot: Lease) {
        let prefix = next_prefix(&self.id);
        loop {
            // Flush only when no result is ready, so that a page of events leaves in few writes.
            let delivery = tokio::select! {
                biased;
                delivery = deliveries.next() => delivery,
                never = async { self.flush().await; pending().await } => never,
            };
            let next = match delivery {
                Some(Delivery::Next(json)) => [&prefix, &json[..], b"}"].concat(),
                Some(Delivery::Failed(response)) => {
                    return Box::pin(self.fail(response.errors)).await;
                }
                None => break,
            };
            match self.reserve_memory(&next) {
                Ok(_lease) => self.write([next], false).await,
                Err(error) => return Box::pin(self.refuse(error)).await,
            }
        }
        self.finish(Outgoing::Complete { id: &self.id }.to_json()).await;
    }

    /// Counts a message against the limits for as long as it waits for the client.
    fn reserve_memory(&self, json: &[u8]) -> Result<Option<Lease>, Error> {
        self.shared.app.platform.resources.unread(self.shared.address, json.len())
    }

    async fn fail(&self, errors: Vec<ServerError>) {
        let json = Outgoing::Error { id: &self.id, payload: &{ errors } }.to_json();
        match self.reserve_memory(&json) {
            Ok(_lease) => self.finish(json).await,
            Err(error) => self.refuse(error).await,
        }
    }

    /// Ends the operation with an error that is too short to need a reservation.
    async fn refuse(&self, error: Error) {
        let json = Outgoing::Error { id: &self.id, payload: &[server_error(error)] }.to_json();
        self.finish(json).await;
    }

    async fn finish(&self, json: Vec<u8>) {
        self.write([json], true).await;
        self.flush().await;
    }

    /// Queues the messages, unless the operation was stopped. The id is freed before the last ones
    /// are sent, since the client may then reuse it.
    async fn write<const N: usize>(&self, messages: [Vec<u8>; N], are_last: bool) {
        let mut writer = self.shared.writer.lock().await;
        {
            let mut running = self.shared.running.lock();
            let index = running.iter().position(|it| Arc::ptr_eq(&it.id, &self.id));
            let Some(index) = index else { return };
            if are_last {
                running.swap_remove(index);
            }
        }
        for json in messages {
            // A write that fails also fails the socket's next ping, which closes it.
            _ = writer.queue(json).await;
        }
    }

    async fn flush(&self) {
        _ = self.shared.writer.lock().await.flush().await;
    }
}
