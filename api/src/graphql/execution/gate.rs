//! Keeps strangers out of a closed site. A field is closed to them unless it is listed here.

use async_graphql::Response;

use super::plan::Plan;
use crate::app::App;
use crate::graphql::{Caller, server_error};

/// The ways in. None of them tells a stranger anything about a player or a game.
const OPEN_FIELDS: [&str; 14] = [
    "__typename",
    "__schema",
    "__type",
    "site",
    "serverTime",
    "viewer",
    "signIn",
    "signUp",
    "signInAsGuest",
    "signOut",
    "deleteAccount",
    "requestPasswordReset",
    "resetPassword",
    "confirmEmail",
];

/// The reply to give in place of the operation's, if the caller is kept out.
pub async fn refusal(app: &App, plan: &Plan, caller: &Caller) -> Option<Box<Response>> {
    let error = app.accounts.check_admitted(caller.session().map(|it| it.player)).await.err()?;
    let is_open = plan.root_names().all(|name| OPEN_FIELDS.contains(&name));
    (!is_open).then(|| Response::from_errors(vec![server_error(error)]).into())
}
