//! `/settings`: this device's preferences, and below them the account's.

mod account;
mod avatar;
mod data;
mod devices;
mod email;
mod push;
mod tokens;

use yew::prelude::*;

use self::account::AccountSettings;
use crate::{
    host, i18n,
    preferences::{self, CONFIRM_MOVES, CONFIRM_SMALL_CELLS, LANGUAGES, SOUNDS, Switch, TELEMETRY},
    t,
    ui::{
        self,
        sound::{self, Sound},
        toast,
    },
};

#[component]
pub fn Settings() -> Html {
    ui::use_title(t!("settings-title"));
    let theme = use_state(preferences::theme);
    let current_language = i18n::language();
    let themes = [
        ("system", t!("theme-system")),
        ("light", t!("theme-light")),
        ("dark", t!("theme-dark")),
        ("contrast", t!("theme-contrast")),
    ];

    let is_overruled = host::has_privacy_signal();
    let telemetry_hint = if is_overruled {
        t!("settings-telemetry-overruled")
    } else {
        t!("settings-telemetry-hint")
    };

    let language_choice = |(tag, name): (&'static str, &'static str)| {
        let onchange = move |_| preferences::set_language(tag);
        html! {
            <label lang={tag}>
                <input type="radio" name="language" checked={tag == current_language} {onchange} />{ name }
            </label>
        }
    };
    let theme_choice = |(value, name): (&'static str, String)| {
        let chosen = theme.setter();
        let onchange = move |_| {
            warn_unless(preferences::set_theme(value));
            chosen.set(value.into());
        };
        html! { <label><input type="radio" name="theme" checked={value == *theme} {onchange} />{ name }</label> }
    };

    html! {
        <div class="narrow stack">
            <h1>{ t!("settings-title") }</h1>
            <section class="card stack">
                <h2>{ t!("settings-display") }</h2>
                <fieldset aria-describedby="language-hint">
                    <legend>{ t!("settings-language") }</legend>
                    <div class="choices">{ for LANGUAGES.map(language_choice) }</div>
                </fieldset>
                <p id="language-hint" class="field-hint">{ t!("settings-language-hint") }</p>
                <fieldset>
                    <legend>{ t!("settings-theme") }</legend>
                    <div class="choices">{ for themes.map(theme_choice) }</div>
                </fieldset>
            </section>
            <section class="card stack">
                <h2>{ t!("settings-play") }</h2>
                <SwitchField switch={SOUNDS} label={t!("settings-sounds")} hint={t!("settings-sounds-hint")} />
                <SwitchField switch={CONFIRM_MOVES} label={t!("settings-confirm")} hint={t!("settings-confirm-hint")} />
                <SwitchField switch={CONFIRM_SMALL_CELLS} label={t!("settings-confirm-small")} hint={t!("settings-confirm-small-hint")} />
            </section>
            <section class="card stack">
                <h2>{ t!("settings-privacy") }</h2>
                <SwitchField switch={TELEMETRY} label={t!("settings-telemetry")} hint={telemetry_hint} {is_overruled} />
            </section>
            <AccountSettings />
        </div>
    }
}

fn warn_unless(kept: bool) {
    if !kept {
        toast::error(t!("settings-not-kept"));
    }
}

#[derive(PartialEq, Properties)]
struct SwitchFieldProps {
    pub switch: Switch,
    pub label: AttrValue,
    pub hint: AttrValue,
    /// Something else keeps it off.
    #[prop_or_default]
    pub is_overruled: bool,
}

#[component]
fn SwitchField(props: &SwitchFieldProps) -> Html {
    let redraw = use_force_update();
    let switch = props.switch;
    let onchange = move |_| {
        warn_unless(switch.set(!switch.is_on()));
        if switch == SOUNDS {
            sound::play(Sound::Move);
        }
        redraw.force_update();
    };
    html! {
        <label class="check">
            <input type="checkbox" checked={switch.is_on() && !props.is_overruled} disabled={props.is_overruled} {onchange} />
            <span class="field"><span>{ props.label.clone() }</span><span class="field-hint">{ props.hint.clone() }</span></span>
        </label>
    }
}
