//! Input coercion: turns variables and literals into the values that resolvers parse.
//!
//! apollo-compiler's own coercion quotes the values in its errors, copies an object once for each
//! level above it, and does not know `@oneOf`.

use apollo_compiler::Name;
use apollo_compiler::ast::{self, Type};
use apollo_compiler::schema::{ExtendedType, InputObjectType};
use async_graphql::indexmap::IndexMap;
use async_graphql::{Name as Key, Number, Value, Variables};
use async_graphql_value::Value as Argument;

use super::Checked;
use super::validation::{SCHEMA, ValidOperation, is_one_of};
use crate::platform::limits::NAME_BYTES;

/// The specification's CoerceVariableValues, in place.
pub fn coerce_variables(operation: &ValidOperation, variables: &mut Variables) -> Checked<()> {
    for definition in &operation.definition.variables {
        let (name, ty) = (&definition.name, &*definition.ty);
        if let Some(value) = variables.get_mut(name.as_str()) {
            coerce(value, ty).map_err(|Mismatch { path, problem }| {
                operation
                    .error(definition, format!("Invalid value for `${name}{path}`: {problem}."))
            })?;
        } else if let Some(default) = &definition.default_value {
            let default = literal(default, ty, variables).and_then(Argument::into_const);
            variables.insert(Key::new(name), default.unwrap_or_default());
        } else if ty.is_non_null() {
            let message = format!("The variable `${name}` of type `{ty}` is required.");
            return Err(operation.error(definition, message));
        }
    }
    Ok(())
}

/// A valid literal of type `ty`. `None` for a variable that has no value: the argument or input
/// field is then left out, so that it takes its default.
pub fn literal(value: &ast::Value, ty: &Type, variables: &Variables) -> Option<Argument> {
    Some(match value {
        ast::Value::Variable(name) => {
            Argument::Variable(variables.get_key_value(name.as_str())?.0.clone())
        }
        ast::Value::Null => Argument::Null,
        ast::Value::Boolean(value) => Argument::Boolean(*value),
        ast::Value::Enum(name) => Argument::Enum(Key::new(name)),
        ast::Value::String(text) => Argument::String(text.clone()),
        ast::Value::Int(id) if ty.inner_named_type() == "ID" => {
            Argument::String(id.as_str().into())
        }
        ast::Value::Int(number) => Argument::Number(number.as_str().parse().ok()?),
        ast::Value::Float(number) => Argument::Number(number.as_str().parse().ok()?),
        ast::Value::List(items) => {
            let items = items.iter().map(|item| literal(item, ty.item_type(), variables));
            Argument::List(items.map(Option::unwrap_or_default).collect())
        }
        ast::Value::Object(fields) => {
            let input = SCHEMA.get_input_object(ty.inner_named_type())?;
            let fields = fields.iter().filter_map(|(name, value)| {
                Some((Key::new(name), literal(value, &input.fields[name].ty, variables)?))
            });
            Argument::Object(fields.collect())
        }
    })
}

/// Where a variable's value does not match its type. It omits the value, which may be a password.
struct Mismatch {
    path: String,
    problem: String,
}

impl Mismatch {
    const fn new(problem: String) -> Self {
        Self { path: String::new(), problem }
    }

    fn within(mut self, step: String) -> Self {
        self.path.insert_str(0, &step);
        self
    }
}

fn coerce(value: &mut Value, ty: &Type) -> Result<(), Mismatch> {
    let fits = match (ty, &mut *value) {
        (_, Value::Null) => !ty.is_non_null(),
        (Type::List(inner) | Type::NonNullList(inner), Value::List(items)) => {
            return items.iter_mut().enumerate().try_for_each(|(index, item)| {
                coerce(item, inner).map_err(|it| it.within(format!("[{index}]")))
            });
        }
        (Type::List(inner) | Type::NonNullList(inner), item) => {
            coerce(item, inner)?;
            *item = Value::List(vec![std::mem::take(item)]);
            true
        }
        (Type::Named(name) | Type::NonNullNamed(name), value) => match (name.as_str(), value) {
            ("String" | "ID", Value::String(_))
            | ("Boolean", Value::Boolean(_))
            | ("Float", Value::Number(_)) => true,
            ("Int", Value::Number(number)) => {
                let int = whole(number).and_then(|it| i32::try_from(it).ok());
                int.map(|int| *number = int.into()).is_some()
            }
            ("ID", value) => {
                let id = if let Value::Number(number) = value { whole(number) } else { None };
                id.map(|id| *value = id.to_string().into()).is_some()
            }
            (name, value) => match (&SCHEMA.types[name], value) {
                (ExtendedType::InputObject(input), Value::Object(fields)) => {
                    return coerce_object(fields, input);
                }
                (ExtendedType::Enum(it), Value::String(name)) => {
                    it.values.contains_key(name.as_str())
                }
                // A custom scalar parses itself.
                (ExtendedType::Scalar(scalar), _) => !scalar.is_built_in(),
                _ => false,
            },
        },
    };
    if fits { Ok(()) } else { Err(Mismatch::new(format!("expected `{ty}`"))) }
}

/// JSON does not tell 1.0 from 1.
fn whole(number: &Number) -> Option<i128> {
    number.as_i128().or_else(|| number.as_f64().filter(|it| it.fract() == 0.0).map(|it| it as i128))
}

fn coerce_object(
    given: &mut IndexMap<Key, Value>,
    input: &InputObjectType,
) -> Result<(), Mismatch> {
    let refuse = |problem: &str| Err(Mismatch::new(format!("`{}` {problem}", input.name)));
    for (name, value) in given.iter_mut() {
        let Some(field) = input.fields.get(name.as_str()) else {
            return match name.len() <= NAME_BYTES && Name::is_valid_syntax(name) {
                true => refuse(&format!("has no field `{name}`")),
                false => refuse("has a key that is not a field's name"),
            };
        };
        coerce(value, &field.ty).map_err(|it| it.within(format!(".{name}")))?;
    }
    if is_one_of(input) {
        if given.len() != 1 || given[0] == Value::Null {
            return refuse("takes exactly one field, which is not null");
        }
    } else if given.len() < input.fields.len() {
        let mut required = input.fields.values().filter(|field| field.is_required());
        if let Some(field) = required.find(|field| !given.contains_key(field.name.as_str())) {
            return refuse(&format!("needs the field `{}`", field.name));
        }
    }
    Ok(())
}
