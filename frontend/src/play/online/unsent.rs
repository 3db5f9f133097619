//! How the page tells of commands that the server does not have yet.

use domain::{Action, Move};
use yew::prelude::*;

use super::reducer::Ledger;
use crate::{t, ui};

/// The status line while something is unsent. On a working connection only moves get one.
pub fn status(ledger: &Ledger, is_down: bool) -> Option<String> {
    let count = ledger.unsent().count();
    let kind = match ledger.unsent().next()? {
        Action::Play(Move::Mark(_)) | Action::ResetBoard if is_down => {
            return Some(t!("status-marks-unsent", count = count));
        }
        Action::Play(Move::Mark(_)) | Action::ResetBoard => return Some(t!("status-marks-saving")),
        Action::Play(Move::PlaceFleet(_)) => "fleet",
        Action::Play(_) => "move",
        _ if is_down => "request",
        _ => return None,
    };
    Some(match kind {
        _ if is_down => t!("status-unsent", kind = kind),
        "fleet" => t!("status-sending-fleet"),
        _ => t!("status-sending"),
    })
}

/// For as long as the server is out of reach and something is unsent.
#[component]
pub fn UnsentNotice() -> Html {
    use_effect_with((), |()| ui::announce(&t!("unsent-notice")));
    html! { <div class="notice notice-warning"><p>{ t!("unsent-notice") }</p></div> }
}
