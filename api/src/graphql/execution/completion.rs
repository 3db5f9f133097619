//! The specification's CompleteValue. async-graphql leaves fields in the order in which they
//! finished, and leaves a failed one out of its object.

use std::sync::Arc;

use apollo_compiler::Name;
use apollo_compiler::ast::Type;
use async_graphql::indexmap::IndexMap;
use async_graphql::{Name as Key, Response, Value};

use super::plan::HIDDEN_KEY;

/// The fields that a value has in the reply, in order.
pub enum Shape {
    Leaf,
    Object(Vec<Arc<FieldShape>>),
    /// For an interface or a union. The value names its type under [`HIDDEN_KEY`].
    ByType(Vec<(Name, Vec<Arc<FieldShape>>)>),
}

pub struct FieldShape {
    pub key: Key,
    pub ty: Type,
    pub shape: Shape,
}

impl Shape {
    /// Whether the field with this key is non-null.
    pub fn requires(&self, key: &Key) -> bool {
        let is_required = |field: &Arc<FieldShape>| field.key == *key && field.ty.is_non_null();
        matches!(self, Self::Object(fields) if fields.iter().any(is_required))
    }

    pub fn complete(&self, mut response: Response) -> Response {
        if let Value::Object(object) = &mut response.data
            && !self.complete_object(object)
        {
            response.data = Value::Null;
        }
        // Once one field has spent the budget, every later one fails with the same error.
        response.errors.dedup_by(|a, b| a.message == b.message && a.locations == b.locations);
        response
    }

    /// False when the value is null though its type forbids that, so its parent must be null.
    fn complete_value(&self, value: &mut Value, ty: &Type) -> bool {
        let is_present = match value {
            Value::Null => false,
            Value::List(items) => {
                items.iter_mut().all(|it| self.complete_value(it, ty.item_type()))
            }
            Value::Object(object) => self.complete_object(object),
            _ => true,
        };
        if !is_present {
            *value = Value::Null;
        }
        is_present || !ty.is_non_null()
    }

    fn complete_object(&self, object: &mut IndexMap<Key, Value>) -> bool {
        let fields = match self {
            Self::Leaf => return true,
            Self::Object(fields) => fields,
            Self::ByType(types) => {
                let Some(Value::String(name)) = object.get(HIDDEN_KEY) else { return false };
                let found = types.iter().find(|(known, _)| known == name.as_str());
                let Some((_, fields)) = found else { return false };
                fields
            }
        };
        for (index, field) in fields.iter().enumerate() {
            if object.get_index(index).is_none_or(|(key, _)| *key != field.key) {
                let entry = object.entry(field.key.clone());
                let found_at = entry.index();
                entry.or_default();
                object.swap_indices(index, found_at);
            }
            if !field.shape.complete_value(&mut object[index], &field.ty) {
                return false;
            }
        }
        object.truncate(fields.len());
        true
    }
}
