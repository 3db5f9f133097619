//! Instants and ids.

use std::str::FromStr;

use async_graphql::{ID, InputValueError, InputValueResult, Scalar, ScalarType, Value};
use chrono::SecondsFormat;
use domain::{Reason, Refusal, Timestamp};

#[derive(Clone, Copy, PartialEq)]
pub struct DateTime(pub Timestamp);

/// An RFC 3339 instant in UTC.
#[Scalar]
impl ScalarType for DateTime {
    fn parse(value: Value) -> InputValueResult<Self> {
        let Value::String(text) = &value else { return Err(InputValueError::expected_type(value)) };
        Ok(Self(Timestamp(chrono::DateTime::parse_from_rfc3339(text)?.timestamp_millis())))
    }

    fn to_value(&self) -> Value {
        let instant = chrono::DateTime::from_timestamp_millis(self.0.0).unwrap_or_default();
        Value::String(instant.to_rfc3339_opts(SecondsFormat::Millis, true))
    }
}

impl From<i64> for DateTime {
    fn from(millis: i64) -> Self {
        Self(Timestamp(millis))
    }
}

/// The public form of a message's or a report's id.
pub fn row_id(id: i64) -> ID {
    ID(id.to_string())
}

/// A malformed id names nothing, and is refused as any unknown id is.
pub fn parse_id<T: FromStr>(id: &str, unknown: &'static Reason) -> Result<T, Refusal> {
    id.parse().map_err(|_| unknown.into())
}
