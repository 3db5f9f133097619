//! The app's modules of links and saved games, and stand-ins for the little else that they need.

#[path = "../../frontend/src/games"]
pub mod games {
    pub mod grid {
        mod board;
        pub mod link;

        pub use board::{GridBoard, GridLink};

        pub trait GridGame: GridLink {}
        impl GridGame for domain::line::LineBoard {}
    }

    pub mod line {
        pub mod link;
    }
}

#[path = "../../frontend/src/play"]
pub mod play {
    pub mod local {
        pub mod state;

        pub mod marking {
            pub mod saved;
        }

        pub mod series {
            pub mod saved;
            pub mod state;
        }
    }

    pub mod usage {
        pub struct Progress;

        impl Progress {
            pub fn new(_: bool, _: Option<&domain::Outcome>) -> Self {
                Self
            }
        }
    }

    pub mod opponent_field {
        pub fn usual_computer() -> Option<domain::Computer> {
            domain::Computer::new(domain::Seat::Second, 1).ok()
        }
    }
}

/// The only trait of Yew's that the state machine needs.
pub trait Reducible {
    type Action;
    fn reduce(self: std::rc::Rc<Self>, action: Self::Action) -> std::rc::Rc<Self>;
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
