//! A player's games, and the filters over them.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::{PlayerNamed, player_named};
use crate::{
    api::{self, GameSummary, operation, use_task, wire::*},
    t,
    ui::{
        self, Downloads, GameRow, Player, form,
        paging::{Paged, use_pages},
        words,
    },
};

operation!(PlayerGames, "queries/lobby.graphql" => Paged<GameSummary>);

#[derive(Clone, PartialEq)]
enum Opponent {
    Anyone,
    Id(String),
    /// Nobody has the name that was typed.
    Unknown(String),
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub player: Player,
}

/// Those that the viewer may see, newest first.
#[component]
pub fn Games(Props { player }: &Props) -> Html {
    let ((preset, set_preset), (result, set_result)) =
        (ui::use_value(|| None), ui::use_value(|| None));
    let ((opponent, set_opponent), task) = (ui::use_value(|| Opponent::Anyone), use_task());
    let pages = use_pages::<PlayerGames, _, _>(|after| player_games::Variables {
        player: player.id.to_string(),
        opponent: if let Opponent::Id(id) = &opponent { Some(id.clone()) } else { None },
        preset,
        result,
        after,
    });
    let on_name = {
        let task = task.clone();
        move |event: Event| {
            let name = event.target_unchecked_into::<HtmlInputElement>().value().trim().to_owned();
            let set_opponent = set_opponent.clone();
            task.run(async move { look_up(name).await.map(|found| set_opponent.emit(found)) });
        }
    };
    let is_filtered = preset.is_some() || result.is_some() || opponent != Opponent::Anyone;
    let empty = if is_filtered { t!("profile-games-none") } else { t!("profile-games-empty") };
    let list = pages.view(html! { <ui::Empty title={empty} /> }, |games| {
        let path = format!("players/{}", js_sys::encode_uri_component(&player.username));
        html! {
            <>
                <Downloads label={t!("export-games")} {path} />
                <ul class="rows">for game in games { <GameRow game={game.clone()} of={player.id} /> }</ul>
            </>
        }
    });
    let presets = domain::Preset::ALL.map(|preset| (Preset(preset), words::preset(preset)));
    let results = [
        (GameResult::Won, t!("row-won")),
        (GameResult::Drawn, t!("row-drawn")),
        (GameResult::Lost, t!("row-lost")),
    ];
    html! {
        <section class="card stack stack-tight" aria-labelledby="profile-games-title">
            <h2 id="profile-games-title">{ t!("profile-games") }</h2>
            <div class="game-filters">
                { filter(t!("rules-game"), presets.into(), &set_preset) }
                { filter(t!("filter-result"), results.into(), &set_result) }
                <label class="field">
                    <span>{ t!("opponent") }</span>
                    <input type="search" dir="auto" autocomplete="off" autocapitalize="none" placeholder={t!("filter-all")} onchange={on_name} />
                </label>
            </div>
            { form::alert(&task) }
            if let Opponent::Unknown(name) = &opponent {
                <p class="notice" role="status">{ t!("profile-missing-text", name = domain::text::excerpt(name)) }</p>
            } else {
                { list }
            }
        </section>
    }
}

async fn look_up(name: String) -> Result<Opponent, api::Failure> {
    if name.is_empty() {
        return Ok(Opponent::Anyone);
    }
    let found = api::query::<PlayerNamed>(player_named::Variables { name: name.clone() }).await?;
    Ok(found.player.map_or(Opponent::Unknown(name), |player| Opponent::Id(player.id)))
}

/// A choice between all and one of these.
fn filter<T: Copy + 'static>(
    label: String,
    choices: Vec<(T, String)>,
    on_change: &Callback<Option<T>>,
) -> Html {
    let (values, names): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
    let onchange = on_change.reform(move |event: Event| {
        let index = event.target_unchecked_into::<HtmlSelectElement>().selected_index();
        values.get(usize::try_from(index - 1).ok()?).copied()
    });
    html! {
        <label class="field">
            <span>{ label }</span>
            <select {onchange}>
                <option selected=true>{ t!("filter-all") }</option>
                for name in names { <option>{ name }</option> }
            </select>
        </label>
    }
}
