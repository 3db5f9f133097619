use serde::Deserialize;
use yew::prelude::*;

use crate::{
    api::{operation, wire::DateTime},
    t,
    ui::{Player, paging::Paged},
};

/// A player, and where they stand with the moderators.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Subject {
    #[serde(flatten)]
    pub player: Player,
    pub is_moderator: bool,
    pub is_banned: bool,
    pub is_muted: bool,
}

impl Subject {
    pub fn badges(&self) -> Html {
        html! {
            <>
                if self.is_moderator { <span class="badge badge-accent">{ t!("badge-moderator") }</span> }
                if self.is_banned { <span class="badge badge-danger">{ t!("badge-banned") }</span> }
            </>
        }
    }
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub id: String,
    pub reporter: Player,
    pub player: Subject,
    pub note: String,
    pub created_at: DateTime,
    pub message: Option<Quoted>,
}

#[derive(Clone, PartialEq, Deserialize)]
pub struct Quoted {
    pub id: String,
    pub text: Option<String>,
}

operation!(ViewerRole, "queries/viewer-role.graphql");
operation!(OpenReports, "queries/moderation.graphql" => Paged<Report>);
operation!(FindPlayer, "queries/moderation.graphql");
operation!(CloseReport, "queries/moderation.graphql");
operation!(DeleteMessage, "queries/moderation.graphql");
operation!(Mute, "queries/moderation.graphql");
operation!(Ban, "queries/moderation.graphql");
operation!(Unban, "queries/moderation.graphql");
