//! The line under a board that says why a try at a move came to nothing.

use yew::prelude::*;

use crate::ui::{
    announce,
    sound::{self, Sound},
};

#[derive(Clone, PartialEq)]
pub struct Remark(UseStateHandle<Option<AttrValue>>);

impl Remark {
    pub fn refuse(&self, reason: impl Into<AttrValue>) {
        let reason = reason.into();
        announce(&reason);
        sound::play(Sound::Refused);
        self.0.set(Some(reason));
    }

    pub fn clear(&self) {
        self.0.set(None);
    }

    /// The refusal, or else `otherwise`.
    pub fn view(&self, otherwise: Html) -> Html {
        html! {
            <div class="board-remark">
                if let Some(reason) = &*self.0 {
                    <p class="notice notice-danger">{ reason }</p>
                } else {
                    { otherwise }
                }
            </div>
        }
    }
}

/// A remark that goes away when `about` changes.
#[hook]
pub fn use_remark<About: PartialEq + 'static>(about: About) -> Remark {
    let remark = Remark(use_state_eq(|| None));
    use_effect_with(about, {
        let remark = remark.clone();
        move |_| remark.clear()
    });
    remark
}
