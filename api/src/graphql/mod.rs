//! The GraphQL API. A resolver parses its input, calls one function and maps the result.

mod caller;
mod fault;
mod guard;
mod inputs;
mod loaders;
mod nulls;
mod outline;
mod roots;
mod types;

use std::sync::Arc;

use async_graphql::parser::types::OperationType;
use async_graphql::{Request, Response, SchemaBuilder, ServerError};
pub use caller::{Caller, CookieChange};
pub use fault::server_error;
use futures_util::{Stream, StreamExt};
use outline::Outline;
use roots::{Mutation, Query, Subscription};

use crate::app::App;

fn builder() -> SchemaBuilder<Query, Mutation, Subscription> {
    async_graphql::Schema::build(Query, Mutation::default(), Subscription)
        .limit_recursive_depth(crate::limits::NESTING)
}

/// The schema, as in `schema.graphql`.
pub fn sdl() -> String {
    let options = async_graphql::SDLExportOptions::new().prefer_single_line_descriptions();
    builder().finish().sdl_with_options(options.use_space_ident().indent_width(2))
}

/// A request that parses and is within the limits. The API runs nothing else.
pub struct Operation {
    request: Request,
    outline: Outline,
    pub kind: OperationType,
}

impl Operation {
    pub fn new(mut request: Request) -> Result<Self, Box<ServerError>> {
        let mut document = guard::parse(&request.query)?;
        let name = request.operation_name.as_deref();

        let chosen = document
            .operations
            .iter()
            .find(|(known, _)| name.is_none_or(|name| known.is_some_and(|known| known == name)));
        // With no such operation, execution says so.
        let kind = chosen.map_or(OperationType::Query, |(_, operation)| operation.node.ty);
        let outline = chosen.map(|(_, it)| Outline::of(&it.node.selection_set.node, &document));
        outline::keep_objects_filled(&mut document);
        request.set_parsed_query(document);
        Ok(Self { request, outline: outline.unwrap_or_default(), kind })
    }
}

#[derive(Clone)]
pub struct Api(async_graphql::Schema<Query, Mutation, Subscription>);

impl Api {
    pub fn new(app: Arc<App>) -> Self {
        Self(builder().data(loaders::Loaders::new(&app)).data(app).finish())
    }

    pub async fn execute(&self, operation: Operation, caller: Arc<Caller>) -> Response {
        mend(self.0.execute(operation.request.data(caller)).await, &operation.outline)
    }

    pub fn subscribe(
        &self,
        operation: Operation,
        caller: Arc<Caller>,
    ) -> impl Stream<Item = Response> + use<> {
        self.0.execute_stream(operation.request.data(caller.clone())).map(move |response| {
            caller.refill_budget();
            mend(response, &operation.outline)
        })
    }
}

/// Makes up for where the library departs from the specification.
fn mend(mut response: Response, outline: &Outline) -> Response {
    outline.arrange(&mut response.data);
    nulls::propagate(response)
}
