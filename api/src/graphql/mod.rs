//! The GraphQL API. A resolver parses its input, calls one function and maps the result.
//!
//! Every operation, on every transport, takes the same steps: `guard` measures its document,
//! `validation` checks it, `coercion` checks its variables and `plan` collects its fields. Only
//! then does `executor` run the resolvers, and `completion` shape what they return.

mod arguments;
mod broadcast;
mod budget;
mod caller;
mod coercion;
mod completion;
mod documents;
mod executor;
mod extremes;
mod fault;
mod guard;
mod inputs;
mod loaders;
mod move_shortcut;
mod plan;
mod roots;
mod types;
mod validation;

use std::sync::Arc;

use async_graphql::parser::types::OperationType;
use async_graphql::{Request, Response, SchemaBuilder, ServerError, Variables};
pub use caller::{Caller, CookieChange};
use documents::Documents;
use executor::Executor;
pub use fault::server_error;
use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use plan::Plan;
use roots::{Mutation, Query, Subscription};

use crate::app::App;

/// The error is one of the request as a whole, so nothing has run.
type Checked<T> = Result<T, Box<ServerError>>;

fn builder() -> SchemaBuilder<Query, Mutation, Subscription> {
    async_graphql::Schema::build(Query, Mutation::default(), Subscription)
}

/// The schema, as in `schema.graphql`.
pub fn sdl() -> String {
    let options = async_graphql::SDLExportOptions::new().prefer_single_line_descriptions();
    builder().finish().sdl_with_options(options.use_space_ident().indent_width(2))
}

/// A valid request that is within the limits. The API runs nothing else.
pub struct Operation {
    plan: Arc<Plan>,
    variables: Variables,
    pub kind: OperationType,
}

/// One result of a subscription.
pub enum Delivery {
    /// The JSON of a response without errors.
    Next(Arc<str>),
    /// Going on after an event that could not be delivered would leave a gap, so this is the last.
    Failed(Box<Response>),
}

impl From<Response> for Delivery {
    fn from(response: Response) -> Self {
        match response.is_ok() {
            true => {
                Self::Next(serde_json::to_string(&response).expect("a reply is plain data").into())
            }
            false => Self::Failed(response.into()),
        }
    }
}

#[derive(Clone)]
pub struct Api {
    app: Arc<App>,
    documents: Arc<Documents>,
    executor: Arc<Executor>,
}

impl Api {
    pub fn new(app: Arc<App>) -> Self {
        Self { documents: Documents::new().into(), executor: Executor::new(&app).into(), app }
    }

    pub fn prepare(&self, request: impl Into<Request>) -> Checked<Operation> {
        let Request { query, operation_name, mut variables, .. } = request.into();
        let plan = self.documents.plan(query, operation_name, &mut variables)?;
        Ok(Operation { kind: plan.header.node.ty, plan, variables })
    }

    /// Runs a query or a mutation.
    pub async fn execute(&self, operation: Operation, caller: Arc<Caller>) -> Response {
        let Operation { plan, variables, kind } = operation;
        match kind {
            OperationType::Mutation => match move_shortcut::input(&plan, &variables) {
                Some(input) => move_shortcut::run(self, &plan, input, variables, caller).await,
                None => Box::pin(self.executor.mutate(&plan, variables, caller)).await,
            },
            _ => Box::pin(self.executor.query(&plan, variables, caller)).await,
        }
    }

    pub fn subscribe(
        &self,
        operation: Operation,
        caller: Arc<Caller>,
    ) -> BoxStream<'static, Delivery> {
        broadcast::deliveries(self.executor.clone(), operation, caller).boxed()
    }
}
