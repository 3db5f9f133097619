//! Fleets and boards in the page's language.

use domain::{duel::DuelRules, marking::MarkingRules};

use crate::t;

pub fn duel_summary(rules: &DuelRules) -> String {
    summary(rules.size(), rules.ship_lengths().len())
}

pub fn marking_summary(rules: &MarkingRules) -> String {
    summary(rules.size(), rules.ships().len())
}

fn summary(size: i32, ships: usize) -> String {
    t!("sea-summary", size = size, ships = ships)
}

/// Translates the names that the rules give to unnamed ships. Any other name is left as it is.
pub fn ship_name(name: &str) -> String {
    match name {
        "Carrier" => t!("ship-carrier"),
        "Battleship" => t!("ship-battleship"),
        "Cruiser" => t!("ship-cruiser"),
        "Submarine" => t!("ship-submarine"),
        "Destroyer" => t!("ship-destroyer"),
        "Ship" => t!("ship-unnamed"),
        _ => match name.strip_prefix("Ship ").and_then(|number| number.parse::<usize>().ok()) {
            Some(number) => t!("ship-numbered", number = number),
            None => name.into(),
        },
    }
}
