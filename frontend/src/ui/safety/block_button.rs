use yew::prelude::*;

use super::operations::{Block, Unblock, block, unblock};
use crate::{
    api::use_task,
    t,
    ui::{Player, command::Command, icon},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub player: Player,
    pub is_blocked: bool,
    pub on_change: Callback<()>,
}

/// Blocks a player, or lifts the block.
#[component]
pub fn BlockButton(Props { player, is_blocked, on_change }: &Props) -> Html {
    let task = use_task();
    let (id, name) = (player.id.to_string(), player.name());
    if *is_blocked {
        Command::new::<Unblock>(
            unblock::Variables { id },
            t!("unblock-done", name = name),
            on_change,
        )
        .button(&task, "", t!("unblock"))
    } else {
        Command::new::<Block>(block::Variables { id }, t!("block-done", name = name), on_change)
            .button(&task, "", html! { <>{ icon("block") }{ t!("block") }</> })
    }
}
