//! What is fixed when a game is created.

use serde::{Deserialize, Serialize};

use crate::{Computer, PlayerId, Preset, Refusal, Rules, TimeControl, TournamentId, reasons, text};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub name: String,
    pub creator: PlayerId,
    /// Stored in full beside the preset, so that a game always replays under its own rules.
    pub rules: Rules,
    pub preset: Option<Preset>,
    pub time_control: Option<TimeControl>,
    pub rated: bool,
    pub allow_takebacks: bool,
    pub visibility: Visibility,
    /// The only player, beside the creator, who may take a seat.
    pub invited: Option<PlayerId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub computer: Option<Computer>,
    /// The tournament that paired it. Such a game always ends in a result for the tournament.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tournament: Option<TournamentId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Visibility {
    Public,
    /// In no public list, but open to whoever has the link.
    Unlisted,
    /// Seen only by its creator, its players and the invited player.
    Private,
}

impl Settings {
    pub const MAX_NAME: usize = 60;

    /// A public, casual game with no clock.
    pub fn casual(name: impl Into<String>, creator: PlayerId, rules: Rules) -> Self {
        Self {
            name: name.into(),
            creator,
            rules,
            preset: None,
            time_control: None,
            rated: false,
            allow_takebacks: false,
            visibility: Visibility::Public,
            invited: None,
            computer: None,
            tournament: None,
        }
    }

    /// Whether this is a game played in one sitting, as opposed to over days.
    pub fn is_live(&self) -> bool {
        self.time_control.is_some_and(TimeControl::is_live)
    }

    pub(crate) fn check(&self) -> Result<(), Refusal> {
        text::check_visible_line(&self.name, Self::MAX_NAME)
            .map_err(|refusal| refusal.within("name"))?;
        let names = self.rules.listed_ships().iter().map(|ship| Some(ship.name.as_str()));
        text::check_ship_names(names).map_err(|refusal| refusal.within("rules"))?;
        let (can, solo) = (self.rules.capabilities(), !self.rules.has_two_seats());
        let (can_rate, can_take_back) =
            (can.ratings && self.preset.is_some(), can.takebacks && !self.rated);
        let checks = [
            (self.rated && !can_rate, reasons::RATED_NEEDS_PRESET, "rated"),
            (
                self.allow_takebacks && !can_take_back,
                reasons::TAKEBACKS_NEED_CASUAL_LINE,
                "allowTakebacks",
            ),
            (!can.clocks && self.time_control.is_some(), reasons::NEEDS_TWO_SEATS, "timeControl"),
            (solo && self.invited.is_some(), reasons::NEEDS_TWO_SEATS, "invite"),
            (!can.computer && self.computer.is_some(), reasons::NEEDS_TWO_SEATS, "computerLevel"),
            (self.computer.is_some() && self.rated, reasons::COMPUTER_CASUAL, "rated"),
            (self.computer.is_some() && self.invited.is_some(), reasons::COMPUTER_CASUAL, "invite"),
            (self.invited == Some(self.creator), reasons::INVITE_SELF, "invite"),
        ];
        checks.into_iter().try_for_each(|(wrong, reason, field)| {
            reason.when(wrong).map_err(|refusal| refusal.within(field))
        })
    }
}
