//! Renders a subscription's message once for all the subscribers who sent the same query.
//!
//! The shared JSON is rendered for a visitor who is not signed in, so it cannot hold a secret.

use std::borrow::Cow;
use std::sync::Arc;

use async_graphql::registry::Registry;

use async_graphql::parser::types::Field;
use async_graphql::{
    ContextSelectionSet, Data, OutputType, Positioned, Response, ServerResult, Value,
};
use bytes::Bytes;

use super::executor::Execution;
use super::plan::Plan;
use crate::graphql::Caller;
use crate::platform::renderings::Renderings;

/// A longer rendering is not kept, since it stays in memory for as long as its news does.
const SHARED_BYTES: usize = 32 << 10;

/// A subscription's message, which is made only if it has not been rendered yet.
pub struct Shared<T> {
    /// `None` if this subscriber may see something other than the public does.
    pub renderings: Option<Arc<Renderings>>,
    /// Is told whether it makes the message for the public.
    pub make: Box<dyn Fn(bool) -> T + Send + Sync>,
}

impl<T: OutputType> OutputType for Shared<T> {
    fn type_name() -> Cow<'static, str> {
        T::type_name()
    }

    fn create_type_info(registry: &mut Registry) -> String {
        T::create_type_info(registry)
    }

    async fn resolve(
        &self,
        ctx: &ContextSelectionSet<'_>,
        field: &Positioned<Field>,
    ) -> ServerResult<Value> {
        if let Some(renderings) = &self.renderings
            && let Some(json) = shared(renderings, || (self.make)(true), ctx, field).await
        {
            return Ok(json);
        }
        Box::pin(async { (self.make)(false).resolve(ctx, field).await }).await
    }
}

/// The JSON of the whole response as a `Value::Binary`, which no other type of the schema produces.
/// `None` if this subscriber needs a rendering of their own.
pub async fn shared<T: OutputType>(
    renderings: &Renderings,
    in_public: impl FnOnce() -> T,
    ctx: &ContextSelectionSet<'_>,
    field: &Positioned<Field>,
) -> Option<Value> {
    let Execution { plan, .. } = ctx.data_unchecked();
    let cell = (!plan.has_inner_variables).then(|| renderings.of(plan.serial))??;
    let json =
        cell.get_or_init(|| Box::pin(render(in_public(), plan, ctx, field))).await.clone()?;
    Some(Value::Binary(Bytes::from_owner(Arc::<[u8]>::from(json))))
}

/// The JSON that [`shared`] left in `response`.
pub fn shared_json(response: &Response) -> Option<Bytes> {
    let Value::Object(data) = &response.data else { return None };
    let Value::Binary(json) = data.first()?.1 else { return None };
    Some(json.clone())
}

/// `None` if the response has errors, is too long, or depends on who is signed in.
async fn render(
    message: impl OutputType,
    plan: &Plan,
    ctx: &ContextSelectionSet<'_>,
    field: &Positioned<Field>,
) -> Option<Arc<str>> {
    let visitor = Caller::new(ctx.data_unchecked::<Arc<Caller>>().address, None);
    let mut data = Data::default();
    data.insert(visitor.clone());
    let mut as_visitor = ctx.clone();
    as_visitor.execute_data = Some(&data);

    let value = message.resolve(&as_visitor, field).await;
    let errors = std::mem::take(&mut *ctx.query_env.errors.lock().ok()?);
    let value = value.ok().filter(|_| errors.is_empty() && !visitor.session_was_read())?;
    let data = Value::Object([(field.node.response_key().node.clone(), value)].into());
    let json = serde_json::to_string(&plan.shape.complete(Response::new(data))).ok()?;
    (json.len() <= SHARED_BYTES).then(|| json.into())
}
