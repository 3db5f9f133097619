use serde::Deserialize;

use crate::{api::operation, ui::Player};

#[derive(Deserialize)]
pub struct Blocked {
    pub players: Vec<Player>,
}

operation!(BlockList, "queries/account.graphql" => Blocked);
operation!(ViewerData, "queries/account.graphql");
operation!(SetAvatar, "queries/account.graphql");
operation!(ChangeName, "queries/account.graphql");
operation!(ChangePassword, "queries/account.graphql");
operation!(DeleteAccount, "queries/account.graphql");
