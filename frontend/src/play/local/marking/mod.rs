//! `/marking`: the marking board on this device.

mod online_dialog;
mod saved;
mod setup;
mod state;

use domain::marking::MarkingRules;
use yew::prelude::*;

use self::{
    online_dialog::OnlineDialog,
    saved::{Damage, LATEST, RULES, Slot},
    setup::Setup,
    state::Marking,
};
use super::{
    OtherGames, cannot_open,
    persistence::{BrowserStore, Local, now, use_local_game},
    state::{Action, Change, LocalState},
};
use crate::{
    api::session::SessionProvider,
    games::{
        marking::MarkingView,
        sea::{seed, words::marking_summary},
    },
    host, storage, t,
    ui::{SavedItem, button, use_playing, use_title, use_value},
};

/// The `main` of the entry.
pub fn start() {
    crate::start(html! { <App /> });
}

#[derive(Clone)]
enum Stage {
    Empty,
    Damaged(Slot, Damage),
    /// The number is new for each board, so that nothing of the last one's page is left.
    Open(LocalState<Marking>, u64),
}

impl Stage {
    /// The board that the address names, or else the one that was last marked.
    fn stored() -> Self {
        let store = BrowserStore::default();
        let slots = Slot::all(&store);
        let named = [host::query("saved"), storage::read(LATEST)].into_iter().flatten();
        let mut named = named.filter_map(|number| number.parse().ok().map(Slot));
        let wanted = named.find(|slot| slots.contains(slot)).or(slots.last().copied());
        let Some(slot) = wanted else { return Self::Empty };
        match Marking::read(slot, &store) {
            Ok(Some(marking)) => Self::Open(LocalState::opened(marking), seed()),
            Ok(None) => Self::Empty,
            Err(damage) => Self::Damaged(slot, damage),
        }
    }

    fn new_board(rules: MarkingRules) -> Self {
        Self::Open(
            LocalState::created(Marking::new(rules, &BrowserStore::default(), now())),
            seed(),
        )
    }
}

/// Opens a saved board, or the form for a new one.
#[component]
fn App() -> Html {
    let (stage, set_stage) = use_value(Stage::stored);
    let on_removed = set_stage.reform(|()| Stage::stored());
    let go_to = Callback::from(move |stage| {
        set_stage.emit(stage);
        host::focus_main();
        host::window().scroll_to_with_x_and_y(0.0, 0.0);
    });
    let on_start = go_to.reform(Stage::new_board);
    let damaged = |detail, way_out, onclick| {
        cannot_open(t!("marking-damaged-title"), detail, way_out, onclick)
    };

    match stage {
        Stage::Empty => html! { <Setup {on_start} /> },
        Stage::Open(start, key) => {
            html! { <><MarkingPage {key} {start} {on_start} {on_removed} /></> }
        }
        Stage::Damaged(slot, Damage::Marks) => {
            let clear_marks = go_to.reform(move |_| {
                remove(|name| slot.row_of(name).is_some());
                Stage::stored()
            });
            damaged(t!("marking-damaged-marks"), t!("marking-reset-confirm"), clear_marks)
        }
        Stage::Damaged(slot, Damage::Rules) => {
            let discard = go_to.reform(move |_| {
                remove(|name| slot.owns(name));
                Stage::Empty
            });
            damaged(t!("marking-damaged-ships"), t!("marking-new"), discard)
        }
    }
}

fn remove(matches: impl Fn(&str) -> bool) {
    storage::names().iter().filter(|name| matches(name)).for_each(|name| storage::remove(name));
}

#[derive(PartialEq, Properties)]
struct Props {
    start: LocalState<Marking>,
    /// Asks for another board.
    on_start: Callback<MarkingRules>,
    on_removed: Callback<()>,
}

#[component]
fn MarkingPage(props: &Props) -> Html {
    let Local { state: marking, send, is_saved, retry } = use_local_game(&props.start);
    let ((is_replacing, set_replacing), (is_sharing, share)) =
        (use_value(|| false), use_value(|| false));
    let (slot, board) = (marking.slot, &marking.board);
    use_title(t!("marking"));
    use_playing(!is_saved || (board.mark_count() > 0 && !board.all_sunk()));
    let on_removed = props.on_removed.clone();
    use_effect_with(marking.last_change, move |&change| {
        if change == Change::Removed {
            on_removed.emit(());
        }
    });

    let replace = Callback::from(move |open| {
        set_replacing.emit(open);
        host::focus_main();
    });
    if is_replacing {
        let is_finished = board.all_sunk();
        let on_start = props.on_start.reform(move |rules| {
            remove(|name| is_finished && slot.owns(name));
            rules
        });
        let is_kept = is_saved && !is_finished;
        return html! { <Setup {on_start} {is_kept} on_cancel={replace.reform(|()| false)} /> };
    }

    let head = html! {
        <>
            <div><h1>{ t!("marking") }</h1><p class="muted small">{ marking_summary(board.rules()) }</p></div>
            if !is_saved {
                <p class="notice notice-warning" role="status">{ t!("marking-not-kept") }</p>
            }
        </>
    };
    let undo_reset = send.reform(|()| {
        host::focus_main();
        Action::Undo
    });
    let actions = html! {
        <>
            if marking.can_restore() {
                { button("undo", t!("marking-undo-reset"), undo_reset) }
            }
            { button("plus", t!("marking-new"), replace.reform(|()| true)) }
            { button("globe", t!("marking-online"), share.reform(|()| true)) }
            <OtherGames
                title={t!("marking-others")}
                prefix={RULES}
                shown={slot.0}
                count={move |()| others(slot).count()}
                read={move |()| others(slot).map(list_item).collect::<Vec<_>>()}
                on_close={retry}
            />
            if is_sharing {
                // Only now does this page talk to the server.
                <SessionProvider><OnlineDialog rules={board.rules().clone()} on_close={share.reform(|()| false)} /></SessionProvider>
            }
        </>
    };
    html! {
        <MarkingView
            board={board.clone()}
            last={marking.last}
            on_mark={send.reform(Action::Play)}
            on_reset={send.reform(|()| Action::Restart)}
            {head}
            {actions}
        />
    }
}

/// The newest first.
fn others(shown: Slot) -> impl Iterator<Item = Slot> {
    Slot::all(&BrowserStore::default()).into_iter().rev().filter(move |&slot| slot != shown)
}

fn list_item(slot: Slot) -> SavedItem {
    let (title, details) = match Marking::read(slot, &BrowserStore::default()) {
        Ok(Some(Marking { board, .. })) => {
            let total = board.rules().ships().len();
            let progress = t!("marking-progress", sunk = board.sunk_count(), total = total);
            let marks = t!("marking-marks", count = board.mark_count());
            (marking_summary(board.rules()), vec![progress, marks])
        }
        _ => (t!("marking"), vec![t!("marking-damaged-title")]),
    };
    let entries = storage::names().into_iter().filter(|name| slot.owns(name)).collect();
    SavedItem { title, details, address: slot.address(), entries }
}
