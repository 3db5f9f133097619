//! Keeps a reply true to the schema when a field fails.
//!
//! async-graphql 7.2 leaves a failed field out of its object. A nullable field here returns
//! `Option<Result<T>>`, which gives `null`, so a field that is missing was not nullable. The
//! library does not tell which parent is, and `data` always is.

use async_graphql::{PathSegment, Response, Value};

pub fn propagate(mut response: Response) -> Response {
    if response.errors.iter().any(|error| is_missing(&response.data, &error.path)) {
        response.data = Value::Null;
    }
    // Once one field has spent the budget, every later one fails in the same words.
    response.errors.dedup_by(|a, b| a.message == b.message && a.locations == b.locations);
    response
}

fn is_missing(data: &Value, path: &[PathSegment]) -> bool {
    let found = path.iter().try_fold(data, |value, segment| match (value, segment) {
        (Value::Object(fields), PathSegment::Field(name)) => fields.get(name.as_str()),
        (Value::List(items), PathSegment::Index(index)) => items.get(*index),
        _ => None,
    });
    found.is_none()
}
