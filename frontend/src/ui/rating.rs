//! A rating, as the leaderboard and the profile show it.

use serde::Deserialize;
use yew::prelude::*;

use crate::{play::online::digits, t};

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Rating {
    pub value: f64,
    pub games_played: u32,
    pub is_provisional: bool,
}

impl Rating {
    /// The whole number, with a question mark while it is provisional.
    pub fn figure(self) -> Html {
        html! {
            <span class="rating-figure">
                { whole(self.value) }
                if self.is_provisional {
                    <span class="muted" role="img" aria-label={t!("standing-provisional")} title={t!("standing-provisional")}>
                        { t!("standing-provisional-mark") }
                    </span>
                }
            </span>
        }
    }
}

pub fn whole(rating: f64) -> String {
    digits(rating.round() as i64, 1)
}
