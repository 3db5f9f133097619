use domain::marking::MarkingRules;
use yew::prelude::*;

use super::{
    keeping::{self, use_keeping},
    online_dialog::OnlineDialog,
    reducer::{Action, Marking},
    saved::Slot,
    setup::Setup,
    tally::use_tally,
};
use crate::{
    api::session::SessionProvider,
    games::{marking::MarkingTable, sea::words::marking_summary},
    host, i18n, t,
    ui::{SavedItem, SavedList, icon, use_playing, use_title},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub start: Marking,
    /// Where storage holds this board's ships, if it does.
    pub slot: Option<Slot>,
    /// Asks for another board.
    pub on_start: Callback<MarkingRules>,
    /// Asks for the board to be read from storage again.
    pub on_stale: Callback<()>,
}

/// The page while someone marks.
#[component]
pub fn Sitting(props: &Props) -> Html {
    let marking = use_reducer(|| props.start.clone());
    let (slot, kept) = use_keeping(&marking, props.slot, props.on_stale.clone());
    use_tally(&marking);
    let replacing = use_state_eq(|| false);
    let sharing = use_state_eq(|| false);
    let browsing = use_state_eq(|| false);
    let other_count = use_other_count(slot, *browsing);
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
    let browse = Callback::from({
        let (setter, send) = (browsing.setter(), send.clone());
        move |open: bool| {
            setter.set(open);
            if !open && !kept {
                send.emit(Action::Retry);
            }
        }
    });
    if *replacing {
        let finished = slot.filter(|_| board.all_sunk());
        let on_start = props.on_start.reform(move |rules| {
            finished.into_iter().for_each(keeping::forget);
            rules
        });
        let is_kept = kept && finished.is_none();
        return html! { <Setup {on_start} {is_kept} on_cancel={replace.reform(|()| false)} /> };
    }

    let head = html! {
        <>
            <div><h1>{ t!("game-marking") }</h1><p class="muted small">{ marking_summary(board.rules()) }</p></div>
            if !kept {
                <p class="notice notice-warning" role="status">{ t!("marking-not-kept") }</p>
            }
        </>
    };
    let undo_reset = send.reform(|_| {
        host::focus_main();
        Action::UndoReset
    });
    let actions = html! {
        <>
            if marking.can_undo_reset() {
                <button type="button" class="button" onclick={undo_reset}>{ icon("undo") }{ t!("marking-undo-reset") }</button>
            }
            <button type="button" class="button" onclick={replace.reform(|_| true)}>{ icon("plus") }{ t!("marking-new") }</button>
            <button type="button" class="button" onclick={share.reform(|_| true)}>{ icon("globe") }{ t!("marking-online") }</button>
            if other_count > 0 {
                <button type="button" class="button" onclick={browse.reform(|_| true)}>
                    { t!("marking-others") }<span class="badge">{ i18n::number(other_count) }</span>
                </button>
            }
            if *browsing {
                <SavedList title={t!("marking-others")} read={move |()| others(slot).map(item).collect::<Vec<_>>()} on_close={browse.reform(|()| false)} />
            }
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

/// Listing storage is too slow for every mark, so this counts only when the count may have changed.
#[hook]
fn use_other_count(shown: Option<Slot>, is_browsing: bool) -> usize {
    let count = use_state_eq(|| others(shown).count());
    let setter = count.setter();
    use_effect_with((shown, is_browsing), move |_| {
        setter.set(others(shown).count());
        let listener = keeping::watch_storage(move |name, _| {
            if Slot::of(name).is_some() {
                setter.set(others(shown).count());
            }
        });
        || drop(listener)
    });
    *count
}

/// The newest first.
fn others(shown: Option<Slot>) -> impl Iterator<Item = Slot> {
    keeping::slots().into_iter().rev().filter(move |&slot| Some(slot) != shown)
}

fn item(slot: Slot) -> SavedItem {
    let (title, details) = match keeping::read(slot) {
        Ok(Some(Marking { board, .. })) => {
            let total = board.rules().ships().len();
            let progress = t!("marking-progress", sunk = board.sunk_count(), total = total);
            let marks = t!("marking-marks", count = board.mark_count());
            (marking_summary(board.rules()), vec![progress, marks])
        }
        _ => (t!("game-marking"), vec![t!("marking-damaged-title")]),
    };
    SavedItem { title, details, address: slot.address(), entries: keeping::entries(slot) }
}
