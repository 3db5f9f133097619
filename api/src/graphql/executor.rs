//! Runs a plan through the schema's resolvers.
//!
//! `Schema::execute` needs its own copy of the selection and walks it before each run, and it goes
//! on with later mutations after one has failed. So mutations and subscriptions enter their
//! resolvers where the library's derive macros do. That part of its API is public but undocumented,
//! so the library's version is pinned.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use async_graphql::indexmap::IndexMap;
use async_graphql::parser::types::{DocumentOperations, ExecutableDocument, Field};
use async_graphql::{
    ContainerType, Context, ContextBase, Data, EmptyMutation, EmptySubscription, Object,
    OutputType, Positioned, QueryEnv, QueryEnvInner, QueryPathNode, QueryPathSegment, Request,
    Response, Schema, SchemaEnv, SubscriptionType, ValidationMode, Value, Variables,
};
use async_stream::stream;
use futures_util::{FutureExt, Stream, StreamExt};

use super::loaders::Loaders;
use super::plan::Plan;
use super::roots::{Mutation, Query, Subscription};
use super::{Caller, builder};
use crate::app::App;
use crate::limits::NESTING;

pub struct Executor {
    schema: Schema<Query, Mutation, Subscription>,
    schema_env: SchemaEnv,
    /// For the parts of an environment that only the library can make.
    blank_env: QueryEnv,
}

impl Executor {
    pub fn new(app: &Arc<App>) -> Self {
        let schema = builder().validation_mode(ValidationMode::Fast).limit_recursive_depth(NESTING);
        let schema = schema.data(Loaders::new(app)).data(app.clone()).finish();
        let (schema_env, blank_env) = Environments::capture(app);
        Self { schema, schema_env, blank_env }
    }

    /// Only `Schema::execute` can answer introspection, which any query may hold.
    pub async fn query(&self, plan: &Plan, variables: Variables, caller: Arc<Caller>) -> Response {
        let mut operation = plan.header.clone();
        operation.node.selection_set = plan.selection.clone();
        let mut request = Request::new("").variables(variables).data(caller);
        request.set_parsed_query(ExecutableDocument {
            operations: DocumentOperations::Single(operation),
            fragments: HashMap::new(),
        });
        plan.shape.complete(self.schema.execute(request).await)
    }

    pub async fn mutate(&self, plan: &Plan, variables: Variables, caller: Arc<Caller>) -> Response {
        let env = self.environment(plan, variables, caller, Data::default());
        let mut data = IndexMap::new();
        for field in plan.root_fields() {
            let context = self.context(&env, field, field);
            let value = match field.node.name.node.as_str() {
                "__typename" => Ok(Some(Mutation::type_name().as_ref().into())),
                _ => Box::pin(Mutation::default().resolve_field(&context)).await,
            };
            let key = &field.node.response_key().node;
            match value {
                Ok(value) => _ = data.insert(key.clone(), value.unwrap_or_default()),
                Err(error) => {
                    context.add_error(error);
                    // All of `data` will be null, so the client could not learn what the rest did.
                    if plan.shape.requires(key) {
                        break;
                    }
                }
            }
        }
        respond(plan, &env, data)
    }

    /// The resolver can read `data` from its context.
    pub fn subscribe(
        &self,
        plan: &Plan,
        variables: Variables,
        caller: Arc<Caller>,
        data: Data,
    ) -> impl Stream<Item = Response> {
        stream! {
            let env = self.environment(plan, variables, caller, data);
            let Some(field) = plan.root_fields().next() else { return };
            let context = self.context(&env, field, field);
            let Some(mut responses) = Subscription.create_field_stream(&context) else { return };
            while let Some(response) = responses.next().await {
                yield plan.shape.complete(response);
            }
        }
    }

    /// The response in which the plan's one root field has `value`.
    pub async fn render(
        &self,
        plan: &Plan,
        variables: Variables,
        caller: Arc<Caller>,
        value: impl OutputType,
    ) -> Response {
        let env = self.environment(plan, variables, caller, Data::default());
        let mut data = IndexMap::new();
        if let Some(field) = plan.root_fields().next() {
            let context = self.context(&env, field, &field.node.selection_set);
            match value.resolve(&context, field).await {
                Ok(value) => _ = data.insert(field.node.response_key().node.clone(), value),
                Err(error) => context.add_error(error),
            }
        }
        respond(plan, &env, data)
    }

    fn environment(
        &self,
        plan: &Plan,
        variables: Variables,
        caller: Arc<Caller>,
        mut data: Data,
    ) -> QueryEnv {
        data.insert(caller);
        QueryEnv::new(QueryEnvInner {
            extensions: self.blank_env.extensions.clone(),
            variables,
            operation_name: None,
            operation: plan.header.clone(),
            fragments: HashMap::new(),
            uploads: Vec::new(),
            session_data: self.blank_env.session_data.clone(),
            query_data: Arc::new(data),
            http_headers: Default::default(),
            introspection_mode: self.blank_env.introspection_mode,
            errors: Default::default(),
        })
    }

    /// The context for `item`, which is a root field or its selection.
    fn context<'a, T>(
        &'a self,
        env: &'a QueryEnv,
        field: &'a Positioned<Field>,
        item: T,
    ) -> ContextBase<'a, T> {
        let segment = QueryPathSegment::Name(&field.node.response_key().node);
        let path = QueryPathNode { parent: None, segment };
        env.create_context(&self.schema_env, Some(path), item, None)
    }
}

fn respond(plan: &Plan, env: &QueryEnv, data: IndexMap<async_graphql::Name, Value>) -> Response {
    let mut response = Response::new(Value::Object(data));
    if let Ok(mut errors) = env.errors.lock() {
        response.errors.append(&mut errors);
    }
    plan.shape.complete(response)
}

/// The library has no public constructor for its environments, and shows them only to a resolver.
#[derive(Clone, Default)]
struct Environments(Arc<OnceLock<(SchemaEnv, QueryEnv)>>);

impl Environments {
    fn capture(app: &Arc<App>) -> (SchemaEnv, QueryEnv) {
        let captured = Self::default();
        let schema = Schema::build(captured.clone(), EmptyMutation, EmptySubscription);
        schema
            .data(Loaders::new(app))
            .data(app.clone())
            .finish()
            .execute("{ keep }")
            .now_or_never();
        captured.0.get().cloned().expect("the resolver waits for nothing")
    }
}

#[Object]
impl Environments {
    async fn keep(&self, ctx: &Context<'_>) -> bool {
        self.0.set((ctx.schema_env.clone(), ctx.query_env.clone())).is_ok()
    }
}
