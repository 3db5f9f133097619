//! The fields that operations start from.

mod account_mutations;
mod community_mutations;
mod game_mutations;
mod query;
mod subscription;

use async_graphql::MergedObject;
pub use game_mutations::play;
pub use query::Query;
pub use subscription::Subscription;

/// Everything that changes something. A reply is sent only once the change is safely on disk.
#[derive(MergedObject, Default)]
pub struct Mutation(
    account_mutations::AccountMutations,
    game_mutations::GameMutations,
    community_mutations::CommunityMutations,
);
