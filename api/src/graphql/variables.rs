//! The part of validation that changes from request to request: whether the variables fit.

use async_graphql::parser::types::OperationDefinition;
use async_graphql::registry::{MetaType, MetaTypeName, Registry};
use async_graphql::{Value, Variables};

/// True only if every variable is given, is not null, and has its declared type. In any other case
/// the library has the last word.
pub fn certainly_fit(
    registry: &Registry,
    operation: &OperationDefinition,
    variables: &Variables,
) -> bool {
    operation.variable_definitions.iter().all(|definition| {
        let value = variables.get(&definition.node.name.node).filter(|it| **it != Value::Null);
        value.is_some_and(|value| fits(registry, &definition.node.var_type.node.to_string(), value))
    })
}

fn fits(registry: &Registry, kind: &str, value: &Value) -> bool {
    match (MetaTypeName::create(kind), value) {
        (MetaTypeName::NonNull(_), Value::Null) => false,
        (_, Value::Null) => true,
        (MetaTypeName::NonNull(inner), _) => fits(registry, inner, value),
        (MetaTypeName::List(inner), Value::List(items)) => {
            items.iter().all(|item| fits(registry, inner, item))
        }
        (MetaTypeName::List(_), _) => false,
        (MetaTypeName::Named(name), _) => match (registry.types.get(name), value) {
            (Some(MetaType::Scalar { is_valid: Some(is_valid), .. }), _) => is_valid(value),
            (Some(MetaType::Enum { enum_values, .. }), Value::String(name)) => {
                enum_values.contains_key(name.as_str())
            }
            (Some(MetaType::InputObject { input_fields, oneof, .. }), Value::Object(given)) => {
                let mut known = 0;
                let all_fit =
                    input_fields.values().all(|field| match given.get(field.name.as_str()) {
                        Some(value) => {
                            known += 1;
                            fits(registry, &field.ty, value)
                        }
                        None => field.default_value.is_some() || !field.ty.ends_with('!'),
                    });
                all_fit && known == given.len() && (!oneof || known == 1 && given[0] != Value::Null)
            }
            _ => false,
        },
    }
}
