use domain::Computer;
use yew::prelude::*;

use super::{
    computer::ComputerProfile,
    games::Games,
    header::Header,
    level::Level,
    operations::{PlayerProfile, player_profile},
    ratings::Ratings,
};
use crate::{online::api::use_query, t, ui};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub name: String,
}

#[component]
pub fn ProfileScreen(Props { name }: &Props) -> Html {
    let query = use_query::<PlayerProfile>(player_profile::Variables { name: name.clone() });
    ui::use_title(name.clone());
    let page = query.view(|found| {
        let Some(profile) = &found.player else { return missing(name) };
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
                        <Ratings name={player.username.clone()} ratings={profile.ratings()} />
                        <Games player={player.clone()} />
                    </div>
                </div>
            </div>
        }
    });
    html! {
        <>
            if query.data().is_none() {
                <h1 class="visually-hidden">{ name.clone() }</h1>
            }
            { page }
        </>
    }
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
