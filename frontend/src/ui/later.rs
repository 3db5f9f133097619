use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::prelude::*;

use super::Loading;
use crate::host;

#[derive(PartialEq, Properties)]
pub struct Props {
    #[prop_or_default]
    pub shows_loading: bool,
    pub children: Html,
}

/// While the app is starting, draws its children in a browser task of their own, so that input is
/// answered in between. Afterwards it draws them at once.
#[component]
pub fn Later(props: &Props) -> Html {
    let (turn, redraw) = (use_mut_ref(host::take_turn), use_force_update());
    let is_due = turn.borrow().is_none();
    use_effect_with((), move |()| {
        let promise = turn.borrow().clone();
        if let Some(promise) = promise {
            spawn_local(async move {
                let _ = JsFuture::from(promise).await;
                turn.take();
                redraw.force_update();
            });
        }
    });
    match (is_due, props.shows_loading) {
        (true, _) => props.children.clone(),
        (false, true) => html! { <Loading /> },
        (false, false) => Html::default(),
    }
}
