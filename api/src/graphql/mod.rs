//! The GraphQL API, with a file or a folder for each feature. A resolver parses its input, calls
//! one function and maps the result. The doc comments are the schema's descriptions.

mod accounts;
mod administration;
mod chat;
mod computer;
mod follows;
mod games;
mod lobby;
mod matchmaking;
mod moderation;
mod notifications;
mod puzzles;
mod ratings;
mod statistics;
mod tournaments;

// What all features share.
mod caller;
mod execution;
mod fault;
mod list;
mod loaders;
mod paging;
mod payloads;
mod scalars;

use async_graphql::{MergedObject, MergedSubscription};
pub use caller::{Caller, CookieChange};
pub use execution::{Delivery, Executor, Operation, is_request_error};
pub use fault::server_error;

/// Everything that can be read. Most of it needs no account.
#[derive(MergedObject, Default)]
struct Query(
    accounts::AccountQueries,
    accounts::TokenQueries,
    games::GameQueries,
    lobby::LobbyQueries,
    ratings::RatingQueries,
    chat::ChatQueries,
    computer::ComputerQueries,
    statistics::StatisticsQueries,
    moderation::ModerationQueries,
    tournaments::TournamentQueries,
    notifications::NotificationQueries,
    follows::FollowQueries,
    accounts::RecoveryQueries,
    administration::AdministrationQueries,
    administration::WebhookQueries,
    puzzles::PuzzleQueries,
);

/// Everything that changes something. A reply is sent only once the change is safely on disk.
#[derive(MergedObject, Default)]
struct Mutation(
    accounts::AccountMutations,
    accounts::TokenMutations,
    games::GameMutations,
    matchmaking::SeekMutations,
    ratings::RatingMutations,
    chat::ChatMutations,
    moderation::ModerationMutations,
    tournaments::TournamentMutations,
    notifications::NotificationMutations,
    follows::FollowMutations,
    accounts::RecoveryMutations,
    administration::AdministrationMutations,
    administration::WebhookMutations,
    puzzles::PuzzleMutations,
);

/// Everything that can be followed live, over a WebSocket or server-sent events.
#[derive(MergedSubscription, Default)]
struct Subscription(
    games::GameSubscriptions,
    lobby::LobbySubscriptions,
    chat::ChatSubscriptions,
    tournaments::TournamentSubscriptions,
    notifications::NotificationSubscriptions,
    administration::AdministrationSubscriptions,
);

/// The schema, as in `schema.graphql`.
pub fn sdl() -> String {
    let options = async_graphql::SDLExportOptions::new().prefer_single_line_descriptions();
    let schema =
        async_graphql::Schema::new(Query::default(), Mutation::default(), Subscription::default());
    schema.sdl_with_options(options.use_space_ident().indent_width(2))
}
