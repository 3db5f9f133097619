//! Typed ids and versions.

use std::fmt::{self, Write};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Crockford's base 32, which leaves out the letters that look like digits.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const LENGTH: usize = 12;

/// The text is not an id.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct InvalidId;

impl fmt::Display for InvalidId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an id is 12 lower-case letters and digits")
    }
}

impl std::error::Error for InvalidId {}

fn write_id(bits: i64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    (0..LENGTH)
        .rev()
        .try_for_each(|place| f.write_char(ALPHABET[(bits >> (5 * place)) as usize & 31].into()))
}

fn read_id(text: &str) -> Result<i64, InvalidId> {
    if text.len() != LENGTH {
        return Err(InvalidId);
    }
    text.bytes().try_fold(0, |bits, byte| {
        let digit = ALPHABET.iter().position(|&known| known == byte).ok_or(InvalidId)?;
        Ok(bits << 5 | digit as i64)
    })
}

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(into = "String", try_from = "String")]
        pub struct $name(i64);

        impl $name {
            /// The id made of the low 60 bits.
            pub const fn from_bits(bits: i64) -> Self {
                Self(bits & ((1 << (5 * LENGTH)) - 1))
            }

            pub const fn bits(self) -> i64 {
                self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write_id(self.0, f)
            }
        }

        impl FromStr for $name {
            type Err = InvalidId;

            fn from_str(text: &str) -> Result<Self, InvalidId> {
                read_id(text).map(Self)
            }
        }

        impl From<$name> for String {
            fn from(id: $name) -> String {
                id.to_string()
            }
        }

        impl TryFrom<String> for $name {
            type Error = InvalidId;

            fn try_from(text: String) -> Result<Self, InvalidId> {
                text.parse()
            }
        }
    };
}

id! {
    /// Names a game and its stream. Unguessable, because the link is the key to an unlisted game.
    GameId
}

id! {
    /// Names a player. The log holds nothing else about them.
    PlayerId
}

id! {
    /// Names a tournament and its stream. Unguessable, because the link is the key to an unlisted one.
    TournamentId
}

/// An event's place in its stream. The first event has version 1.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Version(pub i32);

impl Version {
    /// The version of a stream before its first event.
    pub const NONE: Self = Self(0);
    pub const FIRST: Self = Self(1);

    #[must_use]
    pub const fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
