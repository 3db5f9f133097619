//! The form that creates a tournament.

use std::rc::Rc;

use domain::{Preset, Refusal, TimeControl};
use js_sys::Date;
use yew::prelude::*;

use super::data::{
    CreateTournament,
    create_tournament::{self, CreateTournamentInput, TimeControlInput},
    format_name, format_text,
};
use crate::{
    api::{
        self, Failure, RetryKey, use_task,
        wire::{Admission, TournamentFormat},
    },
    pages::new_game::clock_field::{self, ClockField},
    route::Route,
    t,
    ui::{
        self,
        form::{self, Submitted},
        words,
    },
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub on_close: Callback<()>,
}

type Clock = Result<Option<TimeControl>, Refusal>;

#[component]
pub fn NewTournamentDialog(Props { on_close }: &Props) -> Html {
    let (task, key) = (use_task(), use_memo((), |()| RetryKey::new()));
    let (format, set_format) = ui::use_value(|| TournamentFormat::Swiss);
    let (clock, on_change) = ui::use_value(clock_field::required_default);
    let onsubmit = form::on_submit(&task, (format, clock, key), create);

    let choice = |value| {
        let onchange = set_format.reform(move |_| value);
        html! { <label><input type="radio" name="format" checked={format == value} {onchange} />{ format_name(value) }</label> }
    };
    // These fields keep what is typed themselves, so they have a default and no value.
    let number = |name: &'static str, label: String, [min, usual, max]: [&'static str; 3]| {
        html! {
            <label class="field" key={name}>
                <span>{ label }</span>
                <input type="number" {name} required=true {min} {max} ~defaultValue={usual} />
            </label>
        }
    };
    let check = |name: &'static str, label: String, hint: String, is_on: bool| {
        html! {
            <label class="check">
                <input type="checkbox" {name} ~defaultChecked={is_on} />
                <span>{ label }<span class="field-hint tournament-hint">{ hint }</span></span>
            </label>
        }
    };
    let presets = Preset::ALL.into_iter().filter(|preset| preset.rules().has_two_seats());
    html! {
        <ui::Dialog title={t!("tournament-new")} {on_close}>
            <form class="stack" {onsubmit}>
                <label class="field">
                    <span>{ t!("tournament-name") }</span>
                    <input name="name" dir="auto" required=true autocomplete="off" aria-invalid={form::invalid(&task, "name")} />
                </label>
                <fieldset aria-describedby="format-hint">
                    <legend>{ t!("tournament-format") }</legend>
                    <div class="choices tournament-formats">
                        { for [TournamentFormat::Swiss, TournamentFormat::Arena, TournamentFormat::RoundRobin].map(choice) }
                    </div>
                    <p id="format-hint" class="field-hint">{ format_text(format) }</p>
                </fieldset>
                <div class="field-pair">
                    <label class="field">
                        <span>{ t!("rules-game") }</span>
                        <select name="preset">
                            for preset in presets {
                                <option value={preset.slug()} selected={preset == Preset::ConnectFour}>{ words::preset(preset) }</option>
                            }
                        </select>
                    </label>
                    { match format {
                        TournamentFormat::Swiss => number("rounds", t!("tournament-rounds-field"), ["1", "5", "30"]),
                        TournamentFormat::Arena => number("minutes", t!("tournament-minutes-field"), ["1", "30", "1440"]),
                        TournamentFormat::RoundRobin => Html::default(),
                    } }
                </div>
                <ClockField required=true {on_change} />
                if format != TournamentFormat::Arena {
                    { check("both", t!("tournament-both-seats"), t!("tournament-both-seats-hint"), true) }
                }
                <details>
                    <summary>{ t!("tournament-more") }</summary>
                    <div class="stack">
                        <label class="field">
                            <span>{ t!("tournament-start-field") }</span>
                            <input type="datetime-local" name="start" aria-invalid={form::invalid(&task, "startsAt")} />
                            <span class="field-hint">{ t!("tournament-start-hint") }</span>
                        </label>
                        <div class="field-pair">
                            <label class="field">
                                <span>{ t!("tournament-admission") }</span>
                                <select name="admission">
                                    <option value="people" selected=true>{ t!("admission-people") }</option>
                                    <option value="bots">{ t!("admission-bots") }</option>
                                    <option value="everyone">{ t!("admission-everyone") }</option>
                                </select>
                            </label>
                            if format != TournamentFormat::Arena {
                                { number("break", t!("tournament-break-field"), ["0", "30", "604800"]) }
                            }
                        </div>
                        <div>
                            { check("listed", t!("tournament-listed"), t!("tournament-listed-hint"), true) }
                            { check("rated", t!("rated"), t!("tournament-rated-hint"), false) }
                        </div>
                    </div>
                </details>
                { form::dialog_actions(&task, "button-primary", t!("tournament-create"), on_close) }
            </form>
        </ui::Dialog>
    }
}

async fn create(
    (format, clock, key): (TournamentFormat, Clock, Rc<RetryKey<CreateTournamentInput>>),
    form: Submitted,
) -> Result<(), Failure> {
    let control = clock?.ok_or(Failure::Unavailable)?;
    let number = |name| {
        Some(form.text(name)).filter(|it| !it.is_empty()).map(|it| js_sys::parse_float(&it) as i64)
    };
    let is_on = |name| !form.text(name).is_empty();
    // The field's text has no zone, and so is read in the organiser's own.
    let start = Date::new(&form.text("start").into());
    let mut input = CreateTournamentInput {
        name: form.text("name"),
        format,
        preset: Preset::from_slug(&form.text("preset")).ok_or(Failure::Unavailable)?.into(),
        time_control: TimeControlInput {
            initial_seconds: control.initial_seconds().into(),
            increment_seconds: control.increment_seconds().into(),
        },
        rated: is_on("rated"),
        is_listed: is_on("listed"),
        admission: match &*form.text("admission") {
            "people" => Admission::People,
            "bots" => Admission::Bots,
            _ => Admission::Everyone,
        },
        starts_at: start.get_time().is_finite().then(|| start.to_iso_string().into()),
        rounds: number("rounds"),
        duration_seconds: number("minutes").map(|minutes| 60 * minutes),
        break_seconds: number("break").unwrap_or_default(),
        games_per_pairing: if is_on("both") { 2 } else { 1 },
        idempotency_key: None,
    };
    input.idempotency_key = Some(key.of(input.clone()));
    let reply = api::mutate::<CreateTournament>(create_tournament::Variables { input }).await?;
    Route::Tournament { id: reply.result.tournament.ok_or(Failure::Unavailable)?.id }.go();
    Ok(())
}
