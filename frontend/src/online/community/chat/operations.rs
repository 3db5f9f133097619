use serde::Deserialize;

use super::reducer::Message;
use crate::online::{
    api::{operation, wire::DateTime},
    community::paging::Paged,
};

#[derive(Deserialize)]
pub struct Heard {
    pub message: Message,
}

operation!(ChatHistory, "queries/chat.graphql" => Paged<Message>);
operation!(ChatNews, "queries/chat.graphql" => Heard);
operation!(Say, "queries/chat.graphql");
