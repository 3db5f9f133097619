use crate::api::operation;

operation!(Block, "queries/safety.graphql");
operation!(Unblock, "queries/safety.graphql");
operation!(FileReport, "queries/safety.graphql");
