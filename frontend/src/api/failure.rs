//! Every way in which a request can fail.

use domain::{Reason, reasons};
use serde::Deserialize;
use serde_json::Value;

use crate::{i18n, t, ui::toast};

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// The server refused the request. Nothing was stored.
    Refused(Refused),
    /// No answer in time, so the request may or may not have been carried out.
    Unreachable,
    Unavailable,
    RateLimited,
    SignedOut,
    Banned,
    Forbidden,
    /// The server cannot tell that the cookie comes from its own pages.
    ProxyHost,
    /// The app and the server disagree about the API.
    Unexpected(String),
}

/// A `UserError`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Refused {
    pub reason: String,
    message: String,
    field: Option<Vec<String>>,
    #[serde(default)]
    arguments: Vec<Argument>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
struct Argument {
    name: String,
    value: String,
}

impl Failure {
    /// Whether the same request may succeed later.
    pub fn is_passing(&self) -> bool {
        matches!(self, Self::Unreachable | Self::Unavailable | Self::RateLimited)
    }

    pub fn is(&self, reason: &Reason) -> bool {
        matches!(self, Self::Refused(refused) if refused.reason == reason.name)
    }

    /// Whether the fault lies in the input field of this name.
    pub fn concerns(&self, field: &str) -> bool {
        matches!(self, Self::Refused(refused) if refused.field.iter().flatten().any(|part| part == field))
    }

    /// The cause, in the visitor's language.
    pub fn to_text(&self) -> String {
        match self {
            Self::Refused(Refused { reason, message, arguments, .. }) => {
                let arguments = arguments.iter().map(|it| (it.name.as_str(), it.value.as_str()));
                i18n::refusal(reason, arguments, message)
            }
            Self::Unreachable => t!("failure-unreachable"),
            Self::Unavailable => t!("failure-unavailable"),
            Self::RateLimited => t!("failure-rate-limited"),
            Self::SignedOut => t!("failure-signed-out"),
            Self::Banned => t!("banned-title"),
            Self::Forbidden => t!("failure-forbidden"),
            Self::ProxyHost => t!("failure-proxy-host"),
            Self::Unexpected(detail) => t!("failure-unexpected", detail = detail),
        }
    }

    pub fn toast(&self) {
        toast::error(self.to_text());
    }

    /// From an entry of a reply's `errors`.
    pub(super) fn of_error(error: &Value) -> Self {
        let mut details = error["extensions"].clone();
        match details["code"].as_str() {
            Some("UNAUTHENTICATED") if details["reason"] == reasons::BANNED.name => Self::Banned,
            Some("UNAUTHENTICATED") => Self::SignedOut,
            Some("FORBIDDEN") if details["reason"] == "proxy-host" => Self::ProxyHost,
            Some("FORBIDDEN") if details["reason"] != reasons::RATED_GAME_RUNNING.name => {
                Self::Forbidden
            }
            Some("RATE_LIMITED") => Self::RateLimited,
            Some("UNAVAILABLE") => Self::Unavailable,
            Some(_) if details["reason"].is_string() => {
                details["message"] = error["message"].clone();
                Self::of_user_error(&details)
            }
            _ => Self::Unexpected(error["message"].as_str().unwrap_or_default().into()),
        }
    }

    fn of_user_error(error: &Value) -> Self {
        Refused::deserialize(error)
            .map_or_else(|cause| Self::Unexpected(cause.to_string()), Self::Refused)
    }
}

impl From<domain::Refusal> for Failure {
    fn from(refusal: domain::Refusal) -> Self {
        let message = refusal.to_string();
        let argument = |(name, value): (&str, String)| Argument { name: name.into(), value };
        Self::Refused(Refused {
            reason: refusal.reason.name.into(),
            message,
            field: Some(refusal.field.into_iter().map(String::from).collect()),
            arguments: refusal.arguments.into_iter().map(argument).collect(),
        })
    }
}

/// A reply's `data`, unless it has `errors` or a payload in it has `userErrors`.
pub(super) fn data_of(mut reply: Value) -> Result<Value, Failure> {
    if let Some(error) = reply["errors"].get(0) {
        return Err(Failure::of_error(error));
    }
    let payloads = reply["data"].as_object().ok_or(Failure::Unavailable)?;
    match payloads.values().find_map(|payload| payload["userErrors"].get(0)) {
        Some(error) => Err(Failure::of_user_error(error)),
        None => Ok(reply["data"].take()),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_user_error_is_a_lasting_failure_of_its_field() {
        let error = json!({
            "reason": "username-taken", "message": "Taken.", "field": ["input", "username"],
            "arguments": [{ "name": "name", "value": "x" }],
        });

        let failure = data_of(json!({ "data": { "signUp": { "userErrors": [error] } } }))
            .expect_err("a refusal");

        assert!(failure.concerns("username") && !failure.concerns("password"));
        assert!(!failure.is_passing());
    }

    #[test]
    fn an_error_outweighs_partial_data() {
        let errors = json!([{ "message": "Later.", "extensions": { "code": "RATE_LIMITED" } }]);

        let result = data_of(json!({ "data": { "game": null }, "errors": errors }));

        assert_eq!(result, Err(Failure::RateLimited));
    }

    #[test]
    fn json_that_is_no_graphql_reply_means_that_something_else_answered() {
        for reply in [json!("Bad gateway"), json!({ "status": 502 }), json!([])] {
            assert_eq!(data_of(reply), Err(Failure::Unavailable));
        }
    }
}
