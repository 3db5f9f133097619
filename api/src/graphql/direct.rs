//! Runs the schema's resolvers on a document that was validated before.
//!
//! `Schema::execute` takes a copy of the whole document and validates it for every request. This
//! goes in where the library's own derive macros do. That part of its API is public but
//! undocumented, so the library's version is pinned.

use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};

use async_graphql::extensions::{Extension, ExtensionContext, ExtensionFactory, NextValidation};
use async_graphql::parser::types::Field;
use async_graphql::resolver_utils::resolve_container_serial;
use async_graphql::{
    Context, ContextBase, Data, EmptyMutation, EmptySubscription, Object, OutputType, Positioned,
    QueryEnv, QueryEnvInner, QueryPathNode, QueryPathSegment, Response, Schema, SchemaEnv,
    ServerError, ServerResult, ValidationResult, Value, Variables, async_trait,
};
use futures_util::FutureExt;

use super::documents::{Document, Plain};
use super::roots::{Mutation, Query, Subscription};
use super::{Builder, Caller, Operation, variables};

pub struct Direct {
    /// It validates a request and stops.
    validator: Schema<Query, Mutation, Subscription>,
    schema: SchemaEnv,
    /// For the parts of an environment that only the library can make.
    blank: QueryEnv,
}

impl Direct {
    pub fn new(builder: Builder) -> Self {
        let stop = StopAfterValidation::default();
        let validator = builder.extension(stop.clone()).finish();
        validator.execute("{ __typename }").now_or_never();
        let probe = Probe::default();
        let probed = Schema::new(probe.clone(), EmptyMutation, EmptySubscription);
        probed.execute("{ look }").now_or_never();
        let (schema, blank) = stop.0.get().zip(probe.0.get()).expect("both probes run at once");
        Self { schema: schema.clone(), blank: blank.clone(), validator }
    }

    /// Gives the same errors as the library would.
    pub async fn validate(&self, operation: &Operation, plain: &Plain) -> Result<(), Response> {
        let fit = variables::certainly_fit(
            &self.schema.registry,
            &plain.header.node,
            &operation.variables,
        );
        if fit && plain.is_validated.load(Ordering::Relaxed) {
            return Ok(());
        }
        let response = Box::pin(self.validator.execute(operation.clone().into_request())).await;
        if response.is_err() {
            return Err(response);
        }
        // The library passes over an argument in which a variable is missing.
        plain.is_validated.fetch_or(fit, Ordering::Relaxed);
        Ok(())
    }

    pub fn run<'a>(
        &'a self,
        document: &Document,
        plain: &Plain,
        variables: Variables,
        caller: Arc<Caller>,
    ) -> Run<'a> {
        let mut data = Data::default();
        data.insert(caller);
        let query = QueryEnv::new(QueryEnvInner {
            extensions: self.blank.extensions.clone(),
            variables,
            operation_name: None,
            operation: plain.header.clone(),
            fragments: document.parsed.fragments.clone(),
            uploads: Vec::new(),
            session_data: self.blank.session_data.clone(),
            query_data: Arc::new(data),
            http_headers: Default::default(),
            introspection_mode: self.blank.introspection_mode,
            errors: Default::default(),
        });
        Run { schema: &self.schema, query }
    }
}

/// One execution, for one caller.
pub struct Run<'a> {
    schema: &'a SchemaEnv,
    query: QueryEnv,
}

impl Run<'_> {
    pub async fn mutate(&self, plain: &Plain) -> Response {
        let context = self.query.create_context(self.schema, None, &plain.selection, None);
        self.respond(resolve_container_serial(&context, &Mutation::default()).await)
    }

    /// The context in which a root field's resolver would run.
    pub fn context<'a, T>(&'a self, field: &'a Positioned<Field>, item: T) -> ContextBase<'a, T> {
        let segment = QueryPathSegment::Name(&field.node.response_key().node);
        self.query.create_context(
            self.schema,
            Some(QueryPathNode { parent: None, segment }),
            item,
            None,
        )
    }

    /// The response in which a root field has `value`.
    pub async fn show(&self, field: &Positioned<Field>, value: impl OutputType) -> Response {
        let shown = value.resolve(&self.context(field, &field.node.selection_set), field).await;
        let key = field.node.response_key().node.clone();
        self.respond(shown.map(|value| Value::Object([(key, value)].into())))
    }

    fn respond(&self, result: ServerResult<Value>) -> Response {
        let mut response = result.map_or_else(|it| Response::from_errors(vec![it]), Response::new);
        if let Ok(mut errors) = self.query.errors.lock() {
            response.errors.append(&mut errors);
        }
        response
    }
}

#[derive(Clone, Default)]
struct StopAfterValidation(Arc<OnceLock<SchemaEnv>>);

impl ExtensionFactory for StopAfterValidation {
    fn create(&self) -> Arc<dyn Extension> {
        Arc::new(self.clone())
    }
}

#[async_trait::async_trait]
impl Extension for StopAfterValidation {
    async fn validation(
        &self,
        context: &ExtensionContext<'_>,
        next: NextValidation<'_>,
    ) -> Result<ValidationResult, Vec<ServerError>> {
        self.0.get_or_init(|| context.schema_env.clone());
        next.run(context).await.and(Err(Vec::new()))
    }
}

#[derive(Clone, Default)]
struct Probe(Arc<OnceLock<QueryEnv>>);

#[Object]
impl Probe {
    async fn look(&self, ctx: &Context<'_>) -> bool {
        self.0.set(ctx.query_env.clone()).is_ok()
    }
}
