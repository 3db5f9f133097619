use yew::prelude::*;

use super::operations::{ViewerRole, viewer_role};
use crate::api::use_query;

/// False until the server has answered.
#[hook]
pub fn use_is_moderator() -> bool {
    use_query::<ViewerRole>(viewer_role::Variables).data().is_some_and(is_moderator)
}

pub fn is_moderator(role: &viewer_role::ResponseData) -> bool {
    role.viewer.as_ref().is_some_and(|viewer| viewer.is_moderator)
}
