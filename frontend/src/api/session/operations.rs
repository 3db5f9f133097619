use serde::Deserialize;

use crate::{api::operation, ui::Player};

#[derive(Deserialize)]
pub struct Who {
    pub player: Option<Player>,
}

#[derive(Deserialize)]
pub struct Entry {
    pub result: Who,
}

operation!(Viewer, "queries/session.graphql" => Who);
operation!(SignUp, "queries/session.graphql" => Entry);
operation!(SignIn, "queries/session.graphql" => Entry);
operation!(SignInAsGuest, "queries/session.graphql" => Entry);
operation!(SignOut, "queries/session.graphql");
