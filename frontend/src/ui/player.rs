//! A player, as every list and page shows them.

use domain::{Computer, PlayerId, Refusal, reasons};
use serde::Deserialize;
use yew::prelude::*;

use super::icon;
use crate::{
    api::{self, Failure, operation},
    play::online::digits,
    t,
};

operation!(CurrentName, "queries/player-name.graphql");

/// Read from `id username isGuest isBot isDeleted isOnline avatarUrl`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Player {
    pub id: PlayerId,
    pub username: String,
    pub is_guest: bool,
    pub is_bot: bool,
    pub is_deleted: bool,
    pub is_online: bool,
    pub avatar_url: String,
}

impl Player {
    /// The name to show.
    pub fn name(&self) -> String {
        match Computer::level_of(self.id) {
            Some(level) => t!("player-computer", level = level),
            None if self.is_deleted => t!("player-deleted"),
            None => self.username.clone(),
        }
    }

    /// It has the id too, because someone else may have the name by the time that it is followed.
    pub fn profile_path(&self) -> String {
        format!("/player/{}?id={}", js_sys::encode_uri_component(&self.username), self.id)
    }

    /// Opens the new-game dialog with this player invited.
    pub fn invite_path(&self) -> String {
        format!("/?new&invite={}&id={}", js_sys::encode_uri_component(&self.username), self.id)
    }

    /// Says so if the player is a bot. It goes after their name.
    pub fn label(&self) -> Html {
        html! { if self.is_bot { <span class="badge badge-accent badge-bot">{ icon("bot") }{ t!("badge-bot") }</span> } }
    }

    pub fn avatar(&self) -> Html {
        html! { <img class="avatar" src={self.avatar_url.clone()} alt="" width="28" height="28" loading="lazy" /> }
    }
}

pub async fn current_name(id: PlayerId) -> Result<String, Failure> {
    let found = api::query::<CurrentName>(current_name::Variables { id: id.to_string() }).await?;
    let player = found.player.filter(|player| !player.is_deleted);
    Ok(player.ok_or_else(|| Refusal::from(reasons::PLAYER_NOT_FOUND))?.username)
}

#[derive(PartialEq, Properties)]
pub struct PlayerNameProps {
    pub player: Player,
    #[prop_or_default]
    pub avatar: bool,
    /// Shows whether the player is online.
    #[prop_or_default]
    pub presence: bool,
}

/// A name that leads to its profile.
#[component]
pub fn PlayerName(&PlayerNameProps { ref player, avatar, presence }: &PlayerNameProps) -> Html {
    if player.is_deleted {
        return html! { <span class="player-name muted">{ player.name() }</span> };
    }
    let state = if player.is_online { t!("player-online") } else { t!("player-offline") };
    html! {
        <span class="player-name">
            if avatar { { player.avatar() } }
            <a href={player.profile_path()} dir="auto">{ player.name() }</a>
            { player.label() }
            if presence {
                <span class={classes!("presence", player.is_online.then_some("presence-online"))} role="img" aria-label={state.clone()} title={state} />
            }
        </span>
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Rating {
    pub value: f64,
    pub games_played: u32,
    pub is_provisional: bool,
}

impl Rating {
    /// The whole number, with a question mark while it is provisional.
    pub fn view(self) -> Html {
        html! {
            <span class="rating-figure">
                { rounded(self.value) }
                if self.is_provisional {
                    <span class="muted" role="img" aria-label={t!("standing-provisional")} title={t!("standing-provisional")}>
                        { t!("standing-provisional-mark") }
                    </span>
                }
            </span>
        }
    }
}

pub fn rounded(rating: f64) -> String {
    digits(rating.round() as i64, 1)
}

/// The difference between the two ratings as they are shown, so that the three figures add up.
pub fn rating_change(after: f64, change: f64) -> Html {
    let change = after.round() - (after - change).round();
    let (class, sign) = if change < 0.0 { ("rating-loss", "−") } else { ("rating-gain", "+") };
    html! { <strong {class} dir="auto">{ sign }{ rounded(change.abs()) }</strong> }
}
