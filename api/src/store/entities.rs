//! The rows of each table. Ids are the bits of the domain's ids, and instants are milliseconds.

macro_rules! entity {
    ($(#[$doc:meta])* $module:ident $table:literal { $($fields:tt)* }) => {
        $(#[$doc])*
        pub mod $module {
            use sea_orm::entity::prelude::*;

            #[derive(Debug, Clone, PartialEq, DeriveEntityModel)]
            #[sea_orm(table_name = $table)]
            pub struct Model { $($fields)* }

            #[derive(Debug, Clone, Copy, EnumIter, DeriveRelation)]
            pub enum Relation {}

            impl ActiveModelBehavior for ActiveModel {}
        }
    };
}

entity! {
    /// The log. Its primary key is the only arbiter between writers.
    event "events" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub game_id: i64,
        #[sea_orm(primary_key, auto_increment = false)]
        pub version: i32,
        pub at: i64,
        /// On the first event of a command that had an idempotency key.
        pub receipt: Option<Vec<u8>>,
        /// The JSON of a `domain::Event`.
        pub data: String,
    }
}

entity! {
    /// What lists search by. Derived from the log.
    game "games" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub id: i64,
        pub status: String,
        pub preset: Option<String>,
        pub is_listed: bool,
        pub is_private: bool,
        pub creator: i64,
        pub invited: Option<i64>,
        pub first_player: Option<i64>,
        pub second_player: Option<i64>,
        /// Whether it counts in its players' records.
        pub is_scored: bool,
        pub winner: Option<i64>,
        pub created_at: i64,
        /// When a player last came or went, or the game ended.
        pub changed_at: i64,
        /// When a node should next see whether time has ended the game.
        pub check_at: Option<i64>,
    }
}

entity! {
    player "players" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub id: i64,
        /// `None` once the account is deleted.
        pub name: Option<String>,
        /// The name with letter case and Unicode form taken out.
        pub name_key: Option<String>,
        /// Equal for names that look alike. `None` too beside an older name that this one looks like.
        pub name_skeleton: Option<String>,
        pub password_hash: Option<String>,
        pub is_guest: bool,
        pub is_moderator: bool,
        pub is_bot: bool,
        pub is_banned: bool,
        pub muted_until: Option<i64>,
        /// Changes with each upload. `None` for the generated avatar.
        pub avatar_version: Option<i64>,
        pub created_at: i64,
        pub last_active_at: i64,
    }
}

entity! {
    session "sessions" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub id: i64,
        pub player_id: i64,
        pub expires_at: i64,
        /// The SHA-256 of each secret that a token of this session may carry, end to end. `None`
        /// until `accounts::upgrade` has dealt with a session from before migration 9.
        pub secret_hashes: Option<Vec<u8>>,
    }
}

entity! {
    api_token "api_tokens" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub id: i64,
        pub player_id: i64,
        pub name: String,
        /// The SHA-256 of the secret.
        pub hash: Vec<u8>,
        pub scopes: i32,
        pub created_at: i64,
        pub last_used_at: Option<i64>,
    }
}

entity! {
    secret "secrets" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub name: String,
        pub value: Vec<u8>,
    }
}

entity! {
    /// The ledger: a player's rating after each rated game. Append-only.
    rating "ratings" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub player_id: i64,
        #[sea_orm(primary_key, auto_increment = false)]
        pub preset: String,
        #[sea_orm(primary_key, auto_increment = false)]
        pub games_played: i32,
        pub value: f64,
        pub deviation: f64,
        pub volatility: f64,
        pub at: i64,
        pub game_id: i64,
        pub change: f64,
    }
}

entity! {
    /// Each player's newest rating. Derived from the ledger.
    standing "standings" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub player_id: i64,
        #[sea_orm(primary_key, auto_increment = false)]
        pub preset: String,
        pub games_played: i32,
        pub value: f64,
        pub deviation: f64,
        pub volatility: f64,
        pub at: i64,
    }
}

entity! {
    /// A player's place in the queue for quick pairing.
    seek "seeks" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub player_id: i64,
        /// Tells a seek from the one that replaced it.
        pub id: i64,
        pub preset: String,
        pub initial_seconds: Option<i32>,
        pub increment_seconds: i32,
        pub rated: bool,
        pub rating: f64,
        pub created_at: i64,
        /// Set once the player is paired.
        pub game_id: Option<i64>,
    }
}

entity! {
    message "messages" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub id: i64,
        pub room: String,
        /// The revision that it was sent at.
        pub position: i64,
        /// Counts the room's changes. A message takes the next one when it is sent or deleted.
        pub revision: i64,
        /// `None`, like the text, once it is deleted.
        pub author: Option<i64>,
        pub text: Option<String>,
        pub sent_at: i64,
    }
}

entity! {
    block "blocks" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub blocker: i64,
        #[sea_orm(primary_key, auto_increment = false)]
        pub blocked: i64,
    }
}

entity! {
    report "reports" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub id: i64,
        pub reporter: i64,
        pub subject: i64,
        pub message_id: Option<i64>,
        pub note: String,
        pub created_at: i64,
        pub is_open: bool,
    }
}

entity! {
    avatar "avatars" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub player_id: i64,
        pub png: Vec<u8>,
    }
}
