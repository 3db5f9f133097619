//! Operations, checked against `schema.graphql` when the app is compiled.

use std::cell::RefCell;

use graphql_client::GraphQLQuery;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::Failure;
use crate::host;

// Cargo does not know that the derive reads the schema. This makes a change to it rebuild the app.
const _: &str = include_str!("../../../schema.graphql");

pub trait Operation: GraphQLQuery + 'static {
    /// What a reply's `data` is read into.
    type Data: DeserializeOwned + 'static;
}

/// Declares the operation of this name in a file of `queries/`, in a module that imports
/// [`super::wire`]`::*`. Its reply is read into the generated types, or into the type after `=>`
/// where several operations share a shape.
macro_rules! operation {
    ($name:ident, $path:tt) => {
        $crate::api::operation!(
            $name, $path => <$name as graphql_client::GraphQLQuery>::ResponseData
        );
    };
    ($name:ident, $path:tt => $data:ty) => {
        #[derive(graphql_client::GraphQLQuery)]
        #[graphql(
            schema_path = "../schema.graphql",
            query_path = $path,
            response_derives = "Clone, PartialEq",
            variables_derives = "Clone, PartialEq",
            extern_enums(
                "GameStatus", "OfferKind", "Placement", "Preset", "Scope", "Seat", "Side",
                "Visibility", "Admission", "TournamentFormat", "TournamentStatus",
                "AnalysisAccess", "GameOrder", "GameResult", "SeatChoice", "NotificationKind", "SiteAccess"
            ),
            skip_serializing_none
        )]
        pub struct $name;

        impl $crate::api::Operation for $name {
            type Data = $data;
        }
    };
}

pub(crate) use operation;

/// An operation with its variables, ready to send.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    query: &'static str,
    operation_name: &'static str,
    variables: Value,
}

impl Request {
    pub fn new<O: Operation>(variables: O::Variables) -> Self {
        let body = O::build_query(variables);
        let variables = serde_json::to_value(body.variables).expect("variables are plain data");
        Self { query: body.query, operation_name: body.operation_name, variables }
    }

    /// Whether the server would recognise a repeat.
    pub(super) fn has_key(&self) -> bool {
        self.variables["input"]["idempotencyKey"].is_string()
    }
}

pub(super) fn read<Data: DeserializeOwned>(data: Value) -> Result<Data, Failure> {
    serde_json::from_value(data).map_err(|error| Failure::Unexpected(error.to_string()))
}

/// A new key, under which a command is safe to send any number of times.
pub fn idempotency_key() -> String {
    // `randomUUID` is missing over plain HTTP.
    let mut bytes = [0; 16];
    let crypto = host::window().crypto().expect("browsers that run wasm have crypto");
    crypto.get_random_values_with_u8_array(&mut bytes).expect("16 bytes are within the quota");
    format!("{:x}", u128::from_le_bytes(bytes))
}

/// The idempotency key of a form. It stays while the input does, so that pressing the button again
/// after a lost reply repeats the request and does not make a second one.
pub struct RetryKey<Input>(RefCell<Option<(Input, String)>>);

impl<Input: PartialEq> RetryKey<Input> {
    pub const fn new() -> Self {
        Self(RefCell::new(None))
    }

    pub fn of(&self, input: Input) -> String {
        let mut last = self.0.borrow_mut();
        last.take_if(|(before, _)| *before != input);
        last.get_or_insert_with(|| (input, idempotency_key())).1.clone()
    }

    /// From now on, the same input is a new request.
    pub fn forget(&self) {
        self.0.take();
    }
}

impl<Input: PartialEq> Default for RetryKey<Input> {
    fn default() -> Self {
        Self::new()
    }
}
