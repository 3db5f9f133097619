use domain::{Preset, TimeControl};
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use crate::{
    api::{session::use_session, use_task},
    pages::agenda::use_agenda,
    storage, t,
    ui::words,
};

/// Minutes and increment. There are few, so that players meet.
const CLOCKS: [(i32, i32); 4] = [(1, 0), (3, 2), (5, 3), (10, 5)];
const LAST_PRESET: &str = "v1.pairing-preset";

#[component]
pub fn QuickPairing() -> Html {
    let (session, agenda, task) = (use_session(), use_agenda(), use_task());
    let preset = use_state(|| {
        storage::read(LAST_PRESET)
            .and_then(|slug| Preset::from_slug(&slug))
            .unwrap_or(Preset::SideStacker)
    });
    let wants_rated = use_state(|| true);
    let rated = *wants_rated && session.has_account();

    let on_preset = {
        let preset = preset.setter();
        move |event: Event| {
            let slug = event.target_unchecked_into::<HtmlSelectElement>().value();
            if let Some(chosen) = Preset::from_slug(&slug) {
                storage::write(LAST_PRESET, &slug);
                preset.set(chosen);
            }
        }
    };
    let on_rated = move |event: Event| {
        wants_rated.set(event.target_unchecked_into::<HtmlInputElement>().checked());
    };
    let tile = |(minutes, increment)| {
        let control = TimeControl::new(minutes * 60, increment).ok();
        let wish = (agenda.clone(), session.clone(), *preset, control, rated);
        let onclick = task.on_click(wish, async |(agenda, session, preset, control, rated)| {
            agenda.seek(&session, preset, control, rated).await
        });
        html! { <button type="button" class="button" {onclick}>{ words::time_control(control) }</button> }
    };
    html! {
        <section class="card stack stack-tight" aria-labelledby="pairing-title">
            <h3 id="pairing-title">{ t!("pairing") }</h3>
            <p class="small muted">{ t!("pairing-text") }</p>
            <div class="pairing-terms">
                <select aria-label={t!("rules-game")} onchange={on_preset}>
                    for choice in Preset::ALL {
                        <option value={choice.slug()} selected={choice == *preset}>{ words::preset(choice) }</option>
                    }
                </select>
                <label class="check">
                    <input type="checkbox" checked={rated} disabled={!session.has_account()} onchange={on_rated} />
                    { t!("rated") }
                    if !session.has_account() {
                        <span class="field-hint">{ t!("rated-accounts-only") }</span>
                    }
                </label>
            </div>
            <div class="pairing-clocks">{ for CLOCKS.map(tile) }</div>
        </section>
    }
}
