//! The new-game form.

use std::rc::Rc;

use domain::{Computer, Preset, Refusal, Rules, TimeControl, Visibility};
use yew::Reducible;

use crate::api::wire::SeatChoice;

#[derive(Clone, Debug, PartialEq)]
pub struct NewGame {
    pub rules: Rules,
    /// The server makes one up when it is `None`.
    pub name: Option<String>,
    pub time_control: Option<TimeControl>,
    pub rated: bool,
    pub allow_takebacks: bool,
    pub visibility: Visibility,
    /// A username.
    pub invite: Option<String>,
    pub computer: Option<Computer>,
    /// The creator's, against a person.
    pub seat: Option<SeatChoice>,
}

impl NewGame {
    /// A public, casual game with no clock.
    pub fn casual(rules: Rules) -> Self {
        Self {
            rules,
            name: None,
            time_control: None,
            rated: false,
            allow_takebacks: false,
            visibility: Visibility::Public,
            invite: None,
            computer: None,
            seat: None,
        }
    }
}

pub fn preset_of(rules: &Rules) -> Option<Preset> {
    Preset::ALL.into_iter().find(|preset| preset.rules() == *rules)
}

/// What has been entered. A tick that other choices rule out is kept, but does not count.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    rules: Result<Rules, Refusal>,
    time_control: Result<Option<TimeControl>, Refusal>,
    has_account: bool,
    rated: bool,
    allow_takebacks: bool,
    pub visibility: Visibility,
    pub name: String,
    pub invite: String,
    pub computer: Option<Computer>,
    seat: SeatChoice,
}

pub enum Action {
    Rules(Result<Rules, Refusal>),
    Clock(Result<Option<TimeControl>, Refusal>),
    Opponent(Option<Computer>),
    Seat(SeatChoice),
    HasAccount(bool),
    Rated(bool),
    Takebacks(bool),
    Visibility(Visibility),
    Name(String),
    Invite(String),
}

impl Draft {
    pub fn new(preset: Preset, invite: String) -> Self {
        Self {
            rules: Ok(preset.rules()),
            time_control: Ok(None),
            has_account: false,
            rated: false,
            allow_takebacks: false,
            visibility: Visibility::Public,
            name: String::new(),
            invite,
            computer: None,
            seat: SeatChoice::Random,
        }
    }

    pub fn has_account(&self) -> bool {
        self.has_account
    }

    pub fn may_be_rated(&self) -> bool {
        self.has_account
            && self.computer.is_none()
            && self.rules.as_ref().is_ok_and(|rules| preset_of(rules).is_some())
    }

    pub fn is_rated(&self) -> bool {
        self.rated && self.may_be_rated()
    }

    /// Nobody gets to farm ratings from strangers in the seat that wins.
    pub fn may_choose_seat(&self) -> bool {
        !self.is_rated() || !self.invite.trim().is_empty()
    }

    pub fn seat(&self) -> SeatChoice {
        if self.may_choose_seat() { self.seat } else { SeatChoice::Random }
    }

    pub fn may_allow_takebacks(&self) -> bool {
        !self.is_rated() && self.rules.as_ref().is_ok_and(|rules| rules.capabilities().takebacks)
    }

    pub fn allows_takebacks(&self) -> bool {
        self.allow_takebacks && self.may_allow_takebacks()
    }

    pub fn game(&self) -> Result<NewGame, Refusal> {
        let given = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        Ok(NewGame {
            rules: self.rules.clone()?,
            name: given(&self.name),
            time_control: self.time_control.clone()?,
            rated: self.is_rated(),
            allow_takebacks: self.allows_takebacks(),
            visibility: self.visibility,
            invite: given(&self.invite).filter(|_| self.computer.is_none()),
            computer: self.computer,
            seat: self.computer.is_none().then(|| self.seat()),
        })
    }
}

impl Reducible for Draft {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut draft = Rc::unwrap_or_clone(self);
        match action {
            Action::Rules(rules) => draft.rules = rules,
            Action::Clock(control) => draft.time_control = control,
            Action::Opponent(computer) => draft.computer = computer,
            Action::HasAccount(has_account) => draft.has_account = has_account,
            Action::Seat(seat) => draft.seat = seat,
            Action::Rated(rated) => draft.rated = rated,
            Action::Takebacks(allowed) => draft.allow_takebacks = allowed,
            Action::Visibility(visibility) => draft.visibility = visibility,
            Action::Name(name) => draft.name = name,
            Action::Invite(name) => draft.invite = name,
        }
        Rc::new(draft)
    }
}

#[cfg(test)]
mod tests {
    use domain::line::{LineRules, Placement};

    use super::*;

    fn game(actions: impl IntoIterator<Item = Action>) -> Result<NewGame, Refusal> {
        actions
            .into_iter()
            .fold(Rc::new(Draft::new(Preset::Gomoku, String::new())), Reducible::reduce)
            .game()
    }

    fn untouched() -> NewGame {
        NewGame { seat: Some(SeatChoice::Random), ..NewGame::casual(Preset::Gomoku.rules()) }
    }

    /// Whether the game is rated and allows takebacks, with both boxes ticked.
    fn ticked(has_account: bool, rules: Rules) -> (bool, bool) {
        let actions = [
            Action::Rated(true),
            Action::Takebacks(true),
            Action::HasAccount(has_account),
            Action::Rules(Ok(rules)),
        ];
        game(actions).map(|game| (game.rated, game.allow_takebacks)).expect("a valid form")
    }

    #[test]
    fn blank_fields_are_left_to_the_server() {
        assert_eq!(game([Action::Name("  ".into())]), Ok(untouched()));
    }

    #[test]
    fn what_is_entered_reaches_the_game() {
        let control = TimeControl::new(180, 2).ok();
        let entered = [
            Action::Name(" Final ".into()),
            Action::Invite("Bo ".into()),
            Action::Clock(Ok(control)),
            Action::Visibility(Visibility::Private),
        ];

        assert_eq!(
            game(entered),
            Ok(NewGame {
                name: Some("Final".into()),
                invite: Some("Bo".into()),
                time_control: control,
                visibility: Visibility::Private,
                ..untouched()
            })
        );
    }

    #[test]
    fn a_tick_counts_only_where_the_other_choices_allow_it() {
        let custom = Rules::Line(LineRules::new(Placement::Drop, 5, 5, 3).expect("valid rules"));

        assert_eq!(ticked(true, Preset::Gomoku.rules()), (true, false));
        assert_eq!(ticked(false, Preset::Gomoku.rules()), (false, true));
        assert_eq!(ticked(true, custom), (false, true));
        assert_eq!(ticked(false, Preset::Battleship.rules()), (false, false));
    }

    #[test]
    fn a_game_against_the_computer_is_casual_and_invites_nobody() {
        let computer = Computer::new(domain::Seat::First, 5).ok();
        let entered = [
            Action::HasAccount(true),
            Action::Rated(true),
            Action::Invite("Bo".into()),
            Action::Opponent(computer),
        ];

        assert_eq!(
            game(entered),
            Ok(NewGame { computer, ..NewGame::casual(Preset::Gomoku.rules()) })
        );
    }

    #[test]
    fn a_field_out_of_range_makes_no_game() {
        assert!(game([Action::Clock(TimeControl::new(0, 0).map(Some))]).is_err());
    }
}
