use yew::prelude::*;

use super::operations::{BlockList, block_list};
use crate::{
    api::use_query,
    t,
    ui::{PlayerName, safety::BlockButton},
};

#[component]
pub fn BlockedPlayers() -> Html {
    let query = use_query::<BlockList>(block_list::Variables);
    let list = query.view(|blocked| {
        html! {
            if blocked.players.is_empty() {
                <p>{ t!("blocked-empty") }</p>
            } else {
                <ul class="rows">
                    for player in &blocked.players {
                        <li key={player.id.bits()} class="cluster-spread">
                            <PlayerName player={player.clone()} avatar=true />
                            <BlockButton player={player.clone()} is_blocked=true on_change={&query.reload} />
                        </li>
                    }
                </ul>
            }
        }
    });
    html! {
        <section class="card stack" aria-labelledby="blocked-title">
            <h2 id="blocked-title">{ t!("blocked-title") }</h2>
            <p class="field-hint">{ t!("block-hint") }</p>
            { list }
        </section>
    }
}
