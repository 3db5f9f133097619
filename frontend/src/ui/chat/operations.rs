use serde::Deserialize;

use super::reducer::Message;
use crate::{
    api::{operation, wire::DateTime},
    ui::paging::Paged,
};

#[derive(Deserialize)]
pub struct Heard {
    pub message: Message,
}

operation!(ChatHistory, "queries/chat.graphql" => Paged<Message>);
operation!(ChatNews, "queries/chat.graphql" => Heard);
operation!(Say, "queries/chat.graphql");
