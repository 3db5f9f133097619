use domain::marking::{MarkingBoard, MarkingRules};
use yew::prelude::*;

use super::{
    keeping,
    saved::{self, Damage},
    setup::Setup,
    sitting::Sitting,
};
use crate::{
    battleship::{Shared, seed},
    host, storage, t,
    ui::icon,
};

enum Stage {
    Empty,
    Damaged(Damage),
    /// `id` is new for each board, so that nothing of the last one's page is left.
    Open {
        board: Shared<MarkingBoard>,
        is_stored: bool,
        id: u64,
    },
}

impl Stage {
    fn stored() -> Self {
        match saved::read(storage::read) {
            Ok(Some(board)) => Self::open(board, true),
            Ok(None) => Self::Empty,
            Err(damage) => Self::Damaged(damage),
        }
    }

    fn open(board: MarkingBoard, is_stored: bool) -> Self {
        Self::Open { board: Shared::new(board), is_stored, id: seed() }
    }
}

/// Opens the saved board, or the form for a new one.
#[component]
pub fn App() -> Html {
    let stage = use_state(Stage::stored);
    use_effect_with(stage.setter(), |stage| {
        let stage = stage.clone();
        let listener = keeping::watch_other_tabs(move |name, _| {
            if name == saved::RULES {
                stage.set(Stage::stored());
            }
        });
        || drop(listener)
    });
    let setter = stage.setter();
    let start = Callback::from(move |rules: Option<MarkingRules>| {
        setter.set(match rules {
            Some(rules) => Stage::open(MarkingBoard::new(rules.clone()), keeping::replace(&rules)),
            None => {
                keeping::forget();
                Stage::Empty
            }
        });
        host::focus_main();
        host::window().scroll_to_with_x_and_y(0.0, 0.0);
    });

    match &*stage {
        Stage::Empty => html! { <Setup on_start={start.reform(Some)} /> },
        Stage::Open { board, is_stored, id } => html! {
            <><Sitting key={*id} start={board.clone()} is_stored={*is_stored} on_start={start.reform(Some)} /></>
        },
        Stage::Damaged(damage) => {
            let (detail, way_out, rules) = match damage.clone() {
                Damage::Rules => (t!("marking-damaged-ships"), t!("marking-new"), None),
                Damage::Marks(rules) => {
                    (t!("marking-damaged-marks"), t!("marking-reset-confirm"), Some(rules))
                }
            };
            let onclick = start.reform(move |_| rules.clone());
            html! {
                <section class="state state-page" role="alert">
                    <span class="state-mark state-mark-error">{ icon("warning") }</span>
                    <h1>{ t!("marking-damaged-title") }</h1>
                    <p>{ detail }</p>
                    <button type="button" class="button button-primary" {onclick}>{ way_out }</button>
                </section>
            }
        }
    }
}
