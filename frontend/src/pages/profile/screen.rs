use domain::Computer;
use yew::prelude::*;
use yew_router::hooks::use_location;

use super::{
    computer::ComputerProfile,
    games::Games,
    header::Header,
    level::Level,
    operations::{PlayerNamed, PlayerProfile, player_named, player_profile},
    ratings::Ratings,
};
use crate::{
    api::use_query,
    host, t,
    ui::{self, Player},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub name: String,
}

/// The player with the address's `id`, or without one, whoever has the name now.
#[component]
pub fn ProfileScreen(Props { name }: &Props) -> Html {
    use_location();
    match host::query("id") {
        Some(id) => html! { <Profile key={id.clone()} id={id.clone()} name={name.clone()} /> },
        None => html! { <NamedProfile name={name.clone()} /> },
    }
}

#[component]
fn NamedProfile(Props { name }: &Props) -> Html {
    let query = use_query::<PlayerNamed>(player_named::Variables { name: name.clone() });
    ui::use_title(name.clone());
    let page = query.view(|found| match &found.player {
        Some(player) => html! { <Profile id={player.id.clone()} name={name.clone()} /> },
        None => missing(name),
    });
    html! { <>{ query.data().is_none().then(|| hidden_heading(name)) }{ page }</> }
}

#[derive(PartialEq, Properties)]
struct ProfileProps {
    id: String,
    /// As the address has it.
    name: String,
}

#[component]
fn Profile(ProfileProps { id, name }: &ProfileProps) -> Html {
    let query = use_query::<PlayerProfile>(player_profile::Variables { id: id.clone() });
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
                        <Ratings player={player.id} ratings={profile.ratings()} />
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
