use yew::prelude::*;

use crate::{
    preferences::{SOUNDS, Switch},
    ui::sound::{self, Sound},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub switch: Switch,
    pub label: AttrValue,
    pub hint: AttrValue,
    /// Something else keeps it off.
    #[prop_or_default]
    pub is_overruled: bool,
}

#[component]
pub fn SwitchField(props: &Props) -> Html {
    let redraw = use_force_update();
    let switch = props.switch;
    let onchange = move |_| {
        super::warn_unless(switch.set(!switch.is_on()));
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
