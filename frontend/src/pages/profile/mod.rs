//! `/player/NAME`: who a player is, and how they have played.

mod cards;
mod chart;
mod games;

use domain::Computer;
use serde::Deserialize;
use yew::prelude::*;
use yew_router::hooks::use_location;

use self::{
    cards::{Level, PlayerRatings, Ratings},
    games::Games,
};
use crate::{
    api::{operation, session::use_session, use_query, wire::DateTime},
    host, i18n,
    pages::tournaments::Placings,
    t,
    ui::{
        self, Player, icon,
        moderation::{ModeratedPlayer, Sanctions, use_is_moderator},
        safety::{BlockButton, ReportForm},
        use_dialog,
    },
};

#[derive(Deserialize)]
pub struct Found {
    pub player: Option<Profile>,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Profile {
    #[serde(flatten)]
    pub subject: ModeratedPlayer,
    pub created_at: DateTime,
    pub last_active_at: DateTime,
    pub viewer_has_blocked: bool,
    pub viewer_is_following: bool,
    pub viewer_score: Option<Record>,
    pub record: Record,
    pub progress: Progress,
}

pub type Record = player_profile::PlayerProfilePlayerRecord;
pub type Progress = player_profile::PlayerProfilePlayerProgress;

operation!(Follow, "queries/follows.graphql");
operation!(Unfollow, "queries/follows.graphql");
operation!(PlayerNamed, "queries/profile.graphql");
operation!(PlayerProfile, "queries/profile.graphql" => Found);

#[derive(PartialEq, Properties)]
pub struct ProfileScreenProps {
    pub name: String,
}

/// The player with the address's `id`, or without one, whoever has the name now.
#[component]
pub fn ProfileScreen(ProfileScreenProps { name }: &ProfileScreenProps) -> Html {
    use_location();
    match host::query("id") {
        Some(id) => html! { <ProfileById key={id.clone()} id={id.clone()} name={name.clone()} /> },
        None => html! { <ProfileByName name={name.clone()} /> },
    }
}

#[component]
fn ProfileByName(ProfileScreenProps { name }: &ProfileScreenProps) -> Html {
    let query = use_query::<PlayerNamed>(player_named::Variables { name: name.clone() });
    ui::use_title(name.clone());
    let page = query.view(|found| match &found.player {
        Some(player) => html! { <ProfileById id={player.id.clone()} name={name.clone()} /> },
        None => missing(name),
    });
    html! { <>{ query.data().is_none().then(|| hidden_heading(name)) }{ page }</> }
}

#[derive(PartialEq, Properties)]
struct ProfileByIdProps {
    id: String,
    /// As the address has it.
    name: String,
}

#[component]
fn ProfileById(ProfileByIdProps { id, name }: &ProfileByIdProps) -> Html {
    let query = use_query::<PlayerProfile>(player_profile::Variables { id: id.clone() });
    let ratings = use_query::<PlayerRatings>(player_profile::Variables { id: id.clone() });
    let profile = query.data().and_then(|found| found.player.as_ref());
    let profile = profile.filter(|profile| !profile.subject.player.is_deleted);
    let player = profile.map(|profile| &profile.subject.player);
    ui::use_title(player.map_or(name, |player| &player.username).clone());
    // With the id in the address, a reload shows the same player whatever becomes of the name.
    use_effect_with(player.map(Player::profile_path), |path| {
        path.iter().for_each(|path| host::show_address(path));
    });
    let page = query.view(|_| {
        let Some(profile) = profile else { return missing(name) };
        let player = &profile.subject.player;
        if let Some(level) = Computer::level_of(player.id) {
            return html! { <ComputerProfile player={player.clone()} {level} /> };
        }
        html! {
            <div class="stack profile">
                <Header profile={profile.clone()} on_change={&query.reload} />
                <div class="profile-columns">
                    <Level record={profile.record.clone()} progress={profile.progress.clone()} />
                    <div class="stack">
                        { ratings.view(|reply| html! { <Ratings player={player.id} ratings={reply.played()} /> }) }
                        <Placings player={player.id} />
                        <Games player={player.clone()} />
                    </div>
                </div>
            </div>
        }
    });
    html! { <>{ query.data().is_none().then(|| hidden_heading(name)) }{ page }</> }
}

fn hidden_heading(name: &str) -> Html {
    html! { <h1 class="visually-hidden">{ name }</h1> }
}

fn missing(name: &str) -> Html {
    html! {
        <div class="state state-page">
            <span class="state-mark">{ ui::icon("user") }</span>
            <h1>{ t!("profile-missing") }</h1>
            <p>{ t!("profile-missing-text", name = domain::text::excerpt(name)) }</p>
            <a class="button button-primary" href="/leaderboard">{ t!("leaderboard-title") }</a>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct HeaderProps {
    pub profile: Profile,
    pub on_change: Callback<()>,
}

#[component]
fn Header(HeaderProps { profile, on_change }: &HeaderProps) -> Html {
    let player = &profile.subject.player;
    let presence = match player.is_online {
        true => t!("player-online"),
        false => t!("profile-seen", when = i18n::ago(&profile.last_active_at)),
    };
    html! {
        <div class="profile-header">
            <img class="avatar avatar-large" src={player.avatar_url.clone()} alt="" width="88" height="88" />
            <div class="profile-identity">
                <div class="cluster">
                    <h1><bdi>{ player.name() }</bdi></h1>
                    if player.is_guest { <span class="badge">{ t!("badge-guest") }</span> }
                    { player.label() }
                    { profile.subject.badges() }
                </div>
                <p class="profile-facts small muted">
                    <span><span class={classes!("presence", player.is_online.then_some("presence-online"))} />{ presence }</span>
                    <span>{ t!("profile-since", date = i18n::date(&profile.created_at)) }</span>
                </p>
                if let Some(score) = profile.viewer_score.as_ref().filter(|it| it.wins + it.draws + it.losses > 0) {
                    <p class="small">{ t!("profile-score", wins = score.wins, draws = score.draws, losses = score.losses) }</p>
                }
            </div>
            <Actions subject={profile.subject.clone()} is_blocked={profile.viewer_has_blocked} is_followed={profile.viewer_is_following} {on_change} />
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct ActionsProps {
    pub subject: ModeratedPlayer,
    pub is_blocked: bool,
    pub is_followed: bool,
    pub on_change: Callback<()>,
}

/// What the viewer can do about the player of a profile.
#[component]
fn Actions(
    &ActionsProps { ref subject, is_blocked, is_followed, ref on_change }: &ActionsProps,
) -> Html {
    let (viewer, is_moderator) = (use_session().viewer_id(), use_is_moderator());
    let (is_reporting, report, on_close) = use_dialog();
    let (player, task) = (&subject.player, crate::api::use_task());
    let (id, name) = (player.id.to_string(), player.name());
    let (follow, label) = match is_followed {
        true => (
            ui::form::Command::new::<Unfollow>(
                unfollow::Variables { id },
                t!("unfollow-done", name = name),
                on_change,
            ),
            t!("unfollow"),
        ),
        false => (
            ui::form::Command::new::<Follow>(
                follow::Variables { id },
                t!("follow-done", name = name),
                on_change,
            ),
            t!("follow"),
        ),
    };
    html! {
        <div class="cluster cluster-filled">
            if viewer == Some(player.id) {
                <a class="button" href="/settings">{ icon("settings") }{ t!("profile-edit") }</a>
            } else {
                if !is_blocked && !subject.is_banned {
                    <a class="button button-primary" href={player.invite_path()}>{ t!("profile-challenge") }</a>
                }
                if viewer.is_some() {
                    if !is_blocked {
                        { follow.button(&task, "", label) }
                    }
                    <BlockButton player={player.clone()} {is_blocked} {on_change} />
                    <button type="button" class="button" aria-haspopup="dialog" onclick={report}>{ icon("flag") }{ t!("report") }</button>
                }
                if is_moderator {
                    <Sanctions subject={subject.clone()} {on_change} />
                }
            }
            if is_reporting {
                <ui::Dialog title={t!("report-title", name = player.name())} on_close={&on_close}>
                    <ReportForm player={player.id} {on_close} />
                </ui::Dialog>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct ComputerProfileProps {
    pub player: Player,
    pub level: u8,
}

/// The profile of one of the computer's levels, which has no ratings and cannot be invited.
#[component]
fn ComputerProfile(&ComputerProfileProps { ref player, level }: &ComputerProfileProps) -> Html {
    let link = |other: u8| {
        html! {
            <a href={format!("/player/Computer%20{other}")} aria-label={t!("player-computer", level = other)} aria-current={(other == level).then_some("page")}>
                { i18n::number(other) }
            </a>
        }
    };
    html! {
        <div class="stack profile">
            <div class="profile-header">
                <img class="avatar avatar-large" src={player.avatar_url.clone()} alt="" width="88" height="88" />
                <div class="profile-identity">
                    <div class="cluster">
                        <h1>{ player.name() }</h1>
                        <span class="badge badge-accent">{ t!("badge-computer") }</span>
                    </div>
                    <p class="profile-facts small muted">
                        <span><span class="presence presence-online" />{ t!("computer-always") }</span>
                    </p>
                </div>
                <div class="cluster cluster-filled">
                    <a class="button button-primary" href={format!("/?new&computer={level}")}>{ icon("play") }{ t!("computer-play") }</a>
                </div>
            </div>
            <div class="profile-columns">
                <section class="card stack" aria-labelledby="computer-title">
                    <h2 id="computer-title">{ t!("computer-about") }</h2>
                    <p>{ t!("computer-about-text") }</p>
                    <nav class="leaderboard-presets computer-levels" aria-label={t!("computer-levels")}>{ for Computer::LEVELS.map(link) }</nav>
                </section>
                <Games player={player.clone()} />
            </div>
        </div>
    }
}
