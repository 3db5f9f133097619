//! The app's module of links, and stand-ins for the little that it needs of the rest of the app.

#[path = "../../frontend/src/games/line"]
pub mod line {
    pub mod link;

    use domain::{Preset, line::LineRules};

    fn preset_of(rules: LineRules) -> Option<Preset> {
        Preset::ALL.into_iter().find(|preset| preset.line_rules() == Some(rules))
    }
}

pub mod opponent_field {
    pub fn usual_computer() -> Option<domain::Computer> {
        domain::Computer::new(domain::Seat::Second, 1).ok()
    }
}

pub mod i18n {
    pub fn refused(refusal: &domain::Refusal) -> String {
        refusal.to_string()
    }
}

#[macro_export]
macro_rules! t {
    ($key:literal $(, $name:ident = $value:expr)*) => {
        format!("{} {:?}", $key, ($($value,)*))
    };
}
