use domain::marking::{MarkingBoard, MarkingRules};
use yew::prelude::*;

use super::{
    keeping,
    reducer::Marking,
    saved::{Damage, Slot},
    setup::Setup,
    sitting::Sitting,
};
use crate::{games::sea::seed, host, t, ui::icon};

enum Stage {
    Empty,
    Damaged(Slot, Damage),
    /// `id` is new for each board, so that nothing of the last one's page is left.
    Open {
        marking: Marking,
        slot: Option<Slot>,
        id: u64,
    },
}

impl Stage {
    fn stored() -> Self {
        let Some(slot) = keeping::wanted() else { return Self::Empty };
        match keeping::read(slot) {
            Ok(Some(marking)) => Self::Open { marking, slot: Some(slot), id: seed() },
            Ok(None) => Self::Empty,
            Err(damage) => Self::Damaged(slot, damage),
        }
    }

    fn new_board(rules: MarkingRules) -> Self {
        let slot = keeping::add(&rules);
        Self::Open { marking: Marking::new(MarkingBoard::new(rules), None), slot, id: seed() }
    }
}

/// Opens a saved board, or the form for a new one.
#[component]
pub fn App() -> Html {
    let stage = use_state(Stage::stored);
    let setter = stage.setter();
    let on_stale = Callback::from(move |()| setter.set(Stage::stored()));
    let setter = stage.setter();
    let go_to = Callback::from(move |stage| {
        setter.set(stage);
        host::focus_main();
        host::window().scroll_to_with_x_and_y(0.0, 0.0);
    });
    let on_start = go_to.reform(Stage::new_board);

    match &*stage {
        Stage::Empty => html! { <Setup {on_start} /> },
        Stage::Open { marking, slot, id } => html! {
            <><Sitting key={*id} start={marking.clone()} slot={*slot} {on_start} {on_stale} /></>
        },
        &Stage::Damaged(slot, ref damage) => {
            let has_ships = *damage == Damage::Marks;
            let (detail, way_out) = match has_ships {
                true => (t!("marking-damaged-marks"), t!("marking-reset-confirm")),
                false => (t!("marking-damaged-ships"), t!("marking-new")),
            };
            let onclick = go_to.reform(move |_| {
                if has_ships {
                    keeping::forget_marks(slot);
                    Stage::stored()
                } else {
                    keeping::forget(slot);
                    Stage::Empty
                }
            });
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
