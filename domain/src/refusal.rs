//! Why a command was refused, in a form that can be translated.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use crate::Cell;

/// The broad kind of a refusal, for programs to branch on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Code {
    InvalidInput,
    UsernameTaken,
    WrongCredentials,
    NotFound,
    GameFull,
    AlreadySeated,
    NotSeated,
    NotStarted,
    NotYourTurn,
    IllegalMove,
    GameOver,
    Stale,
    KeyReused,
    NotAllowed,
}

/// An exact cause. [`crate::reasons`] lists them all.
#[derive(Debug, PartialEq, Eq)]
pub struct Reason {
    pub code: Code,
    /// Stable, to translate by.
    pub name: &'static str,
    /// The English message, with `{name}` for each argument.
    pub template: &'static str,
}

impl Reason {
    pub fn with(&'static self, name: &'static str, value: impl Display) -> Refusal {
        Refusal::from(self).with(name, value)
    }

    /// A refusal with the arguments `cell` (its label), `row` and `column`.
    pub fn at(&'static self, cell: Cell) -> Refusal {
        self.with("cell", cell).with("row", cell.row).with("column", cell.column)
    }

    /// Refuses when `wrong` holds.
    pub fn when(&'static self, wrong: bool) -> Result<(), Refusal> {
        if wrong { Err(self.into()) } else { Ok(()) }
    }

    /// Refuses a value outside `range`, with the arguments `value`, `min` and `max`.
    pub fn unless_in<T: PartialOrd + Display>(
        &'static self,
        value: T,
        range: RangeInclusive<T>,
    ) -> Result<(), Refusal> {
        if range.contains(&value) {
            return Ok(());
        }
        Err(self.with("value", value).with("min", range.start()).with("max", range.end()))
    }
}

/// A command that changed nothing, and why. It displays as an English message.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Refusal {
    pub reason: &'static Reason,
    pub arguments: Vec<(&'static str, String)>,
    /// The path of the input at fault, outermost first. Empty when no one input is.
    pub field: Vec<&'static str>,
}

impl Refusal {
    #[must_use]
    pub fn with(mut self, name: &'static str, value: impl Display) -> Self {
        self.arguments.push((name, value.to_string()));
        self
    }

    /// Puts the fault inside the input called `field`.
    #[must_use]
    pub fn within(mut self, field: &'static str) -> Self {
        self.field.insert(0, field);
        self
    }

    pub fn argument(&self, name: &str) -> Option<&str> {
        self.arguments.iter().find(|(known, _)| *known == name).map(|(_, value)| value.as_str())
    }
}

impl From<&'static Reason> for Refusal {
    fn from(reason: &'static Reason) -> Self {
        Self { reason, arguments: Vec::new(), field: Vec::new() }
    }
}

impl Display for Refusal {
    // One pass over the template, so that braces in a user's text are never expanded.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, part) in self.reason.template.split(['{', '}']).enumerate() {
            let is_argument = index % 2 == 1;
            f.write_str(if is_argument { self.argument(part).unwrap_or("?") } else { part })?;
        }
        Ok(())
    }
}

impl std::error::Error for Refusal {}
