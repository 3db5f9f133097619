use domain::marking::{MarkingBoard, MarkingRules};
use yew::prelude::*;

use super::{
    keeping::use_keeping,
    online_dialog::OnlineDialog,
    reducer::{Action, Change, Marking},
    setup::Setup,
    tally::use_tally,
};
use crate::{
    battleship::{MarkingTable, Shared, marking_summary},
    host,
    online::session::SessionProvider,
    t,
    ui::{icon, use_playing, use_title},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub start: Shared<MarkingBoard>,
    /// Whether storage holds this board's ships.
    pub is_stored: bool,
    /// Asks for another board in place of this one.
    pub on_start: Callback<MarkingRules>,
}

/// The page while someone marks.
#[component]
pub fn Sitting(props: &Props) -> Html {
    let marking = use_reducer(|| Marking { board: props.start.clone(), change: Change::Read });
    let kept = use_keeping(&marking, props.is_stored);
    use_tally(&marking);
    let replacing = use_state_eq(|| false);
    let sharing = use_state_eq(|| false);
    let board = &marking.board;
    use_title(t!("game-marking"));
    use_playing(!kept || (board.mark_count() > 0 && !board.all_sunk()));

    let (dispatcher, setter) = (marking.dispatcher(), replacing.setter());
    let send = Callback::from(move |action| dispatcher.dispatch(action));
    let replace = Callback::from(move |open| {
        setter.set(open);
        host::focus_main();
    });
    let setter = sharing.setter();
    let share = Callback::from(move |open| setter.set(open));
    if *replacing {
        return html! { <Setup on_start={&props.on_start} on_cancel={replace.reform(|()| false)} /> };
    }

    let head = html! {
        <>
            <div><h1>{ t!("game-marking") }</h1><p class="muted small">{ marking_summary(board.rules()) }</p></div>
            if !kept {
                <p class="notice notice-warning" role="status">{ t!("marking-not-kept") }</p>
            }
        </>
    };
    let actions = html! {
        <>
            <button type="button" class="button" onclick={replace.reform(|_| true)}>{ icon("plus") }{ t!("marking-new") }</button>
            <button type="button" class="button" onclick={share.reform(|_| true)}>{ icon("globe") }{ t!("marking-online") }</button>
            if *sharing {
                // Only now does this page talk to the server.
                <SessionProvider><OnlineDialog rules={board.rules().clone()} on_close={share.reform(|()| false)} /></SessionProvider>
            }
        </>
    };
    html! {
        <MarkingTable
            board={board.clone()}
            last={marking.last()}
            on_mark={send.reform(Action::Mark)}
            on_reset={send.reform(|()| Action::Reset)}
            {head}
            {actions}
        />
    }
}
