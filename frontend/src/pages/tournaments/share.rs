//! The ways to bring people in: a link, its QR code, and the view for a projector.

use std::fmt::Write;

use qrcodegen::{QrCode, QrCodeEcc};
use yew::prelude::*;

use super::data::Tournament;
use crate::{
    games::Shared,
    host,
    route::Route,
    t,
    ui::{self, icon},
};

/// The blank border that scanners need, in modules.
const QUIET_ZONE: i32 = 4;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub tournament: Shared<Tournament>,
}

#[component]
pub fn Share(Props { tournament }: &Props) -> Html {
    let (is_showing, onclick, on_close) = ui::use_dialog();
    let path = Route::tournament(tournament.terms.id).path();
    let link = path.clone();
    html! {
        <section class="card stack stack-tight" aria-labelledby="share-title">
            <h2 id="share-title" class="tournament-side-title">{ t!("tournament-share") }</h2>
            <div class="cluster">
                { ui::button("link", t!("tournament-copy"), Callback::from(move |()| ui::copy_link(&link))) }
                <button type="button" class="button" {onclick}>{ icon("grid") }{ t!("tournament-qr") }</button>
                <a class="button" href={format!("{path}?projector")}>{ icon("eye") }{ t!("tournament-projector") }</a>
            </div>
            if is_showing {
                <ui::Dialog title={t!("tournament-qr-title")} {on_close}>
                    { qr_code(&path) }
                    <p class="tournament-address small" dir="ltr">{ host::absolute(&path) }</p>
                </ui::Dialog>
            }
        </section>
    }
}

pub fn qr_code(path: &str) -> Html {
    let Ok(code) = QrCode::encode_text(&host::absolute(path), QrCodeEcc::Medium) else {
        return Html::default();
    };
    let mut squares = String::new();
    let modules = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    for (x, y) in modules.filter(|&(x, y)| code.get_module(x, y)) {
        _ = write!(squares, "M{} {}h1v1h-1z", x + QUIET_ZONE, y + QUIET_ZONE);
    }
    let side = code.size() + 2 * QUIET_ZONE;
    html! {
        <svg class="qr-code" viewBox={format!("0 0 {side} {side}")} role="img" aria-label={t!("tournament-qr")}>
            <path d={squares} />
        </svg>
    }
}
