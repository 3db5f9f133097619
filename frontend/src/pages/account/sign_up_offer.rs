use yew::prelude::*;

use crate::{
    api::session::{Entry, EntryButton},
    t,
    ui::icon,
};

/// Tells guests and visitors what signing up adds.
#[component]
pub fn SignUpOffer() -> Html {
    let benefits = [
        ("user", t!("offer-name")),
        ("trophy", t!("offer-rated")),
        ("device", t!("offer-devices")),
    ];
    html! {
        <section class="card stack" aria-labelledby="offer-title">
            <h2 id="offer-title">{ t!("offer-title") }</h2>
            <ul class="rows benefits">
                for (picture, words) in benefits { <li>{ icon(picture) }{ words }</li> }
            </ul>
            <div class="cluster"><EntryButton entry={Entry::SignUp} /><EntryButton entry={Entry::SignIn} /></div>
        </section>
    }
}
