//! Inputs about accounts.

use async_graphql::{ID, InputObject};

use crate::graphql::types::Scope;

/// A name and a password.
#[derive(InputObject)]
pub struct CredentialsInput {
    /// 1 to 32 visible characters in any script. Letter case and Unicode form are ignored.
    pub username: String,
    /// 8 to 256 characters.
    #[graphql(secret)]
    pub password: String,
}

/// A new name.
#[derive(InputObject)]
pub struct ChangeUsernameInput {
    /// 1 to 32 visible characters in any script.
    pub username: String,
}

/// A new password, and proof of the old one.
#[derive(InputObject)]
pub struct ChangePasswordInput {
    /// The password until now.
    #[graphql(secret)]
    pub current_password: String,
    /// 8 to 256 characters.
    #[graphql(secret)]
    pub new_password: String,
}

/// A new avatar.
#[derive(InputObject)]
pub struct SetAvatarInput {
    /// A PNG, JPEG or WebP file in base 64, of at most 3 MB and 5,000 pixels a side. Null goes
    /// back to the generated avatar.
    pub image: Option<String>,
}

/// Proof that the account is the viewer's.
#[derive(InputObject)]
pub struct DeleteAccountInput {
    /// A guest has none.
    #[graphql(secret)]
    pub password: Option<String>,
}

/// A new API token.
#[derive(InputObject)]
pub struct CreateApiTokenInput {
    /// What it is for, in at most 60 characters.
    pub name: String,
    /// What it allows. READ is always added.
    pub scopes: Vec<Scope>,
}

/// Names one of the viewer's API tokens.
#[derive(InputObject)]
pub struct RevokeApiTokenInput {
    /// The token's `id`, not its secret.
    pub token_id: ID,
}
