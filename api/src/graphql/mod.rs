//! The GraphQL API. A resolver parses its input, calls one function and maps the result.

mod arguments;
mod brief;
mod budget;
mod caller;
mod direct;
mod discretion;
mod documents;
mod extremes;
mod fault;
mod game_events;
mod guard;
mod inputs;
mod loaders;
mod mutations;
mod nulls;
mod outline;
mod roots;
mod types;
mod variables;
mod width;

use std::sync::Arc;

use async_graphql::parser::types::OperationType;
use async_graphql::{Request, Response, SchemaBuilder, ServerError, Variables};
pub use caller::{Caller, CookieChange};
use direct::Direct;
use documents::{Document, Documents};
pub use fault::server_error;
use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use outline::Outline;
use roots::{Mutation, Query, Subscription};

use crate::app::App;

type Builder = SchemaBuilder<Query, Mutation, Subscription>;

fn builder() -> Builder {
    async_graphql::Schema::build(Query, Mutation::default(), Subscription)
        .limit_recursive_depth(crate::limits::NESTING)
}

/// The schema, as in `schema.graphql`.
pub fn sdl() -> String {
    let options = async_graphql::SDLExportOptions::new().prefer_single_line_descriptions();
    builder().finish().sdl_with_options(options.use_space_ident().indent_width(2))
}

/// A request that parses and is within the limits. The API runs nothing else.
#[derive(Clone)]
pub struct Operation {
    document: Arc<Document>,
    name: Option<String>,
    variables: Variables,
    pub kind: OperationType,
}

impl Operation {
    fn into_request(self) -> Request {
        let mut request = Request::new("").variables(self.variables);
        request.operation_name = self.name;
        request.set_parsed_query(self.document.parsed.clone());
        request
    }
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
pub struct Api(Arc<Executors>);

struct Executors {
    app: Arc<App>,
    documents: Documents,
    library: async_graphql::Schema<Query, Mutation, Subscription>,
    /// For what every move passes through: mutations, and `gameEvents`.
    direct: Direct,
}

impl Api {
    pub fn new(app: Arc<App>) -> Self {
        let builder = || builder().data(loaders::Loaders::new(&app)).data(app.clone());
        let (library, direct) = (builder().finish(), Direct::new(builder()));
        Self(Arc::new(Executors { app, documents: Documents::new(), library, direct }))
    }

    pub fn prepare(&self, request: impl Into<Request>) -> Result<Operation, Box<ServerError>> {
        let Request { query, operation_name: name, variables, .. } = request.into();
        let document = self.0.documents.get(query, name.clone())?;
        guard::check_copies(&document.repeats, &variables)?;
        Ok(Operation { kind: document.kind, document, name, variables })
    }

    pub async fn execute(&self, operation: Operation, caller: Arc<Caller>) -> Response {
        let document = operation.document.clone();
        match &document.plain {
            Some(plain) if operation.kind == OperationType::Mutation => {
                mutations::run(&self.0, operation, plain, caller).await
            }
            _ => {
                let request = operation.into_request().data(caller);
                mend(Box::pin(self.0.library.execute(request)).await, &document.outline)
            }
        }
    }

    pub fn subscribe(
        &self,
        operation: Operation,
        caller: Arc<Caller>,
    ) -> BoxStream<'static, Delivery> {
        let document = operation.document.clone();
        if document.plain.as_ref().and_then(|it| it.only_field(game_events::FIELD)).is_some() {
            return game_events::follow(self.clone(), operation, caller).boxed();
        }
        let responses =
            self.0.library.execute_stream(operation.into_request().data(caller.clone()));
        Box::pin(responses.map(move |response| {
            caller.budget.refill();
            mend(response, &document.outline).into()
        }))
    }
}

/// Makes up for where the library departs from the specification.
fn mend(mut response: Response, outline: &Outline) -> Response {
    response.errors.iter_mut().for_each(discretion::unquote);
    outline.arrange(&mut response.data);
    nulls::propagate(response)
}
