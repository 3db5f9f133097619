use super::scope::Scope;
use crate::api::{operation, wire::DateTime};

pub type Token = token_list::TokenListApiTokens;

operation!(TokenList, "queries/tokens.graphql");
operation!(CreateToken, "queries/tokens.graphql");
operation!(RevokeToken, "queries/tokens.graphql");
operation!(BecomeBot, "queries/tokens.graphql");
