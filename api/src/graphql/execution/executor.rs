//! Runs every operation, from every transport, through the schema's resolvers.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use async_graphql::parser::types::{DocumentOperations, ExecutableDocument, Field, OperationType};
use async_graphql::registry::Registry;
use async_graphql::{
    ContainerType, Context, ContextSelectionSet, ObjectType, OutputType, Positioned, Request,
    Response, Schema, ServerResult, ValidationMode, Value, Variables, resolver_utils,
};
use bytes::Bytes;
use futures_util::StreamExt;
use futures_util::stream::BoxStream;

use super::Checked;
use super::documents::Documents;
use super::gate;
use super::plan::Plan;
use crate::app::App;
use crate::graphql::Caller;
use crate::graphql::execution::sharing::shared_json;
use crate::graphql::loaders::Loaders;
use crate::graphql::{Mutation, Query, Subscription};
use crate::platform::limits::NESTING;

/// A request that is valid and within the limits. Only [`Executor::prepare`] makes one.
pub struct Operation {
    plan: Arc<Plan>,
    variables: Variables,
    pub kind: OperationType,
}

/// One result of a subscription.
pub enum Delivery {
    /// The JSON of a response without errors.
    Next(Bytes),
    /// Ends the subscription, since going on would leave a gap in its events.
    Failed(Box<Response>),
}

/// Whether the request failed before any field was resolved.
pub fn is_request_error(response: &Response) -> bool {
    response.data == Value::Null
        && response.is_err()
        && response.errors.iter().all(|error| error.path.is_empty())
}

pub struct Executor {
    app: Arc<App>,
    documents: Documents,
    schema: Schema<PlannedRoot<Query>, PlannedRoot<Mutation>, Subscription>,
}

impl Executor {
    pub fn new(app: &Arc<App>) -> Self {
        let schema =
            Schema::build(PlannedRoot::default(), PlannedRoot::default(), Subscription::default())
                .validation_mode(ValidationMode::Fast)
                .limit_recursive_depth(NESTING)
                .data(Loaders::new(app))
                .data(app.clone());
        Self { app: app.clone(), documents: Documents::new(), schema: schema.finish() }
    }

    pub fn prepare(&self, request: Request) -> Checked<Operation> {
        let Request { query, operation_name, mut variables, .. } = request;
        let name = operation_name.filter(|name| !name.is_empty());
        let plan = self.documents.plan(query, name, &mut variables)?;
        Ok(Operation { kind: plan.outline.node.ty, plan, variables })
    }

    /// Runs a query or a mutation.
    pub async fn execute(&self, operation: Operation, caller: Arc<Caller>) -> Response {
        let plan = operation.plan.clone();
        if let Some(refusal) = gate::refusal(&self.app, &plan, &caller).await {
            return *refusal;
        }
        plan.shape.complete(Box::pin(self.schema.execute(operation.into_request(caller))).await)
    }

    pub fn subscribe(
        &self,
        operation: Operation,
        caller: Arc<Caller>,
    ) -> BoxStream<'static, Delivery> {
        let plan = operation.plan.clone();
        let (app, mut responses) =
            (self.app.clone(), self.schema.execute_stream(operation.into_request(caller.clone())));
        let deliveries = async_stream::stream! {
            // Again for each result, since the site may have been closed meanwhile.
            let mut refusal = gate::refusal(&app, &plan, &caller).await;
            while refusal.is_none() {
                let Some(delivery) = responses.next().await.map(|it| deliver(it, &plan, &caller)) else { return };
                refusal = gate::refusal(&app, &plan, &caller).await;
                if refusal.is_none() {
                    yield delivery;
                }
            }
            if let Some(refusal) = refusal {
                yield Delivery::Failed(refusal);
            }
        };
        deliveries.boxed()
    }
}

fn deliver(response: Response, plan: &Plan, caller: &Caller) -> Delivery {
    if let Some(json) = shared_json(&response) {
        return Delivery::Next(json);
    }
    caller.budget.reset();
    let response = plan.shape.complete(response);
    match response.is_ok() {
        true => {
            Delivery::Next(serde_json::to_vec(&response).expect("a reply is plain data").into())
        }
        false => Delivery::Failed(response.into()),
    }
}

impl Operation {
    fn into_request(self, caller: Arc<Caller>) -> Request {
        let mut request = Request::new(String::new()).variables(self.variables);
        request.set_parsed_query(ExecutableDocument {
            operations: DocumentOperations::Single(self.plan.outline.clone()),
            fragments: HashMap::new(),
        });
        request.data(caller).data(Execution { plan: self.plan, is_aborted: false.into() })
    }
}

/// The operation that is running, in the context of its resolvers.
pub struct Execution {
    pub plan: Arc<Plan>,
    /// A non-null root field has failed, so all of `data` will be null.
    is_aborted: AtomicBool,
}

/// The query or mutation root, with two changes to how async-graphql runs its fields.
///
/// A field takes its arguments and selection from the cached plan: see [`Plan::outline`]. And no
/// mutation starts once `data` is bound to be null, since the client could not learn what it did.
#[derive(Default)]
struct PlannedRoot<T>(T);

impl<T: ObjectType> ContainerType for PlannedRoot<T> {
    async fn resolve_field(&self, ctx: &Context<'_>) -> ServerResult<Option<Value>> {
        let Execution { plan, is_aborted } = ctx.data_unchecked();
        if plan.outline.node.ty == OperationType::Mutation && is_aborted.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let key = &ctx.item.node.response_key().node;
        let mut planned = ctx.clone();
        planned.item = plan.root_field(key);
        // Boxed, or the library would copy this large future several times.
        let value = Box::pin(self.0.resolve_field(&planned)).await;
        value.inspect_err(|_| _ = is_aborted.fetch_or(plan.shape.requires(key), Ordering::Relaxed))
    }
}

impl<T: ObjectType> OutputType for PlannedRoot<T> {
    fn type_name() -> Cow<'static, str> {
        T::type_name()
    }

    fn create_type_info(registry: &mut Registry) -> String {
        T::create_type_info(registry)
    }

    async fn resolve(
        &self,
        ctx: &ContextSelectionSet<'_>,
        _: &Positioned<Field>,
    ) -> ServerResult<Value> {
        resolver_utils::resolve_container(ctx, self).await
    }
}

impl<T: ObjectType> ObjectType for PlannedRoot<T> {}
