//! Stands in for the app's module of this name, of which links need one function.

use domain::{Preset, line::LineRules};

pub fn preset_of(rules: LineRules) -> Option<Preset> {
    Preset::ALL.into_iter().find(|preset| preset.line_rules() == Some(rules))
}
